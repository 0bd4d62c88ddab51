// Draws the map, and lets the reader choose an agent on it.

import { clamp } from "./cursor.js";
import { element, onClick, penOf, safeColour } from "./dom.js";
import { ABSENT, DEAD } from "./model.js";
import { actionColour } from "./shared/colours.js";
import { theme } from "./shared/theme.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Model, Stage } from "./model.js" */
/** @import { Field, Place, Scene, Shape } from "./scene.js" */

/** Each side's marker is a circle, a square or a diamond, so that colour is not the only sign of it. */
export const MARKERS = 3;
const [MOST_ZOOM, MARGIN, CROWD] = [256, 10, 30];

export class MapView {
  zoom = 1;
  /** A point of the map is at x * across + left and y * down + top, in CSS pixels. */
  scale = { across: 1, down: 1, left: 0, top: 0 };
  /** @type {Place[]} As last drawn. */
  places = [];

  /**
   * @param {Model} model
   * @param {Cursor} cursor
   * @param {NonNullable<Stage["bounds"]>} bounds
   */
  constructor(model, cursor, { left, top, right, bottom }) {
    this.model = model;
    this.cursor = cursor;
    this.canvas = element("map", HTMLCanvasElement);
    const least = Math.max(right - left, bottom - top) / 20 || 1; // agents may keep to one line or spot
    this.size = { x: Math.max(right - left, least), y: Math.max(bottom - top, least) };
    this.middle = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.canvas.style.setProperty("--aspect", String(this.size.x / this.size.y));
    this.canvas.addEventListener("click", (click) => cursor.choose(this.nearest(click)));
    this.canvas.addEventListener("mousemove", (move) => {
      this.canvas.title = model.agents[this.nearest(move)].name;
    });
    onClick("map-in", () => this.zoomBy(2));
    onClick("map-out", () => this.zoomBy(1 / 2));
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    this.cursor.redraw();
  }

  /** @param {MouseEvent} event */
  nearest({ offsetX, offsetY }) {
    let best = { agent: this.cursor.agent, distance: Number.POSITIVE_INFINITY };
    for (const { agent, x, y } of this.places) {
      const [px, py] = this.pixel(x, y);
      const distance = Math.hypot(px - offsetX, py - offsetY);
      if (distance < best.distance) best = { agent, distance };
    }
    return best.agent;
  }

  /** @returns {[number, number]} */
  pixel(x = 0, y = 0) {
    return [x * this.scale.across + this.scale.left, y * this.scale.down + this.scale.top];
  }

  /** @param {Scene} scene */
  draw({ fields, shapes, places }) {
    const { pen, width, height } = penOf(this.canvas);
    const chosen = places.find(({ agent }) => agent === this.cursor.agent);
    this.places = places;
    this.fit(width, height, (this.zoom > 1 && chosen) || this.middle);
    for (const field of fields) this.drawField(pen, field);
    for (const shape of shapes) if (shape.kind !== "ring") this.drawShape(pen, shape);
    const drawnWidth = Math.min(width, this.size.x * this.scale.across);
    const share = places.length > CROWD && this.zoom === 1 ? 1 / 190 : 1 / 110;
    const radius = clamp(drawnWidth * share, places.length > CROWD ? 2.5 : 3.5, 7);
    const states = places.map(({ agent }) => this.model.stateAt(agent, this.cursor.frame).state);
    for (const dead of [true, false]) {
      places.forEach((place, i) => {
        if (place === chosen) return;
        if ((states[i] === DEAD) === dead) this.drawAgent(pen, place, states[i], radius);
      });
    }
    for (const shape of shapes) if (shape.kind === "ring") this.drawShape(pen, shape);
    if (chosen === undefined) return;
    this.drawAgent(pen, chosen, states[places.indexOf(chosen)], radius);
    drawBrackets(pen, ...this.pixel(chosen.x, chosen.y), 2 * radius + 4);
  }

