// A user of the installed package, which pack.sh type-checks and then runs.

import type { Game, Profile, Shape } from "gai-lab-gump";
import { Brain, compileProfile, GenePool, preset, Recorder, Squad } from "gai-lab-gump";

type Guard = { x: number };

const game: Game<Guard> = {
  verbs: {
    patrol(guard, { dt }) {
      guard.x += dt;
      return "running";
    },
  },
};
const actions = [{ name: "patrol", gene: "chaos" }];
const profile: Profile<Guard> = compileProfile({ format: 1, actions }, game);
const { genome } = new GenePool({ seed: 1, weights: {} }).add(preset("scout"));
const brain = new Brain(profile, genome, { agent: { x: 0 } });
const squad = new Squad<Guard>();
squad.join(0, brain);
squad.tick(0.5);
if (brain.agent.x !== 0.5) throw new Error(`the guard walked to ${brain.agent.x}, not 0.5`);

const cooled = { format: 2, actions: [{ ...actions[0], cooldown: 8 }] };
const dropped: string[] = brain.reload(compileProfile(cooled, game));
if (dropped.length > 0 || brain.save().cooling?.length !== 0) throw new Error(`the reload dropped ${brain.dropped}`);

const wall: Shape = { kind: "box", x2: 9, y2: 1 };
const ring = new Recorder({ seconds: 30 });
squad.record(ring, "red");
ring.draw("walls", [wall]);
brain.recordPlace(brain.agent.x, 0);
squad.tick(0.5);
const recording: Uint8Array = ring.dump();
if (String.fromCharCode(...recording.subarray(1, 4)) !== "GAI") throw new Error("the dump is not a recording");

// Declarations that had decayed to `any` would accept these.
export function mistakes() {
  // @ts-expect-error: a tick takes a number.
  brain.tick("0.5");
  // @ts-expect-error: the agent keeps its type.
  brain.agent.y;
  // @ts-expect-error: a verb gives a Result.
  compileProfile("", { verbs: { patrol: () => "done" } });
  // @ts-expect-error: a recorder writes bytes.
  new Recorder({ write: (text: string) => text });
  // @ts-expect-error: a shape is of a known kind.
  ring.draw("walls", [{ kind: "square" }]);
}
