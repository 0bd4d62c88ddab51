// A game that uses the installed package. pack.sh type-checks it, and then asks it for an episode.

import type { Brain } from "gai-lab-gump";
import type { Description, Episode } from "gai-lab-gump/game";
import { serve } from "gai-lab-gump/game";

const description: Description = {
  name: "mine",
  agents: 1,
  profile: { format: 1, actions: [{ name: "dig", gene: "greed" }] },
  sensors: [],
  verbs: ["dig"],
  weights: { gold: 1 },
};
serve(description, async ({ seed }: Episode) => [{ gold: seed }]);

// An episode's recorder is of the very class that brains take.
export function attach(brain: Brain<unknown>, { recorder }: Episode) {
  brain.record(recorder, "miner");
  // @ts-expect-error: most episodes have none.
  recorder.note("dug");
}

// Declarations that had decayed to `any` would accept these.
export function mistakes() {
  // @ts-expect-error: a description is more than a name.
  serve({ name: "mine" }, () => []);
  // @ts-expect-error: a stat is a number.
  serve(description, () => [{ gold: "7" }]);
}
