import { showDecision } from "../../internal/lab/inspect/web/shared/decision.js";
import { chance } from "../../internal/lab/inspect/web/shared/numbers.js";
import { randomStream } from "../../reference/gump.js";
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
import { menu, row, unitSlider } from "./shared/controls.js";
import { lastDecision, oddsNow, thinkAll } from "./shared/decisions.js";
import { byId, setText } from "./shared/dom.js";
import { Form } from "./shared/form.js";
import { percent, showRows } from "./shared/table.js";

const SIZE = 100;
const CADENCE = 2;
const CLONE_GENES = [0.65, 0.5, 0.42, 0.35];
const CLONES = "clones";
const AGENT_NAMES = Array.from({ length: SIZE }, (_, i) => `agent ${i + 1}`);

const sketch = new CampSketch();
let rules = campRules({ temperature: 0.14, cadence: CADENCE });
let crowd = CLONES;
let brains = makeCrowd();
let odds = meanOdds();
let inspected = 0;

/** The agents decide at once, so that a paused crowd has its jobs too. */
function makeCrowd() {
  const random = randomStream(1);
  const genome = () => campGenome(crowd === CLONES ? (job) => CLONE_GENES[job] : random);
  const made = populate(rules, Array.from({ length: SIZE }, genome));
  thinkAll(rules.source, made, 0);
  return made;
}

/** Each job's score and chance in a decision now, as means over the crowd. */
function meanOdds() {
  const all = brains.map((brain) => oddsNow(rules, brain).explanation.actions);
  return JOBS.map((_, job) => ({
    score: all.reduce((sum, reasons) => sum + reasons[job].score, 0) / SIZE,
    probability: all.reduce((sum, reasons) => sum + reasons[job].probability, 0) / SIZE,
  }));
}

/** @param {number} temperature */
function setTemperature(temperature) {
  rules = campRules({ temperature, cadence: CADENCE });
  for (const brain of brains) {
    brain.reload(rules.profile);
    brain.requestDecision();
  }
  thinkAll(rules.source, brains, 0);
  odds = meanOdds();
}

/** @param {number} danger */
function setDanger(danger) {
  surroundings.danger = danger;
  odds = meanOdds();
}

/** @param {string} kind */
function setCrowd(kind) {
  crowd = kind;
  brains = makeCrowd();
  odds = meanOdds();
}

/** @param {string} name */
function inspect(name) {
  inspected = AGENT_NAMES.indexOf(name);
}

/** @param {(brain: (typeof brains)[number]) => boolean} counts */
function shareOf(counts) {
  return brains.filter(counts).length / SIZE;
}

function draw() {
  sketch.clear();
  for (const brain of brains) sketch.camper(brain, 3.6);
  sketch.frame(brains[inspected], 6.5);
  const rows = JOBS.map(({ name, colour }, job) => {
    const share = shareOf((brain) => brain.action === name);
    const { score, probability } = odds[job];
    return {
      colour,
      cells: [name, score.toFixed(3), chance(probability), percent(share)],
      bar: share,
    };
  });
  showRows("shares", rows);
  const trueToGenes = shareOf((brain) => brain.action === favouriteJob(brain.genome).name);
  setText(byId("readout"), `${percent(trueToGenes)} are on the job of their strongest gene.`);
  showDecision(byId("decision"), lastDecision(brains[inspected]));
}

new Form(byId("dials"), () => [
  unitSlider({
    id: "temperature",
    label: "Temperature",
    value: rules.source.temperature,
    set: setTemperature,
  }),
  unitSlider({ id: "danger", label: "Danger", value: surroundings.danger, set: setDanger }),
  row(
    "The crowd",
    menu({ id: "crowd", label: "The crowd", value: crowd, set: setCrowd }, [CLONES, "mixed genes"]),
  ),
]);
const chooser = new Form(byId("chooser"), () => [
  menu({ id: "agent", label: "Agent", value: AGENT_NAMES[inspected], set: inspect }, AGENT_NAMES),
]);
sketch.canvas.onclick = (event) => {
  inspected = sketch.nearest(brains, event);
  chooser.show();
};
run({
  tick(dt) {
    thinkAll(rules.source, brains, dt);
    for (const brain of brains) brain.act(dt);
  },
  draw,
  cast: () => ({ profiles: [rules.source], brains }),
});
