import { showDecision } from "../../internal/lab/inspect/web/shared/decision.js";
import { theme } from "../../internal/lab/inspect/web/shared/theme.js";
import { randomStream, Squad } from "../../reference/gump.js";
import {
  CampSketch,
  campGenome,
  campRules,
  favouriteJob,
  JOB_NAMES,
  JOBS,
  populate,
} from "./shared/camp.js";
import { run } from "./shared/clock.js";
import { menu, unitSlider } from "./shared/controls.js";
import { keepDecisions, lastDecision } from "./shared/decisions.js";
import { byId, setText } from "./shared/dom.js";
import { Form } from "./shared/form.js";
import { showRows } from "./shared/table.js";

/** @typedef {import("./shared/camp.js").Camper} Camper */
/** @typedef {import("../../reference/gump.js").SquadMember<Camper>} Member */

const NAMES = ["Ash", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo"];

const sketch = new CampSketch();
const rules = campRules({ temperature: 0.07, cadence: 1.5 });
const random = randomStream(2);
const command = byId("command", HTMLSelectElement);
let teamwork = 0.7;
let inspected = 1;
let squad = recruit();

/** Each next in line favours another job, so that a change of leader shows. */
function recruit() {
  const genomes = NAMES.map((_, rank) => ({
    ...campGenome((job) => (job === rank % JOBS.length ? 0.8 : 0.44 + 0.12 * random())),
    leadership: 0.95 - 0.09 * rank,
    teamwork,
  }));
  /** @type {Squad<Camper>} */
  const recruits = new Squad();
  for (const [id, brain] of populate(rules, genomes).entries()) recruits.join(id, brain);
  recruits.command = command.value;
  think(recruits, 0); // A paused squad has its jobs too.
  return recruits;
}

/**
 * @param {Squad<Camper>} thinkers
 * @param {number} dt
 */
function think(thinkers, dt) {
  keepDecisions(rules.source, brainsOf(thinkers), () => thinkers.think(dt));
}

/** @param {Squad<Camper>} squad */
function brainsOf({ members }) {
  return members.map(({ brain }) => brain);
}

/**
 * A brain's genome is fixed, so the squad is resumed from an edited save.
 * @param {number} value
 */
function setTeamwork(value) {
  teamwork = value;
  const { members } = squad;
  const save = squad.save();
  for (const { brain } of save.members) brain.genome.teamwork = teamwork;
  squad = Squad.resume(save, (id) => ({ profile: rules.profile, agent: members[id].brain.agent }));
}

/** @param {Member} member */
function obeys({ brain }) {
  return brain.action !== null && brain.action === squad.order;
}

function drawCamp() {
  const { members, leader } = squad;
  sketch.clear();
  for (const { alive, brain } of members) if (!alive) sketch.label(brain.agent, "×");
  sketch.frame(members[inspected].brain, 13);
  if (leader === null) return;
  for (const { brain } of members.filter(obeys)) {
    sketch.line([brain.agent, leader.brain.agent], `${theme().ink}55`);
  }
  for (const { alive, brain } of members) if (alive) sketch.camper(brain, 7);
  sketch.disc(leader.brain.agent, 11, "transparent", theme().ink);
}

function describeSquad() {
  const { members, leader, order } = squad;
  if (leader === null) return "Nobody is left.";
  const others = members.filter(({ alive, id }) => alive && id !== leader.id);
  const following = `${others.filter(obeys).length} of the other ${others.length} follow it`;
  const orders =
    order === null ? "There is no order yet" : `The order is ${order}, and ${following}`;
  return `${NAMES[leader.id]} leads. ${orders}.`;
}

/** @param {Member} member */
function rosterRow({ id, alive, brain: { genome, action } }) {
  return {
    colour: alive ? favouriteJob(genome).colour : theme().faint,
    cells: [NAMES[id], alive ? (action ?? "idle") : "dead", genome.leadership.toFixed(2)],
    bar: genome.leadership,
  };
}

/** @param {string} name */
function inspect(name) {
  inspected = NAMES.indexOf(name);
}

new Form(byId("dials"), () => [
  unitSlider({ id: "teamwork", label: "Everyone's teamwork", value: teamwork, set: setTeamwork }),
]);
const chooser = new Form(byId("chooser"), () => [
  menu({ id: "agent", label: "Member", value: NAMES[inspected], set: inspect }, NAMES),
]);
sketch.canvas.onclick = (event) => {
  inspected = sketch.nearest(brainsOf(squad), event);
  chooser.show();
};
command.append(...JOB_NAMES.map((name) => new Option(`you: ${name}`, name)));
command.onchange = () => {
  squad.command = command.value;
};
byId("kill").onclick = () => squad.leader && squad.kill(squad.leader.id);
byId("restart").onclick = () => {
  squad = recruit();
};
run({
  tick(dt) {
    think(squad, dt);
    squad.act(dt);
  },
  draw() {
    drawCamp();
    showRows("roster", squad.members.map(rosterRow));
    setText(byId("readout"), describeSquad());
    showDecision(byId("decision"), lastDecision(squad.members[inspected].brain));
    byId("kill", HTMLButtonElement).disabled = squad.leader === null;
  },
  cast: () => ({
    profiles: [rules.source],
    brains: brainsOf(squad),
    squad,
  }),
});
