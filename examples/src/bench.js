import { Refusal } from "../../reference/gump.js";
import { EXPORT_NAME, showCommand } from "./bench/command.js";
import { letPointsBeDragged } from "./bench/curve.js";
import { benchControls } from "./bench/dials.js";
import { Drafts, idOf, isEdited, newDraft } from "./bench/drafts.js";
import { Gauges } from "./bench/gauges.js";
import { forgetStretches } from "./bench/ranges.js";
import { Session, TEXT } from "./bench/session.js";
import { run } from "./shared/clock.js";
import { menu, unfolded } from "./shared/controls.js";
import { byId, element, setText } from "./shared/dom.js";
import { Form } from "./shared/form.js";

/** @import { Draft } from "./bench/drafts.js" */

/** @type {{name: string, profile: string, sensors: string[], verbs: string[]}[]} */
const WORLDS = JSON.parse(byId("worlds").textContent);

const drafts = new Drafts(WORLDS);
const gauges = new Gauges();
/** @type {Map<string, string[]>} The texts that Undo goes back through, by draft. */
const histories = new Map();
let session = sessionFor(drafts.lastOpened());

unfolded.add("readings");
const starts = new Form(byId("starts"), () => [startMenu()]);
const form = new Form(byId("dials"), () => benchControls(session), {
  attempt,
  refusedText: (key) => session.draft.refused[key]?.typed,
});

/** @param {Draft} draft */
function sessionFor(draft) {
  const history = histories.get(idOf(draft)) ?? [];
  histories.set(idOf(draft), history);
  try {
    return new Session(draft, history);
  } catch (error) {
    // A later release may have stored a text that this one refuses. It is shown, to be mended.
    if (!(error instanceof Refusal)) throw error;
    draft.refused[TEXT] ??= { typed: draft.text, message: error.message };
    return new Session(Object.assign(draft, { text: WORLDS[0].profile }), history);
  }
}

function startMenu() {
  const options = [...drafts.all].map(([value, draft]) => {
    return { value, text: isEdited(draft) ? `${draft.name} (edited)` : draft.name };
  });
  const set = (/** @type {string} */ id) => open(sessionFor(drafts.all.get(id) ?? session.draft));
  return menu({ id: "world", label: "Start from", value: idOf(session.draft), set }, options);
}

/** @param {Session} next */
function open(next) {
  session = next;
  drafts.noteOpened(next.draft);
  if (Object.hasOwn(next.draft.refused, TEXT)) unfolded.add("profile-text");
  forgetStretches();
  gauges.forgetHistory();
  setText(byId("file-problem"), "");
  showAll();
}

/**
 * Tries a change, and stores the draft.
 * @param {string} key
 * @param {string | undefined} typed
 * @param {() => void} change
 */
function attempt(key, typed, change) {
  session.attempt(key, typed, change);
  drafts.store(session.draft);
  showState();
}

function showAll() {
  form.show();
  showState();
  gauges.draw(session);
}

/** Shows all that depends on the draft, outside the form. */
function showState() {
  const { draft, source, rig, notice, earlierTexts } = session;
  const origin = draft.isFile ? draft.name : `The ${draft.name}'s profile`;
  const refusals = Object.entries(draft.refused).map(([key, { typed, message }]) => {
    return `${key === TEXT ? "The text" : `“${typed}”`} was not taken.\n${message}`;
  });
  const isRefused = refusals.length > 0;
  starts.show();
  setText(byId("title"), source.name ? `${origin}: “${source.name}”` : origin);
  showMessage("edit-problem", refusals.join("\n"));
  showMessage("notice", notice);
  byId("discard").hidden = !isRefused;
  byId("export-problem").hidden = !isRefused;
  byId("unstored").hidden = drafts.unstored.size === 0;
  byId("close").hidden = !draft.isFile || isEdited(draft);
  byId("export").ariaDisabled = String(isRefused);
  byId("undo", HTMLButtonElement).disabled = isRefused || earlierTexts.length === 0;
  byId("revert", HTMLButtonElement).disabled = isRefused || draft.text === draft.original;
  showCommand(rig.rules.names, WORLDS);
}

