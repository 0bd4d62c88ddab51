// The package's public names. gump.d.ts, which tsc writes, also has types that only the runtime uses.

export type {
  BrainSave,
  Breeding,
  Call,
  Explanation,
  Game,
  Genome,
  Halt,
  PoolMember,
  PoolSave,
  Result,
  Sensor,
  SquadSave,
  Status,
  Terms,
  Verb,
} from "./gump.js";
export {
  Brain,
  breed,
  compileProfile,
  exp,
  fitness,
  GenePool,
  hashGenome,
  label,
  orderStrength,
  pick,
  preset,
  Refusal,
  randomStream,
  Squad,
  score,
  signalTau,
  stepSignal,
} from "./gump.js";
export type Profile<Agent> = ReturnType<typeof import("./gump.js").compileProfile<Agent>>;
