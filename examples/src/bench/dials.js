// The bench's form: the world that the user plays, and then the profile.

import { DEFAULT_TEMPERATURE } from "../../../internal/lab/inspect/web/shared/profile.js";
import { tag } from "../../../internal/lab/inspect/web/shared/render.js";
import { numberNamed, workOut } from "../../../internal/lab/inspect/web/shared/values.js";
import { preset } from "../../../reference/gump.js";
import { menu, row, section, slider } from "../shared/controls.js";
import { control } from "../shared/form.js";
import { DEFAULT_CADENCE } from "./pace.js";
import { partControls } from "./parts.js";
import { Place } from "./place.js";
import { stretched } from "./ranges.js";
import { TEXT } from "./session.js";

/** @import { Session } from "./session.js" */

const PRESETS = ["grunt", "elite", "berserker", "sniper", "scout"];

/** @param {Session} session */
export function benchControls(session) {
  const profile = new Place(session);
  // A control would overwrite the refused text, so they all wait until that is mended.
  const locked = Object.hasOwn(session.draft.refused, TEXT) ? { disabled: "" } : undefined;
  const fieldset = (/** @type {ReturnType<typeof tag>[]} */ parts) =>
    tag("fieldset", locked, ...parts);
  return [
    fieldset([
      profile.at("temperature").slider("Temperature", DEFAULT_TEMPERATURE),
      profile.at("cadence").slider("Cadence, in seconds", DEFAULT_CADENCE),
    ]),
    section("readings", "Readings", () => readingSliders(session)),
    section("genome", "This agent's genes", () => geneControls(session)),
    fieldset(partControls(profile)),
    section("profile-text", "The profile's text", () => [textBox(session)]),
  ];
}

/** @param {Session} session */
function readingSliders(session) {
  if (session.ranges.size === 0) return [tag("p", { class: "aside" }, "It reads no sensor.")];
  return [...session.ranges].map(([sensor, range]) => {
    const id = `reading.${sensor}`;
    const value = session.reading(sensor);
    const set = (/** @type {number} */ reading) => session.setReading(sensor, reading);
    return slider({ id, label: sensor, value, set, ...stretched(id, value, range) });
  });
}

/**
 * A preset, and a slider for each gene that the profile reads.
 * @param {Session} session
 */
function geneControls(session) {
  const { draft, rig, source } = session;
  const inputs = { profile: source, genes: rig.brain.genome, readings: {}, signals: {} };
  const sliders = rig.rules.names.genes.map((gene) =>
    slider({
      id: `genome.${gene}`,
      label: numberNamed(inputs.genes, gene) === undefined ? `${gene}, at its default` : gene,
      value: Number(workOut({ gene }, inputs).value),
      set: (value) => session.setGene(gene, value),
    }),
  );
  const isOwn = Object.keys(preset(draft.preset)).some((id) => Object.hasOwn(draft.genes, id));
  const set = (/** @type {string} */ name) => session.setPreset(name);
  const field = { id: "preset", label: "Preset", value: isOwn ? "your own" : draft.preset, set };
  return [row("Preset", menu(field, isOwn ? [...PRESETS, "your own"] : PRESETS)), ...sliders];
}

/** @param {Session} session */
function textBox(session) {
  return control(
    "textarea",
    {
      id: TEXT,
      rows: "20",
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      "aria-label": "The profile's text",
    },
    {
      event: "input",
      typed: true,
      shows: { value: session.draft.text },
      act: (text) => session.setText(text),
    },
  );
}
