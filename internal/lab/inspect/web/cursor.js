// Where the reader is: a frame, an agent, and the frames that the timeline and the charts show.

/** @import { Model } from "./model.js" */

const [FEWEST_SHOWN, MOST_SHOWN_AT_FIRST] = [16, 1800];

export class Cursor {
  frame = 0;
  /** The shown frames run from this up to `to`. */
  from = 0;
  /** Set while the page plays. */
  playing = false;

  /**
   * @param {Model} model
   * @param {() => void} redraw
   */
  constructor(model, redraw) {
    this.model = model;
    this.redraw = redraw;
    this.to = Math.min(model.frames, MOST_SHOWN_AT_FIRST);
    const firstToTick = model.agents.findIndex((agent) => agent.pieces.length > 0);
    this.agent = Math.max(0, firstToTick);
  }

  /**
   * Stops playing, and moves.
   * @param {number} frame
   */
  go(frame, agent = this.agent) {
    this.playing = false;
    this.move(frame, agent);
  }

  /** @param {number} agent */
  choose(agent) {
    this.move(this.frame, agent);
  }

  /** @param {number} frame */
  move(frame, agent = this.agent) {
    this.frame = clamp(frame, 0, this.model.frames - 1);
    this.agent = clamp(agent, 0, this.model.agents.length - 1);
    if (this.frame < this.from || this.frame >= this.to) {
      this.show(this.to - this.from, this.playing ? 0.1 : 0.5);
    }
    this.redraw();
  }

  /** @param {number} factor Above 1 shows fewer frames. */
  zoom(factor) {
    this.show(Math.round((this.to - this.from) / factor), this.shareOf(this.frame));
    this.redraw();
  }

  /**
   * Shows so many frames, with the present one at a share of the way across.
   * @param {number} count
   * @param {number} share
   */
  show(count, share) {
    const shown = Math.min(Math.max(count, FEWEST_SHOWN), this.model.frames);
    this.from = clamp(this.frame - Math.floor(share * shown), 0, this.model.frames - shown);
    this.to = this.from + shown;
  }

  /**
   * How far across the shown frames the middle of one is, from 0 to 1.
   * @param {number} frame
   */
  shareOf(frame) {
    return (frame + 0.5 - this.from) / (this.to - this.from);
  }

  /**
   * Lets the reader click or drag along the tracks in an element. A track may name its agent.
   * @param {HTMLElement} box
   */
  followPointer(box) {
    /** @type {DOMRect | undefined} That of the track under a pointer that is down. */
    let track;
    /** @param {PointerEvent} event */
    const frameUnder = ({ clientX }) => {
      const share = track ? (clientX - track.left) / track.width : 0;
      return clamp(this.from + Math.floor(share * (this.to - this.from)), this.from, this.to - 1);
    };
    let agent = this.agent;
    box.addEventListener("pointerdown", (event) => {
      const found = event.target instanceof Element ? event.target.closest(".track") : null;
      track = event.button === 0 ? found?.getBoundingClientRect() : undefined;
      if (track === undefined) return;
      agent = Number(found?.getAttribute("data-agent") ?? this.agent);
      box.setPointerCapture(event.pointerId);
      if (event.pointerType === "mouse") this.go(frameUnder(event), agent); // a finger may only be scrolling
    });
    for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
      box.addEventListener(type, (event) => {
        if (track && box.hasPointerCapture(event.pointerId)) this.go(frameUnder(event), agent);
      });
    }
  }

  /** The place as the end of an address, so that it outlasts a reload and can be sent to someone. */
  toHash() {
    return `#frame=${this.frame + 1}&agent=${this.agent + 1}`;
  }

  /** @param {string} hash */
  goToHash(hash) {
    const [, frame, agent] = /^#frame=(\d+)&agent=(\d+)$/.exec(hash) ?? [];
    if (frame === undefined) this.redraw();
    else this.go(Number(frame) - 1, Number(agent) - 1);
  }
}

/**
 * @param {number} x
 * @param {number} least
 * @param {number} most
 */
export function clamp(x, least, most) {
  return Math.max(least, Math.min(most, x));
}
