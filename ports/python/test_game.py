"""The game helper, as a process that is fed requests."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from test_recorder import FIRST_TICK, tags

GAME = """
import fractions, os, test_recorder
from gai.game import serve
print("loading")
def play(episode):
    {body}
serve(play, name="caf\\xe9", agents=1, profile={{}}, sensors={{"gold": 0}}, verbs=[], weights={{"gold": 1}})
"""
PARAMS = {"seed": 7, "numbers": {"n": 2}, "profile": {}, "agents": [{"genome": {"greed": 0.5}, "salt": 3}]}
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONUNBUFFERED": ""}


def request(method, params=None, **extra):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params, **extra}
    return json.dumps(message, ensure_ascii=False) + "\n"


EPISODE = request("episode", PARAMS)


def start(body):
    return subprocess.Popen(
        [sys.executable, "-c", GAME.format(body=body)],
        cwd=Path(__file__).parent,
        env={**os.environ, **ASCII_LOCALE},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )


class ServeTest(unittest.TestCase):
    def run_game(self, requests, body="return []"):
        game = start(body)
        stdout, stderr = game.communicate(requests.encode(), timeout=20)
        self.assertEqual(game.returncode, 0, stderr)
        return [json.loads(line) for line in stdout.splitlines()], stderr.decode()

    def test_hello_gives_the_description(self):
        [reply], _ = self.run_game(request("hello", {"lab": 1}))
        expected = {"lab": 1, "name": "café", "agents": 1, "sensors": ["gold"], "weights": {"gold": 1}}
        self.assertEqual({key: reply["result"][key] for key in expected}, expected)

    def test_a_saved_episode_plays_with_no_hello_however_an_editor_left_the_file(self):
        saved = request("episode", {**PARAMS, "controller": "é", "later": 1}, format=1).strip()
        body = (
            "return [{episode.controller: episode.seed, 'n': episode.numbers['n'],"
            " 'salt': episode.salts[0], **episode.genomes[0]}]"
        )
        replies, _ = self.run_game(f"\ufeff{saved}\r\n\r\n \n{saved}", body)
        result = {"stats": [{"é": 7, "n": 2, "salt": 3, "greed": 0.5}]}
        self.assertEqual(replies, [{"jsonrpc": "2.0", "id": 1, "result": result}] * 2)

    def test_prints_go_to_stderr_even_from_native_code(self):
        [reply], stderr = self.run_game(EPISODE, "print('\\xe9'); os.write(1, b'native'); return []")
        self.assertEqual(reply["result"], {"stats": []})
        self.assertEqual(stderr.split(), ["loading", "\\xe9", "native"])

    def test_an_exception_is_an_error_reply_and_the_game_goes_on(self):
        replies, stderr = self.run_game(EPISODE + request("hello"), "raise OSError('boom')")
        self.assertEqual(replies[0]["error"], {"code": -32603, "message": "OSError: boom"})
        self.assertEqual(replies[1]["result"]["lab"], 1)
        self.assertIn("in play", stderr)

    def test_a_stat_may_be_any_kind_of_number(self):
        [reply], _ = self.run_game(EPISODE, "return [{'gold': fractions.Fraction(1, 4)}]")
        self.assertEqual(reply["result"], {"stats": [{"gold": 0.25}]})

    def test_bad_stats_are_named(self):
        for stats, message in [
            ("[{}, {'gold': float('nan')}]", 'stat "gold" of agent 1 is nan'),
            ("[{'gold': -1e999}]", 'stat "gold" of agent 0 is -inf'),
            ("[{'gold': '1'}]", "stat \"gold\" of agent 0 is '1'"),
            ("{'gold': 1}", "must return a list"),
            ("None", "must return a list"),
        ]:
            [reply], _ = self.run_game(EPISODE, f"return {stats}")
            self.assertIn(message, reply["error"]["message"])

    def test_the_recording_is_whole_before_the_next_request_even_if_the_game_raises(self):
        look = (
            "if episode.controller: return [{test_recorder.tags(open(episode.controller, 'rb').read()): 1}]"
        )
        record = "os.kept = brain = test_recorder.walker(); brain.record(episode.recorder); brain.tick(0.25)"
        for ending in ("return []", "raise OSError"):
            with tempfile.TemporaryDirectory() as folder:
                path = os.path.join(folder, "a.gairec")
                extras = [{"record": path}, {"controller": path}, {}]
                requests = "".join(request("episode", {**PARAMS, **extra}) for extra in extras)
                replies, _ = self.run_game(requests, f"{look}\n    {record}; {ending}")
                self.assertEqual(replies[1]["result"]["stats"], [{f"segment {FIRST_TICK}": 1}])
                self.assertEqual(replies[2], replies[0])
                self.assertEqual(tags(Path(path).read_bytes()), f"segment {FIRST_TICK}")

    def test_a_game_that_does_not_record_leaves_no_file(self):
        with tempfile.TemporaryDirectory() as folder:
            self.run_game(request("episode", {**PARAMS, "record": os.path.join(folder, "a.gairec")}))
            self.assertEqual(os.listdir(folder), [])

    def test_a_recording_that_cannot_be_written_is_an_error_reply_after_the_episode(self):
        body = "episode.recorder._state.tape._out.close(); episode.recorder.note('a'); print('on'); return []"
        with tempfile.TemporaryDirectory() as folder:
            episode = request("episode", {**PARAMS, "record": os.path.join(folder, "a.gairec")})
            [reply], stderr = self.run_game(episode, body)
        self.assertIn("closed file", reply["error"]["message"])
        self.assertIn("on", stderr.split())

    def test_bad_requests_get_the_codes_of_json_rpc(self):
        replies, _ = self.run_game("{\nnull\n" + request("dance"))
        self.assertEqual([reply["error"]["code"] for reply in replies], [-32700, -32600, -32601])

    def test_a_reply_comes_before_stdin_ends(self):
        with start("return []") as game:
            deadline = threading.Timer(20, game.kill)
            deadline.start()
            self.addCleanup(deadline.cancel)
            game.stdin.write(EPISODE.encode())
            game.stdin.flush()
            self.assertEqual(json.loads(game.stdout.readline())["result"], {"stats": []})
