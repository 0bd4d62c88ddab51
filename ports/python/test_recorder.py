"""The recorder, against docs/recording-format.md and its stored example."""

import contextlib
import gc
import io
import json
import math
import struct
import subprocess
import sys
import tempfile
import tracemalloc
import unittest
from fractions import Fraction
from pathlib import Path
from unittest import mock

import gai
from gai.tapes import RingTape

STORED = Path(__file__).parents[2] / "gai/testdata/recording"
TAGS = (
    "- dt think act halt end threw reading short verb halted decision ask joined left died place order note"
    " segment profile save layer"
)
[STORED_NAN] = struct.unpack(">d", bytes.fromhex("7FF8000000000001"))  # The bits of the example's NaN.
HEADER = bytes.fromhex("894741490D0A1A0A01000000")


def read(recording):
    """Returns (tag, operand, body) for each record. A body is bytes, text or parsed JSON."""
    assert recording.startswith(HEADER)
    file, found = io.BytesIO(recording[len(HEADER) :]), []
    for head in iter(lambda: file.read(4), b""):
        tag, operand = TAGS.split()[head[0]], int.from_bytes(head[1:], "little")
        if head[0] < 17:
            sizes = {"dt": 8, "reading": 8, "short": 4, "decision": 16 + 8 * operand, "place": 16}
            body = file.read(sizes.get(tag, 0))
        else:
            [size] = struct.unpack("<I", file.read(4))
            body = file.read(size).decode()
            assert file.read(-size % 4) == bytes(-size % 4)
            body = json.loads(body) if head[0] >= 19 else body
        found.append((tag, operand, body))
    return found


def tags(recording):
    return " ".join(tag for tag, _, _ in read(recording))


def bodies(recording, wanted):
    return [body for tag, _, body in read(recording) if tag == wanted]


def dumped(ring):
    out = io.BytesIO()
    ring.dump(out)
    return out.getvalue()


class StoryError(Exception):
    pass


class Story:
    """Plays story.json, as its README says."""

    def __init__(self, recorder):
        script = json.loads((STORED / "story.json").read_bytes())
        sensors = {name: self.sensor(name, index) for index, name in enumerate(script["sensors"])}
        verbs = {name: self.verb(index) for index, name in enumerate(script["verbs"])}
        self.profiles = [gai.Profile(each, sensors=sensors, verbs=verbs) for each in script["profiles"]]
        self.recorder, self.squad, self.brains, self.frame = recorder, gai.Squad(), {}, 0
        self.squad.record(recorder, "red")
        for self.step in script["steps"]:
            self.take(self.step)

    def k(self, index, id):
        return (self.frame * (2 * index + 3) + id * 17) % 61

    def sensor(self, name, index):
        def sense(id):
            if id == 2 and self.step.get("throws") == name:
                raise StoryError
            k = self.k(index, id)
            return STORED_NAN if name == "broken" and k == 0 else k / (61 if index % 2 else 64)

        return sense

    def verb(self, index):
        def run(id, call):
            if id == 2 and self.step.get("throws") == "verb":
                raise StoryError
            if id == 1 and "kills" in self.step:
                self.squad.kill(self.step["kills"])
            k = self.k(index, id)
            return "success" if k < 12 else "failure" if k > 56 else "running"

        return run

    def join(self, id, genome):
        self.brains[id] = gai.Brain(self.profiles[0], genome, agent=id, salt=id)
        self.squad.join(id, self.brains[id])

    def tick(self, count, dt):
        for _ in range(count):
            self.frame += 1
            with contextlib.suppress(StoryError):
                self.squad.tick(dt)

    def take(self, step):
        takers = {
            "join": lambda id: self.join(id, step["genome"]),
            "leave": self.squad.leave,
            "kill": self.squad.kill,
            "command": lambda text: setattr(self.squad, "command", text),
            "halt": lambda id: self.brains[id].halt(),
            "ask": lambda id: self.brains[id].request_decision(),
            "reload": lambda id: self.brains[id].reload(self.profiles[1]),
            "place": lambda id: self.brains[id].record_place(step["x"], step["y"]),
            "note": self.brains[step["id"]].record_note if "id" in step else self.recorder.note,
            "layer": lambda name: self.recorder.draw(name, step["shapes"]),
            "ticks": lambda count: self.tick(count, step["dt"]),
        }
        [key] = takers.keys() & step
        takers[key](step[key])


