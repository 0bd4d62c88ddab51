import { preset } from "../../reference/gump.js";
import { showDials, showGeneDials } from "./bench/dials.js";
import { Gauges } from "./bench/gauges.js";
import { attempt } from "./bench/problem.js";
import { FIRST_PRESET, Rig } from "./bench/rig.js";
import { run } from "./shared/clock.js";
import { byId, element, offer, setText } from "./shared/dom.js";

const EXPORT_NAME = "tuned.json";
const PRESETS = ["grunt", "elite", "berserker", "sniper", "scout"];

/** @type {{name: string, profile: string, sensors: string[], verbs: string[]}[]} */
const WORLDS = JSON.parse(byId("worlds").textContent);

/** @type {Rig} */
let rig;
/** @type {Gauges} */
let gauges;

const worldNames = WORLDS.map(({ name }) => name);
const worldChoice = offer("world", worldNames, loadWorld);
const presetChoice = offer("preset", PRESETS, (name) => {
  rig.setGenes(preset(name));
  showGeneDials(rig);
});
const fileChoice = byId("file", HTMLInputElement);

/**
 * Puts a profile on the bench, or says why not and keeps the one that is there.
 * @param {string} text
 * @param {string} origin
 * @param {string} [world] The world that it comes with.
 */
function load(text, origin, world = "") {
  attempt("file-problem", `${origin} was not loaded.`, () => {
    rig = new Rig(text);
    gauges = new Gauges(rig);
    worldChoice.value = world;
    presetChoice.value = FIRST_PRESET;
    setText(byId("title"), rig.source.name ? `${origin}: “${rig.source.name}”` : origin);
    setText(byId("edit-problem"), "");
    showDials(rig);
    showCommand();
    gauges.draw();
  });
}

/** @param {string} name */
function loadWorld(name) {
  load(WORLDS[worldNames.indexOf(name)].profile, `The ${name}'s profile`, name);
}

/** @param {File} file */
function loadFile(file) {
  const reader = new FileReader();
  reader.onload = () => load(String(reader.result), file.name);
  reader.onerror = () =>
    setText(byId("file-problem"), `${file.name} could not be read.\n${reader.error?.message}`);
  reader.readAsText(file);
}

/** Names the first world that has all the profile's sensors and verbs. */
function showCommand() {
  const { sensors, verbs } = rig.names;
  const world = WORLDS.find(
    (world) =>
      sensors.every((name) => world.sensors.includes(name)) &&
      verbs.every((name) => world.verbs.includes(name)),
  );
  setText(byId("command"), `experiment sweep ${world?.name ?? "WORLD"} --profile ${EXPORT_NAME}`);
  const fit = world
    ? `Run this where you saved the file. It plays the ${world.name} over a range of temperatures.`
    : "None of our three worlds has all of this profile's sensors and verbs, so WORLD has to be one of your own.";
  setText(byId("fit"), fit);
}

function download() {
  const href = URL.createObjectURL(new Blob([rig.export()], { type: "application/json" }));
  element("a", { href, download: EXPORT_NAME }).click();
  URL.revokeObjectURL(href);
}

byId("load").onclick = () => fileChoice.click();
fileChoice.onchange = () => {
  for (const file of fileChoice.files ?? []) loadFile(file);
  fileChoice.value = ""; // The same file can then be chosen again, once it is mended.
};
byId("export").onclick = () => attempt("edit-problem", "Nothing was exported.", download);
loadWorld(worldNames[0]);
run({
  tick(dt) {
    rig.brain.tick(dt);
    gauges.recordFrame();
  },
  draw: () => gauges.draw(),
  cast: () => ({ profiles: [rig.source], brains: [rig.brain] }),
});
