import { GenePool, randomStream } from "../../reference/gump.js";
import { Lineage } from "./genetics/lineage.js";
import { CampSketch, campGenome, campRules, JOB_NAMES, JOBS, populate } from "./shared/camp.js";
import { FRAMES_A_SECOND, run } from "./shared/clock.js";
import { byId, offer, setText } from "./shared/dom.js";
import { showRows } from "./shared/table.js";

const SIZE = 20;
const ROUND_FRAMES = 4 * FRAMES_A_SECOND;
const SKIPPED_GENERATIONS = 5;

const sketch = new CampSketch();
const rules = campRules({ temperature: 0.2, cadence: 0.7 });
const paid = offer("paid", JOB_NAMES, (job) => {
  pool = GenePool.resume({ ...pool.save(), weights: { [job]: 1 } });
});
let seed = 1;
let pool = found();
let lineage = new Lineage(pool.members);
let round = newRound();

function found() {
  const random = randomStream(seed);
  const founders = new GenePool({ seed, weights: { [paid.value]: 1 } });
  for (let i = 0; i < SIZE; i++) founders.add(campGenome(random));
  return founders;
}

function newRound() {
  const { members } = pool;
  const genomes = members.map(({ genome }) => genome);
  return { members, brains: populate(rules, genomes), framesLeft: ROUND_FRAMES };
}

/** @param {number} dt */
function tick(dt) {
  if (--round.framesLeft === 0) {
    pool.breed();
    lineage.add(pool.members);
    round = newRound();
    return;
  }
  round.brains.forEach((brain, i) => {
    brain.tick(dt);
    if (brain.action !== null) pool.record(round.members[i].id, { [brain.action]: dt });
  });
}

function draw() {
  lineage.draw();
  sketch.clear();
  for (const brain of round.brains) sketch.camper(brain, 6.5);
  const rows = JOBS.map(({ name, gene, colour }) => {
    const mean = round.members.reduce((sum, { genome }) => sum + genome[gene], 0) / SIZE;
    return { colour, cells: [name, gene, mean.toFixed(2)], bar: mean };
  });
  showRows("genes", rows);
  const lines = `Founders with a living line: ${lineage.livingLines} of ${SIZE}.`;
  setText(byId("readout"), `Generation ${pool.generation}. ${lines}`);
}

byId("restart").onclick = () => {
  seed++;
  pool = found();
  lineage = new Lineage(pool.members);
  round = newRound();
};
const step = run({
  tick,
  draw,
  cast: () => ({ profiles: [rules.source], brains: round.brains, pool }),
});
byId("skip").onclick = () => step(SKIPPED_GENERATIONS * ROUND_FRAMES);