def comparable(recording):
    """Leaves out what runtimes may spell differently."""
    found = read(recording)
    for tag, _, body in found:
        if tag == "segment":
            del body["runtime"]
        if tag == "profile":
            body["text"] = json.loads(body["text"])
    return found


class StoryTest(unittest.TestCase):
    def test_the_records_are_those_of_the_stored_example(self):
        out = io.BytesIO()
        with gai.Recorder(out) as recorder:
            Story(recorder)
        ours, stored = comparable(out.getvalue()), comparable((STORED / "story.gairec").read_bytes())
        for index, (got, wanted) in enumerate(zip(ours, stored)):
            self.assertEqual(got, wanted, f"record {index}")
        self.assertEqual(len(ours), len(stored))

    def test_a_ring_with_the_span_of_a_stream_holds_the_same_bytes(self):
        out, ring = io.BytesIO(), gai.Recorder.ring(20)
        with gai.Recorder(out) as recorder:
            Story(recorder)
        Story(ring)
        self.assertEqual(dumped(ring), out.getvalue())


def walker(on_walk=lambda: None, sense=lambda agent: 0.5):
    def walk(agent, call):
        on_walk()
        return "running"

    actions = [{"name": "walk", "gene": "greed", "smell": {"sensor": "gold"}}]
    profile = gai.Profile({"format": 1, "actions": actions}, sensors={"gold": sense}, verbs={"walk": walk})
    return gai.Brain(profile, {"greed": 0.5})


def play(brain, ticks, dt=0.25):
    for _ in range(ticks):
        brain.tick(dt)


FIRST_TICK = "profile save dt think short decision end act verb end"


