import { Refusal } from "../../../reference/gump.js";
import { byId, setText } from "../shared/dom.js";

/**
 * Tries a change, and shows the runtime's message if it is refused.
 * @param {string} id The element for the message.
 * @param {string} heading
 * @param {() => void} change
 */
export function attempt(id, heading, change) {
  try {
    change();
    setText(byId(id), "");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    setText(byId(id), `${heading}\n${error.message}`);
  }
}
