/**
 * The port protocol (docs/spec.md, sections 9 and 11.8) on top of the public API of gump.js. It has
 * no transport, so it runs wherever gump.js does.
 */

import {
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

/** @typedef {Record<string, any>} Params An object with the shape that section 9 gives it. */

const METHOD_NOT_FOUND = -32601;
const INVALID_PARAMS = -32602;
const MAX_DRAWS = 1000000;
const OWN_CONTRACT = 2;

/** What the last `hello` agreed on, which is all that is kept between requests. */
let contract = 1;

/**
 * Answers one request. A refusal is an Error whose `code` is -32602, and an unknown method one whose
 * `code` is -32601. Any other exception is a bug.
 * @param {string} method
 * @param {Params} params
 * @returns {object}
 */
export function handle(method, params) {
  if (method === "hello") {
    contract = params?.contract >= OWN_CONTRACT ? OWN_CONTRACT : 1;
    return { contract, name: "gump.js", methods: Object.keys(METHODS) };
  }
  const answer = own(METHODS, method);
  if (answer === undefined) throw coded(METHOD_NOT_FOUND, `unknown method "${method}"`);
  try {
    return answer(params);
  } catch (error) {
    throw error instanceof Refusal ? coded(INVALID_PARAMS, error.message) : error;
  }
}

/**
 * @param {number} code
 * @param {string} message
 */
function coded(code, message) {
  return Object.assign(new Error(message), { code });
}

/**
 * Looks a key up without the prototype, which has names such as "constructor".
 * @template T
 * @param {Record<string, T> | undefined} object
 * @param {string} key
 */
function own(object, key) {
  return object && Object.getOwnPropertyDescriptor(object, key) ? object[key] : undefined;
}

/**
 * gump.js takes a string to be a document's JSON text. Here a string is the document itself.
 * @param {string | object} document
 */
function asSource(document) {
  return typeof document === "string" ? JSON.stringify(document) : document;
}

/**
 * Refuses format 2 under contract 1, as gump.js itself always reads it.
 * @param {any} document A profile or a brain's save, which can be wrong in any way.
 * @param {string} [place] That of its `format`.
 */
function checkFormat(document, place = "format") {
  if (contract === 1 && document?.format === 2) {
    throw new Refusal(`${place}: only format 1 can be read`);
  }
}

// -------------------------------------------------------------------------------------------------
// The scripted game (9.4)
// -------------------------------------------------------------------------------------------------

/** An agent that follows a script and records what is asked of it. */
class Puppet {
  constructor() {
    /** @type {Params} */
    this.script = {};
    /** @type {string[]} */
    this.reads = [];
    /** @type {object[]} */
    this.events = [];
  }

  /** @param {Params} [script] */
  startStep(script = {}) {
    this.script = script;
    this.reads = [];
    this.events = [];
  }

  /** @param {string} sensor */
  sense(sensor) {
    this.reads.push(sensor);
    return this.script.nan?.includes(sensor) ? NaN : (own(this.script.readings, sensor) ?? 0);
  }

  /**
   * @param {string} verb
   * @param {import("./gump.js").Call} call
   */
  perform(verb, call) {
    const event = {
      verb,
      target: call.target,
      args: [...call.args],
      dt: call.dt,
      first: call.first,
    };
    this.events.push(call.first ? { ...event, draw: call.random() } : event);
    return own(this.script.results, verb) ?? "running";
  }

  record() {
    return { reads: this.reads.sort(), events: this.events };
  }
}

/**
 * @param {string | object} profile
 * @param {Params} params
 */
function compileScripted(profile, { sensors, verbs }) {
  /** @type {import("./gump.js").Game<Puppet>} */
  const game = {
    sensors: byName(sensors, (name) => (puppet) => puppet.sense(name)),
    verbs: byName(verbs, (name) => (puppet, call) => puppet.perform(name, call)),
    halts: byName(verbs, (name) => (puppet, target) => {
      puppet.events.push({ halted: name, target });
    }),
  };
  checkFormat(profile);
  return compileProfile(asSource(profile), game);
}

/**
 * @template T
 * @param {string[]} names
 * @param {(name: string) => T} make
 * @returns {Record<string, T>}
 */
function byName(names, make) {
  return Object.fromEntries(names.map((name) => [name, make(name)]));
}

/**
 * @param {Brain<Puppet>} brain
 * @param {number} decisionsBefore Its count of decisions when the step began.
 */
function brainRecord(brain, decisionsBefore) {
  const record = {
    action: brain.action ?? "",
    target: brain.target,
    status: brain.status,
    signals: Object.values(brain.signals),
    nanReadings: brain.nanReadings,
    ...brain.agent.record(),
  };
  const explanation = brain.decisions > decisionsBefore ? brain.explain() : null;
  if (explanation === null) return record;
  const actions = explanation.actions.map(({ name: _name, ...numbers }) => numbers);
  return { ...record, decision: { draw: explanation.draw, actions } };
}

// -------------------------------------------------------------------------------------------------
// Loops (9.5, 9.6)
// -------------------------------------------------------------------------------------------------

/** @param {Params} params */
function runTree(params) {
  const actions = [{ name: "root", gene: "chaos", tree: params.tree }];
  const profile = compileScripted({ format: contract === 1 ? 1 : 2, actions }, params);
  /** @type {Brain<Puppet>[]} */
  const brains = params.genomes.map(
    (/** @type {Params} */ genome) => new Brain(profile, genome, { agent: new Puppet() }),
  );
  const trace = params.steps.map((/** @type {Params} */ step) => {
    const brain = brains[step.agent ?? 0];
    if (brain === undefined) throw new Refusal("agent: must be an index of genomes");
    brain.agent.startStep(step);
    if (step.halt) brain.halt();
    brain.tick(step.dt);
    return { status: brain.status, ...brain.agent.record() };
  });
  return { trace };
}

/**
 * A brain, squad or pool under way.
 * Its `step` returns what makes the step's entry of the trace, which the save method has no use for.
 * Its `dropped` is what resuming it dropped.
 * @typedef {{step: (step: Params) => () => object, save: () => object, dropped?: unknown}} Scenario
 */

/**
 * Each starts a scenario, from `params.save` if `resuming`.
 * @type {Record<string, (params: Params, resuming: boolean) => Scenario>}
 */
const SCENARIOS = {
  brain(params, resuming) {
    const profile = compileScripted(params.profile, params);
    const agent = new Puppet();
    if (resuming) checkFormat(params.save);
    const brain = resuming
      ? Brain.resume(profile, asSource(params.save), { agent })
      : new Brain(profile, params.genome, { agent, salt: params.salt });
    return {
      step: (step) => stepBrain(brain, params, step),
      save: () => brain.save(),
      dropped: brain.dropped,
    };
  },

  squad(params, resuming) {
    /** @type {ScriptedProfile[]} */
    const profiles = params.profiles.map((/** @type {object} */ p) => compileScripted(p, params));
    if (profiles.length === 0) throw new Refusal("profiles: must not be empty");
    // A bad id has no profile of its own. It borrows one, and is refused when it joins.
    const profileOf = (/** @type {number} */ id) => profiles[id % profiles.length] ?? profiles[0];
    const supply = (/** @type {number} */ id) => ({ profile: profileOf(id), agent: new Puppet() });
    /** @type {Squad<Puppet>} */
    const squad = resuming ? resumeSquad(params.save, supply) : new Squad();
    const dropped = squad.members.map(({ brain }) => brain.dropped);
    return { step: (step) => stepSquad(squad, profileOf, step), save: () => squad.save(), dropped };
  },

  pool(params, resuming) {
    const pool = resuming
      ? GenePool.resume(asSource(params.save))
      : new GenePool({ ...breedingOptions(params), weights: params.weights });
    return { step: (step) => stepPool(pool, step), save: () => pool.save() };
  },
};

/** @typedef {ReturnType<typeof compileScripted>} ScriptedProfile */

/**
 * @param {Params} save
 * @param {(id: number) => {profile: ScriptedProfile, agent: Puppet}} supply
 */
function resumeSquad(save, supply) {
  const members = Array.isArray(save?.members) ? save.members : [];
  for (const [i, member] of members.entries()) {
    checkFormat(member?.brain, `members[${i}].brain.format`);
  }
  return Squad.resume(asSource(save), supply);
}

/**
 * @param {string} of
 * @param {Params} params
 * @param {boolean} [resuming]
 */
function start(of, params, resuming = false) {
  const scenario = own(SCENARIOS, of);
  if (scenario === undefined) throw new Refusal('of: must be "brain", "squad" or "pool"');
  return scenario(params, resuming);
}

/**
 * @param {Scenario} scenario
 * @param {Params[]} steps
 */
function traceOf(scenario, steps) {
  return steps.map((step) => scenario.step(step)());
}

/**
 * @param {Brain<Puppet>} brain
 * @param {Params} params
 * @param {Params} step
 */
function stepBrain(brain, params, step) {
  const decisionsBefore = brain.decisions;
  brain.agent.startStep(step);
  const dropped =
    step.reload === undefined ? null : brain.reload(compileScripted(step.reload, params));
  if (step.order !== undefined) brain.order = step.order;
  if (step.halt) brain.halt();
  if (step.decide) brain.requestDecision();
  if (step.only !== "act") brain.think(step.dt);
  if (step.only !== "think") brain.act(step.dt);
  return () => {
    const record = brainRecord(brain, decisionsBefore);
    return dropped === null ? record : { ...record, dropped };
  };
}

/**
 * @param {Squad<Puppet>} squad
 * @param {(id: number) => ScriptedProfile} profileOf
 * @param {Params} step
 */
function stepSquad(squad, profileOf, step) {
  const scripts = new Map();
  for (const script of step.scripts ?? []) {
    if (scripts.has(script.id)) throw new Refusal(`scripts: ${script.id} has more than one`);
    scripts.set(script.id, script);
  }
  for (const { id, genome, salt } of step.join ?? []) {
    squad.join(id, new Brain(profileOf(id), genome, { agent: new Puppet(), salt }));
  }
  const decisionsBefore = new Map();
  for (const { id, brain } of squad.members) {
    brain.agent.startStep(scripts.get(id));
    decisionsBefore.set(id, brain.decisions);
  }
  for (const id of step.leave ?? []) squad.leave(id);
  for (const id of step.kill ?? []) squad.kill(id);
  if (step.command !== undefined) squad.command = step.command;
  squad.tick(step.dt);
  return () => {
    const members = squad.members.map(({ id, alive, brain }) => ({
      id,
      alive,
      brain: brainRecord(brain, decisionsBefore.get(id)),
    }));
    return { leader: squad.leader?.id ?? -1, order: squad.order ?? "", members };
  };
}

/**
 * @param {GenePool} pool
 * @param {Params} step
 */
function stepPool(pool, step) {
  for (const { id, value } of step.addGenes ?? []) pool.addGene(id, value);
  for (const id of step.removeGenes ?? []) pool.removeGene(id);
  for (const genome of step.add ?? []) pool.add(genome);
  for (const { id, stats } of step.record ?? []) pool.record(id, stats);
  for (const id of step.remove ?? []) pool.remove(id);
  if (step.child) pool.child();
  if (step.breed) pool.breed();
  return () => ({ generation: pool.generation, members: pool.members });
}

// -------------------------------------------------------------------------------------------------
// Methods (9.3, 9.5, 9.6)
// -------------------------------------------------------------------------------------------------

/** @param {Params} params */
function breedingOptions({ seed, cullPercent, parents, rate, step }) {
  return { seed, cullPercent, parents, rate, step };
}

/** @param {Params} params */
function runRandom({ seed, count }) {
  if (!(Number.isInteger(count) && count >= 0 && count <= MAX_DRAWS)) {
    throw new Refusal(`count: must be a whole number from 0 to ${MAX_DRAWS}`);
  }
  return { draws: Array.from({ length: count }, randomStream(seed)) };
}

/** @param {Params} params */
function runSignal({ base, gene, gain, value, steps }) {
  const tau = signalTau(base, gene, gain);
  const values = [];
  let current = value;
  for (const { dt, target } of steps) {
    current = stepSignal(current, target, dt, tau);
    values.push(current);
  }
  return { tau, values };
}

/** @type {Record<string, (params: Params) => object>} */
const METHODS = {
  echo: ({ values }) => ({ values }),
  exp: ({ x }) => ({ value: exp(x) }),
  hash: ({ genome, salt }) => ({ seed: hashGenome(genome, salt) }),
  random: runRandom,
  score: (terms) => ({ score: score(/** @type {import("./gump.js").Terms} */ (terms)) }),
  order: ({ teamwork }) => ({ strength: orderStrength(teamwork) }),
  pick: ({ scores, draw, temperature }) => pick(scores, draw, temperature),
  signal: runSignal,
  fitness: ({ weights, stats }) => ({ fitness: fitness(weights, stats) }),
  breed: (params) => ({ genomes: breed(params.genomes, params.fitness, breedingOptions(params)) }),
  preset: ({ name }) => ({ genome: preset(name) }),
  label: ({ genome }) => ({ label: label(genome) }),
  profile: (params) => ({ fingerprint: compileScripted(params.profile, params).fingerprint }),
  tree: runTree,
  brain: (params) => ({ trace: traceOf(start("brain", params), params.steps) }),
  squad: (params) => ({ trace: traceOf(start("squad", params), params.steps) }),
  pool: (params) => ({ trace: traceOf(start("pool", params), params.steps) }),
  save(params) {
    const scenario = start(params.of, params);
    for (const step of params.steps) scenario.step(step);
    return { save: scenario.save() };
  },
  resume(params) {
    const scenario = start(params.of, params, true);
    const result = { trace: traceOf(scenario, params.steps), save: scenario.save() };
    const { dropped } = scenario;
    return params.listDropped && dropped !== undefined ? { ...result, dropped } : result;
  },
};
