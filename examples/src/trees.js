import { actionColour, sideColour } from "../../internal/lab/inspect/web/shared/colours.js";
import { showDecision } from "../../internal/lab/inspect/web/shared/decision.js";
import { theme } from "../../internal/lab/inspect/web/shared/theme.js";
import { Sketch } from "./shared/canvas.js";
import { run } from "./shared/clock.js";
import { lastDecision, thinkAll } from "./shared/decisions.js";
import { byId, element, setText } from "./shared/dom.js";
import { events, hire, PLACES } from "./trees/mine.js";

const ORE = actionColour(0);

const sketch = new Sketch("mine", 420, 200);
const miners = [
  { name: "Pip", about: "no hold", colour: sideColour(0), ...hire(false, 85) },
  { name: "Moss", about: "hold", colour: sideColour(1), ...hire(true, 155) },
];
const panelUpdates = miners.map(addPanel);

/** @typedef {(typeof miners)[number]} Crewman */

/**
 * The lines that show a miner's trees. Each tree is one sequence, so its nodes are in preorder.
 * @param {Crewman} miner
 */
function outlineOf({ source }) {
  return source.actions.flatMap(({ name, tree }) =>
    [`${name}: sequence`, ...tree.sequence.map(({ verb }) => verb)].map((text, node) => {
      const item = element("li", {}, text);
      item.style.marginLeft = node === 0 ? "0" : "1rem";
      return { action: name, node, item };
    }),
  );
}

/**
 * Adds a miner's trees and log to the page, and returns what keeps them up to date.
 * @param {Crewman} miner
 */
function addPanel(miner) {
  const { name, about, brain } = miner;
  const lines = outlineOf(miner);
  const outline = element("ul", { className: "outline" }, ...lines.map(({ item }) => item));
  const tally = element("p", { className: "aside" });
  const log = element("ul", { className: "log" });
  const heading = element("h2", {}, `${name} (${about})`);
  byId("miners").append(element("section", { id: name }, heading, outline, tally, log));
  const decision = element("div");
  const caption = element("h2", {}, `${name}'s last decision`);
  byId("decisions").append(element("section", { id: `${name}-decision` }, caption, decision));
  return () => {
    showDecision(decision, lastDecision(brain));
    const running = brain.save().nodes.map(({ node }) => node);
    for (const { action, node, item } of lines) {
      item.ariaCurrent = String(action === brain.action && running.includes(node));
    }
    setText(tally, `Decisions: ${brain.decisions}`);
    brain.agent.log.forEach(({ text, halted }, i) => {
      const item = log.children[i] ?? log.appendChild(element("li"));
      item.classList.toggle("halted", halted);
      setText(item, text);
    });
  };
}

/**
 * @param {number} x
 * @param {string} name
 * @param {string | false} news Shown in place of the name.
 */
function drawPlace(x, name, news = false) {
  sketch.label({ x, y: 22 }, news || name, "center", news ? theme().bad : theme().ink);
  sketch.line(
    [38, 186].map((y) => ({ x, y })),
    `${theme().faint}77`,
    44,
  );
}

function drawPlaces() {
  drawPlace(PLACES.store, "store");
  drawPlace(PLACES.canteen, "table", events.bell && "dinner!");
  drawPlace(PLACES.face, "rock face", events.rockfall && "rockfall!");
}

/** @param {Crewman} miner */
function drawMiner({ name, colour, brain: { agent } }) {
  const { x, y } = agent;
  sketch.line(
    [
      { x: PLACES.store, y },
      { x: PLACES.face, y },
    ],
    theme().faint,
    3,
  );
  for (const spill of agent.spills) sketch.disc({ x: spill, y: y + 19 }, 4, ORE);
  sketch.disc(agent, 12, colour);
  sketch.disc({ x: x - 13, y: y - 5 }, 8 * agent.ore, ORE, agent.ore > 0 ? theme().ink : ORE);
  sketch.label({ x, y: y - 25 }, name);
}

for (const event of /** @type {const} */ (["bell", "rockfall"])) {
  const box = byId(event, HTMLInputElement);
  box.onchange = () => {
    events[event] = box.checked;
  };
}
for (const { source, brain } of miners) thinkAll(source, [brain], 0);
run({
  tick(dt) {
    for (const { source, brain } of miners) {
      thinkAll(source, [brain], dt);
      brain.act(dt);
    }
  },
  draw() {
    sketch.clear();
    drawPlaces();
    miners.forEach(drawMiner);
    for (const update of panelUpdates) update();
  },
  cast: () => ({
    profiles: miners.map(({ source }) => source),
    brains: miners.map(({ brain }) => brain),
  }),
});