/**
 * Shows a message above the scores, and scrolls their panel back to it.
 * @param {string} id
 * @param {string} text
 */
function showMessage(id, text) {
  if (text !== "" && text !== byId(id).textContent) {
    for (const panel of document.querySelectorAll(".gauges, .scores")) panel.scrollTop = 0;
  }
  setText(byId(id), text);
}

/** @param {File} file */
function loadFile(file) {
  const refuse = (/** @type {string | undefined} */ why) =>
    setText(byId("file-problem"), `${file.name} was not loaded.\n${why}`);
  const reader = new FileReader();
  reader.onerror = () => refuse(reader.error?.message);
  reader.onload = () => {
    try {
      const text = checkDecoded(String(reader.result));
      const next = new Session(newDraft(drafts.freeName(file.name), true, text), []);
      histories.set(idOf(next.draft), next.earlierTexts);
      drafts.store(next.draft);
      open(next);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refuse(error.message);
    }
  };
  reader.readAsText(file);
}

/**
 * Refuses a text in which the browser has replaced bytes, since an export would lose them.
 * @param {string} text
 */
function checkDecoded(text) {
  const line = text.split("\n").findIndex((line) => line.includes("\uFFFD"));
  if (line >= 0)
    throw new Refusal(`profile: line ${line + 1} is not UTF-8; save the file as UTF-8`);
  return text;
}

/** Saves the profile's text, unless something on screen is not in it. */
function exportText() {
  form.finishTyping();
  if (Object.keys(session.draft.refused).length > 0) return;
  const href = URL.createObjectURL(new Blob([session.draft.text], { type: "application/json" }));
  element("a", { href, download: EXPORT_NAME }).click();
  URL.revokeObjectURL(href);
}

/** Takes up what other tabs have stored, so that this one does not overwrite it. */
function catchUp() {
  const shown = session.draft;
  drafts.read();
  const stored = drafts.all.get(idOf(shown)) ?? shown;
  if (JSON.stringify(stored) !== JSON.stringify(shown)) session = sessionFor(stored);
  drafts.all.set(idOf(shown), session.draft);
  showAll();
}

/**
 * @param {string} id
 * @param {() => void} change
 */
function onPress(id, change) {
  byId(id).onclick = () => {
    change();
    drafts.store(session.draft);
    showAll();
  };
}

const fileChoice = byId("file", HTMLInputElement);
byId("load").onclick = () => fileChoice.click();
fileChoice.onchange = () => {
  for (const file of fileChoice.files ?? []) loadFile(file);
  fileChoice.value = ""; // The same file can then be chosen again, once it is mended.
};
onPress("undo", () => session.undo());
onPress("revert", () => session.revert());
onPress("discard", () => Object.assign(session.draft, { refused: {} }));
byId("close").onclick = () => {
  drafts.forget(session.draft);
  open(sessionFor(drafts.lastOpened()));
};
byId("decide").onclick = () => session.rig.decideNow();
byId("export").onclick = exportText;
letPointsBeDragged(byId("dials"), (key, change) => {
  session.attempt(key, undefined, change);
  drafts.store(session.draft);
  showAll();
});
addEventListener("storage", catchUp);
addEventListener("pageshow", catchUp);
addEventListener("beforeunload", (event) => {
  form.finishTyping();
  if ([...drafts.unstored.values()].some(isEdited)) event.preventDefault();
});
open(session);
run({
  tick(dt) {
    session.rig.tick(dt);
    gauges.recordFrame(session.rig.brain);
  },
  draw: () => gauges.draw(session),
  cast: () => ({ profiles: [session.source], brains: [session.rig.brain] }),
});
