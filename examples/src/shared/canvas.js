import { paintBackground, theme } from "../../../internal/lab/inspect/web/shared/theme.js";
import { byId } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

/** Draws on a canvas in units of its own, however large the canvas is shown. */
export class Sketch {
  /**
   * @param {string} id
   * @param {number} width
   * @param {number} height
   */
  constructor(id, width, height) {
    this.canvas = byId(id, HTMLCanvasElement);
    this.canvas.style.aspectRatio = `${width} / ${height}`;
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.width = width;
    this.height = height;
  }

  clear() {
    const scale = (this.canvas.clientWidth * devicePixelRatio) / this.width;
    this.canvas.width = Math.round(this.width * scale);
    this.canvas.height = Math.round(this.height * scale);
    this.pen.scale(scale, scale);
    paintBackground(this.pen);
  }

  /**
   * Where a click is, in the sketch's units.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf({ offsetX, offsetY }) {
    const scale = this.width / this.canvas.clientWidth;
    return { x: offsetX * scale, y: offsetY * scale };
  }

  /**
   * @param {Point} centre
   * @param {number} radius
   * @param {string} fill
   */
  disc({ x, y }, radius, fill, outline = "transparent") {
    Object.assign(this.pen, { fillStyle: fill, strokeStyle: outline, lineWidth: 1.5 });
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fill();
    this.pen.stroke();
  }

  /**
   * @param {Point[]} points
   * @param {string} colour
   */
  line(points, colour, lineWidth = 1) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth });
    this.pen.beginPath();
    for (const { x, y } of points) this.pen.lineTo(x, y);
    this.pen.stroke();
  }

  /**
   * @param {Point} at
   * @param {string} text
   * @param {CanvasTextAlign} [textAlign]
   */
  label({ x, y }, text, textAlign = "center", fillStyle = theme().ink) {
    const font = "14px system-ui, sans-serif";
    Object.assign(this.pen, { font, fillStyle, textAlign, textBaseline: "middle" });
    this.pen.fillText(text, x, y);
  }
}
