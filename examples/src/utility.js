import { Brain, randomStream } from "../../reference/gump.js";
import {
  CampSketch,
  campGenome,
  campRules,
  favouriteJob,
  JOBS,
  populate,
  surroundings,
} from "./shared/camp.js";
import { run } from "./shared/clock.js";
import { byId, offer, setText } from "./shared/dom.js";
import { slider } from "./shared/slider.js";
import { percent, showRows } from "./shared/table.js";

const SIZE = 100;
const CADENCE = 2;
const CLONE_GENES = [0.65, 0.5, 0.42, 0.35];
const CLONES = "clones";

const sketch = new CampSketch();
let rules = campRules({ temperature: 0.14, cadence: CADENCE });
let brains = makeCrowd(CLONES);

/** @param {string} kind */
function makeCrowd(kind) {
  const random = randomStream(1);
  const genome = () => campGenome(kind === CLONES ? (job) => CLONE_GENES[job] : random);
  return populate(rules, Array.from({ length: SIZE }, genome));
}

/** @param {number} temperature */
function setTemperature(temperature) {
  rules = campRules({ temperature, cadence: CADENCE });
  brains = brains.map((brain) => Brain.resume(rules.profile, brain.save(), { agent: brain.agent }));
}

/** @param {(brain: Brain<unknown>) => boolean} counts */
function shareOf(counts) {
  return brains.filter(counts).length / SIZE;
}

function draw() {
  sketch.clear();
  for (const brain of brains) sketch.camper(brain, 3.6);
  const rows = JOBS.map(({ name, gene, colour }) => {
    const share = shareOf((brain) => brain.action === name);
    return { colour, cells: [name, gene, percent(share)], bar: share };
  });
  showRows("shares", rows);
  const trueToGenes = shareOf((brain) => brain.action === favouriteJob(brain.genome).name);
  setText(byId("readout"), `${percent(trueToGenes)} are on the job of their strongest gene.`);
}

byId("dials").append(
  slider({
    id: "temperature",
    label: "Temperature",
    get: () => rules.source.temperature,
    set: setTemperature,
  }),
  slider({
    id: "danger",
    label: "Danger",
    get: () => surroundings.danger,
    set: (danger) => Object.assign(surroundings, { danger }),
  }),
);
offer("crowd", [CLONES, "mixed genes"], (kind) => {
  brains = makeCrowd(kind);
});
run({
  tick(dt) {
    for (const brain of brains) brain.tick(dt);
  },
  draw,
  cast: () => ({ profiles: [rules.source], brains }),
});