class AttachingTest(unittest.TestCase):
    def setUp(self):
        self.ring = gai.Recorder.ring(100)

    def saves(self):
        found = read(dumped(self.ring))
        return [(agent, body["name"], body["squad"]) for tag, agent, body in found if tag == "save"]

    def test_a_call_that_started_unrecorded_stays_so(self):
        brain = walker(lambda: brain.record(self.ring, "late"))
        brain.tick(0.25)
        self.assertEqual(tags(dumped(self.ring)), "segment")
        brain.tick(0.25)
        self.assertEqual(tags(dumped(self.ring)), f"segment {FIRST_TICK}")

    def test_a_call_is_finished_on_its_recorder_when_the_brain_moves_to_another(self):
        other = gai.Recorder.ring(100)
        brain = walker(lambda: brain.record(other))
        brain.record(self.ring)
        play(brain, 2)
        self.assertEqual(tags(dumped(self.ring)), f"segment {FIRST_TICK}")
        self.assertEqual(tags(dumped(other)), f"segment {FIRST_TICK}")

    def test_a_sensor_that_detaches_leaves_a_whole_think_and_no_act(self):
        brain = walker(sense=lambda agent: brain.record(None) or 0.5)
        brain.record(self.ring)
        play(brain, 2)
        self.assertEqual(tags(dumped(self.ring)), "segment profile save dt think short decision end")

    def test_a_brain_keeps_its_number_until_it_is_detached(self):
        brain = walker()
        for recorder, name in [
            (self.ring, "a"),
            (self.ring, "a"),
            (self.ring, "b"),
            (None, ""),
            (self.ring, "c"),
        ]:
            brain.record(recorder, name)
            brain.tick(0.25)
        self.assertEqual(self.saves(), [(0, "a", ""), (0, "b", ""), (1, "c", "")])

    def test_a_squad_keeps_the_name_that_a_member_has_and_a_leaver_stays_recorded(self):
        squad, boss = gai.Squad(), walker()
        boss.record(self.ring, "boss")
        squad.join(5, boss)
        squad.join(7, walker())
        squad.record(self.ring, "red")
        squad.tick(0.25)
        squad.leave(5)
        squad.record(None)
        squad.join(8, walker())
        squad.tick(0.25)
        boss.tick(0.25)
        self.assertEqual(self.saves(), [(0, "boss", "red"), (1, "red 7", "red"), (0, "boss", "")])
        self.assertEqual(len(bodies(dumped(self.ring), "think")), 3)

    def test_the_profile_is_recorded_as_it_was_compiled(self):
        document = {"format": 1, "temperature": 0.5, "actions": [{"name": "walk", "gene": "greed"}]}
        brain = gai.Brain(gai.Profile(document, verbs={"walk": lambda agent, call: None}), {"greed": 1})
        document["temperature"] = 0
        brain.record(self.ring)
        brain.tick(1)
        [profile] = bodies(dumped(self.ring), "profile")
        self.assertEqual(json.loads(profile["text"])["temperature"], 0.5)

    def test_a_reading_is_short_only_if_nothing_is_lost(self):
        for reading, tag in [(0.1, "reading"), (1e300, "reading"), (-math.inf, "short"), (1e-300, "reading")]:
            ring, brain = gai.Recorder.ring(1), walker(sense=lambda agent, reading=reading: reading)
            brain.record(ring)
            brain.think(0)
            [body] = bodies(dumped(ring), tag)
            self.assertEqual(struct.unpack("<f" if tag == "short" else "<d", body), (reading,))

    def test_any_kind_of_number_and_any_text_can_be_recorded(self):
        brain = walker()
        brain.record(self.ring, "a\ud800")
        brain.record_place(Fraction(1, 4), 2)
        brain.record_note("b\udfff\0")
        brain.record_death()
        brain.tick(0)
        self.assertEqual(self.saves(), [(0, "a?", "")])
        place, note, died = read(dumped(self.ring))[1:4]
        self.assertEqual((place[2], note[2], died[0]), (struct.pack("<dd", 0.25, 2), "b?\0", "died"))

    def test_bad_input_is_named_and_writes_nothing(self):
        brain, ring = walker(), self.ring
        brain.record(ring)
        for message, call in [
            ("seconds: must be a finite number above 0", lambda: gai.Recorder.ring(0)),
            ("seconds: must be a finite number above 0", lambda: gai.Recorder.ring(math.nan)),
            ("out: must be a path or a binary stream", lambda: gai.Recorder(io.StringIO())),
            ("out: must be a path or a binary stream", lambda: gai.Recorder(30)),
            ("dump: this recorder streams", lambda: gai.Recorder(io.BytesIO()).dump(io.BytesIO())),
            ("recorder: must be a Recorder", lambda: brain.record("game.gairec")),
            ("name: must be text", lambda: brain.record(None, 3)),
            ("y: must be a number", lambda: brain.record_place(1, "2")),
            ("text: must be text", lambda: ring.note(None)),
            ("dt: must be from 0", lambda: brain.tick(-1)),
            ("shapes: must be a list", lambda: ring.draw("a", {"kind": "box"})),
            ("shapes[1].kind: must be one of box", lambda: ring.draw("a", [{"kind": "box"}, {"kind": "o"}])),
            ("shapes[0].x: must be finite", lambda: ring.draw("a", [{"kind": "box", "x": math.inf}])),
            ("shapes[0]: unknown key 'color'", lambda: ring.draw("a", [{"kind": "box", "color": "red"}])),
        ]:
            with self.assertRaises(gai.RefusalError) as refusal:
                call()
            self.assertIn(message, str(refusal.exception))
        brain.tick(0.25)
        self.assertEqual(tags(dumped(ring)), f"segment {FIRST_TICK}")