  /**
   * @param {number} width
   * @param {number} height
   * @param {{x: number, y: number}} centre
   */
  fit(width, height, centre) {
    let across = (this.zoom * (width - 2 * MARGIN)) / this.size.x;
    let down = (this.zoom * (height - 2 * MARGIN)) / this.size.y;
    if (this.model.index.stage.xLabel === "") {
      across = Math.max(0, Math.min(across, down));
      down = across;
    }
    const [left, top] = [width / 2 - centre.x * across, height / 2 - centre.y * down];
    this.scale = { across, down, left, top };
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Field} field
   */
  drawField(pen, { Colour, Columns, Cells }) {
    const cells = atob(Cells);
    const width = (this.size.x * this.scale.across) / Columns;
    const height = (this.size.y * this.scale.down) / (cells.length / Columns);
    const [left, top] = this.pixel();
    pen.fillStyle = safeColour(Colour);
    for (let i = 0; i < cells.length; i++) {
      if (cells.charCodeAt(i) === 0) continue;
      pen.globalAlpha = (0.7 * cells.charCodeAt(i)) / 255;
      const [column, row] = [i % Columns, Math.floor(i / Columns)];
      pen.fillRect(left + column * width, top + row * height, width, height);
    }
    pen.globalAlpha = 1;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Shape} shape
   */
  drawShape(pen, shape) {
    const [[x, y], [x2, y2]] = [this.pixel(shape.x, shape.y), this.pixel(shape.x2, shape.y2)];
    const colour = safeColour(shape.colour);
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.5 }).beginPath();
    if (shape.kind === "box") {
      pen.rect(x, y, x2 - x + 0.5, y2 - y + 0.5); // so that boxes which touch leave no seam
    } else if (shape.kind === "line") {
      pen.moveTo(x, y);
      pen.lineTo(x2, y2);
    } else {
      pen.arc(x, y, Math.abs((shape.radius ?? 0) * this.scale.across), 0, 2 * Math.PI);
    }
    if (shape.kind === "box" || shape.kind === "disc") pen.fill();
    else pen.stroke();
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Place} place
   * @param {number} state
   * @param {number} radius
   */
  drawAgent(pen, place, state, radius) {
    const [x, y] = this.pixel(place.x, place.y);
    const side = this.model.sideOf(place.agent);
    const outline = side < 0 ? theme().ink : safeColour(this.model.colourOfSide(side));
    if (state === DEAD) {
      Object.assign(pen, { strokeStyle: outline, lineWidth: 1.5, globalAlpha: 0.6 }).beginPath();
      for (const sign of [-1, 1]) {
        pen.moveTo(x - radius, y - sign * radius);
        pen.lineTo(x + radius, y + sign * radius);
      }
      pen.stroke();
    } else {
      pen.globalAlpha = state === ABSENT ? 0.35 : 1;
      const marker = Math.max(side, 0) % MARKERS;
      fillMarker(pen, marker, [x, y], radius + (side < 0 ? 0.6 : radius / 2.5), outline);
      fillMarker(pen, marker, [x, y], side < 0 ? radius : radius * 0.9, actionColour(state));
    }
    pen.globalAlpha = 1;
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number} marker
 * @param {number[]} centre
 * @param {number} radius
 * @param {string} colour
 */
function fillMarker(pen, marker, [x, y], radius, colour) {
  pen.beginPath();
  if (marker === 0) pen.arc(x, y, radius, 0, 2 * Math.PI);
  for (let corner = 0; marker > 0 && corner < 4; corner++) {
    const angle = (Math.PI / 2) * (corner + marker / 2);
    pen.lineTo(x + 1.25 * radius * Math.cos(angle), y + 1.25 * radius * Math.sin(angle));
  }
  Object.assign(pen, { fillStyle: colour }).fill();
}

/**
 * Marks the chosen agent with four corners, which leave a ring about it in view.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} y
 * @param {number} reach
 */
function drawBrackets(pen, x, y, reach) {
  pen.beginPath();
  for (const dx of [-reach, reach]) {
    for (const dy of [-reach, reach]) {
      pen.moveTo(x + dx / 2, y + dy);
      pen.lineTo(x + dx, y + dy);
      pen.lineTo(x + dx, y + dy / 2);
    }
  }
  Object.assign(pen, { strokeStyle: theme().paper, lineWidth: 4 }).stroke();
  Object.assign(pen, { strokeStyle: theme().ink, lineWidth: 2 }).stroke();
}
