// Shows the chosen agent's last decision, and what what-if's profile makes of it.

import { part } from "./dom.js";
import { showDecision } from "./shared/decision.js";
import { brief } from "./shared/numbers.js";
import { render, tag } from "./shared/render.js";

/** @import { Made } from "./history.js" */
/** @import { Model } from "./model.js" */
/** @import { Decision } from "./shared/account.js" */

/** By follower.go's disagreements. */
const DISAGREEMENTS = [
  "",
  "Go picks otherwise",
  "Go makes the same pick, but a score or the draw is not the same",
  "Go makes no decision in this tick",
];

/**
 * @param {Model} model
 * @param {Made | undefined} made
 * @param {number} frame
 * @param {number} agent
 */
export function showWhy(model, made, frame, agent) {
  part("decision-section").hidden = made === undefined && !model.agents[agent].decidedBefore;
  part("other-section").hidden = !made?.other;
  if (made === undefined) {
    const empty = `Its last decision was ${model.beforeRecording(agent)}, so it cannot be shown.`;
    part("decision-title").textContent = "Last decision";
    part("verdict").textContent = "";
    showDecision(part("decision"), null, { empty });
    return;
  }
  const title =
    made.frame === frame ? "Decision in this frame" : `Last decision, at ${model.when(made.frame)}`;
  part("decision-title").textContent = title;
  const colourOf = (/** @type {string} */ name) => model.colourOfAction(name);
  if (made.differs) render(part("decision"), recordedScores(made));
  else showDecision(part("decision"), made.decision, { colourOf });
  part("verdict").textContent = model.index.other ? `What if: ${verdictOf(made)}` : "";
  part("verdict").className = made.verdict;
  if (made.other) showDecision(part("other"), made.other, { colourOf, readings: false });
}

/** @param {Decision} decision */
function pickOf({ pick, target = -1 }) {
  return target < 0 ? (pick ?? "nothing") : `${pick} (target ${target})`;
}

/** @param {Made} made */
function verdictOf({ decision, differs, verdict, needs, other }) {
  if (differs) return "unknown, as the game's runtime differs from Go.";
  if (other === null) return `unknown. It needs the ${needs}, which was not taken.`;
  if (verdict === "same") return "the same pick.";
  const lack = needs ? ` Its target needs the ${needs}, which was not taken.` : "";
  return `${pickOf(other)}, in place of ${pickOf(decision)}.${lack}`;
}

/**
 * All that is known of a decision that Go does not make in the same way.
 * @param {Made} made
 */
function recordedScores({ decision, differs }) {
  const { draw, actions } = decision.explanation;
  const pick = `The game's runtime picked ${pickOf(decision)}, with the draw ${brief(draw)}.`;
  const cells = decision.profile.actions.flatMap(({ name }, i) => [
    tag("dt", {}, name),
    tag("dd", {}, actions[i].open ? brief(actions[i].score) : "shut"),
    tag("dd"),
  ]);
  return [
    tag(
      "p",
      { class: "warning" },
      `${pick} ${DISAGREEMENTS[differs]}, so only the recorded scores are known.`,
    ),
    tag("dl", { class: "numbers" }, ...cells),
  ];
}