class RingTest(unittest.TestCase):
    def test_it_keeps_its_seconds_and_at_most_half_as_many_again(self):
        ring, brain = gai.Recorder.ring(4), walker()
        brain.record(ring)
        play(brain, 40)
        for _ in range(20):
            brain.tick(0.25)
            self.assertTrue(16 <= len(bodies(dumped(ring), "act")) <= 24)

    def test_each_segment_has_the_layers_in_the_order_in_which_they_got_shapes(self):
        ring, brain, box = gai.Recorder.ring(1), walker(), [{"kind": "box"}]
        for layer, shapes in [
            ("a", box),
            ("b", box),
            ("c", box),
            ("a", []),
            ("a", box),
            ("b", box),
            ("c", []),
        ]:
            ring.draw(layer, shapes)
        brain.record(ring)
        play(brain, 20)
        self.assertEqual([layer["layer"] for layer in bodies(dumped(ring), "layer")], ["b", "a"] * 3)

    def test_a_paused_game_cannot_fill_it(self):
        brain = walker()
        for repeated in (lambda: brain.tick(0), lambda: brain.record_place(1, 2), brain.halt):
            with mock.patch.object(RingTape, "capacity", 2000):
                ring = gai.Recorder.ring(10)
                brain.record(ring)
                for _ in range(2000):
                    repeated()
            self.assertTrue(4000 < len(dumped(ring)) < 6200)

    def test_it_holds_nothing_of_the_brains_that_came_and_went(self):
        ring = gai.Recorder.ring(1)

        def memory_after(brains):
            for _ in range(brains):
                brain = walker()
                brain.record(ring)
                play(brain, 2)
            gc.collect()
            return tracemalloc.get_traced_memory()[0]

        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        before = memory_after(50)
        self.assertLess(memory_after(300) - before, 5000)


class Pipe(io.RawIOBase):
    """Takes a few bytes at a time, and fails when it has had enough."""

    def __init__(self, room=math.inf):
        self.taken, self.room = b"", room

    def write(self, data):
        if len(self.taken) >= self.room:
            raise OSError("disk full")
        self.taken += data[:100]
        return len(data[:100])


class StreamTest(unittest.TestCase):
    def test_each_second_is_handed_on(self):
        pipe, brain = Pipe(), walker()
        brain.record(gai.Recorder(pipe))
        self.assertEqual(tags(pipe.taken), "segment")
        for ticks in range(1, 20):
            brain.tick(0.25)
            self.assertEqual(len(bodies(pipe.taken, "act")), ticks // 4 * 4)

    def test_a_paused_game_is_handed_on_by_size(self):
        out = io.BytesIO()
        recorder = gai.Recorder(out)
        for _ in range(70):
            recorder.note("x" * 1016)
        self.assertEqual(len(bodies(out.getvalue(), "note")), 64)

    def test_a_failed_write_ends_the_recording_and_not_the_game(self):
        pipe, brain, unrecorded = Pipe(room=500), walker(), walker()
        recorder = gai.Recorder(pipe)
        brain.record(recorder)
        play(brain, 10)
        taken, pipe.room = pipe.taken, math.inf
        play(brain, 10)
        play(unrecorded, 20)
        self.assertEqual(brain.save(), unrecorded.save())
        for finish in (recorder.flush, recorder.close):
            self.assertRaisesRegex(OSError, "disk full", finish)
        self.assertEqual(pipe.taken, taken)

    def test_a_failed_write_does_not_hide_the_games_error(self):
        with self.assertRaises(StoryError), gai.Recorder(Pipe(room=0)):
            raise StoryError

    def test_closing_leaves_the_games_stream_open_and_writes_no_more(self):
        out, brain = io.BytesIO(), walker()
        with gai.Recorder(out) as recorder:
            brain.record(recorder)
            brain.tick(0.25)
        play(brain, 10)
        recorder.close()
        self.assertEqual(tags(out.getvalue()), f"segment {FIRST_TICK}")

    def test_a_game_that_never_closes_its_recorder_loses_nothing(self):
        game = "b = t.walker(); b.record(t.gai.Recorder(sys.argv[1])); t.gc.collect(); b.tick(0.25); 1 / 0"
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "é.gairec")
            command = [sys.executable, "-c", f"import sys, test_recorder as t; {game}", path]
            ended = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, timeout=60)
            self.assertIn(b"ZeroDivisionError", ended.stderr)
            self.assertEqual(tags(path.read_bytes()), f"segment {FIRST_TICK}")
