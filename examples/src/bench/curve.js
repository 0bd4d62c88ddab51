// The controls that edit a value's curve: a plot whose points can be dragged, and their numbers.

import { brief } from "../../../internal/lab/inspect/web/shared/numbers.js";
import { tag } from "../../../internal/lab/inspect/web/shared/render.js";
import { button, numberBox } from "../shared/controls.js";
import { stepFor } from "./ranges.js";

/** @import { Place } from "./place.js" */

/** @typedef {{least: number, most: number}} Axis */
/** @typedef {{x: Axis, y: Axis}} Axes */

const PLOT = { width: 320, height: 150, left: 48, right: 304, top: 14, bottom: 122 };

/** @type {Map<string, Place>} The curves that have been drawn, by id. */
const curves = new Map();

/** @type {{id: string, point: number, axes: Axes} | null} The axes stay still during a drag. */
let drag = null;

/** @param {Place} value One that has a source. */
export function curveControls(value) {
  const curve = value.at("curve");
  if (curve.value === undefined) {
    const { min = 0, max = 1 } = value.session.ranges.get(value.value.sensor) ?? {};
    const unbent = [min, (min + max) / 2, max].map((x) => [x, x]);
    return [button(`${curve.id}:add`, "Add a curve", () => curve.set(unbent, 2))];
  }
  curves.set(curve.id, curve);
  const addPoint = () => curve.set(withPointAdded(curve.value));
  return [
    plot(curve),
    ...curve.items().map((point, i) => pointRow(point, i + 1, curve.value.length > 2)),
    tag(
      "div",
      { class: "buttons" },
      button(`${curve.id}.point:add`, "Add a point", addPoint),
      button(`${curve.id}:remove`, "Remove the curve", () => curve.set(undefined)),
    ),
  ];
}

/**
 * @param {Place} point
 * @param {number} number
 * @param {boolean} removable
 */
function pointRow(point, number, removable) {
  const boxes = ["x", "y"].flatMap((axis, i) => [
    tag("span", {}, axis),
    numberBox(point.at(i).field(`${axis} of point ${number}`)),
  ]);
  const remove = button(`${point.id}:remove`, "Remove", () => point.set(undefined), !removable);
  return tag("div", { class: "point" }, ...boxes, remove);
}

/**
 * Halves the widest stretch, which leaves the curve's shape as it is.
 * @param {number[][]} points
 */
function withPointAdded(points) {
  const widths = points.slice(1).map(([x], i) => x - points[i][0]);
  const i = widths.indexOf(Math.max(...widths));
  const middle = [0, 1].map((axis) => tidy((points[i][axis] + points[i + 1][axis]) / 2));
  return [...points.slice(0, i + 1), middle, ...points.slice(i + 1)];
}

/** @param {number} x Loses the noise of binary arithmetic. */
function tidy(x) {
  return Number(x.toPrecision(12));
}

/**
 * @param {number[][]} points
 * @returns {Axes}
 */
function axesFor(points) {
  const [x, y] = [0, 1].map((axis) => {
    const numbers = points.map((point) => point[axis]);
    return { least: Math.min(0, ...numbers), most: Math.max(1, ...numbers) };
  });
  return { x, y };
}

/** @param {Place} curve */
function plot({ id, value }) {
  /** @type {number[][]} */
  const points = value;
  const { width, height, left, right, top, bottom } = PLOT;
  const axes = drag?.id === id ? drag.axes : axesFor(points);
  const share = (/** @type {number} */ n, /** @type {Axis} */ { least, most }) =>
    (n - least) / (most - least);
  const spots = points.map(([x, y]) => [
    left + (right - left) * share(x, axes.x),
    bottom + (top - bottom) * share(y, axes.y),
  ]);
  const line = [[left, spots[0][1]], ...spots, [right, spots[spots.length - 1][1]]];
  /** @type {(x: number, y: number, anchor: string, number: number) => ReturnType<typeof tag>} */
  const label = (x, y, anchor, number) =>
    tag("text", { x: `${x}`, y: `${y}`, "text-anchor": anchor }, brief(number));
  const about = { role: "img", "aria-label": "The curve. The boxes below hold its points." };
  return tag(
    "svg",
    {
      id: `${id}:plot`,
      class: "curve",
      viewBox: `0 0 ${width} ${height}`,
      "data-curve": id,
      ...about,
    },
    tag("path", { class: "axes", d: `M${left} ${top}V${bottom}H${right}` }),
    label(left - 11, top + 4, "end", axes.y.most),
    label(left - 11, bottom + 4, "end", axes.y.least),
    label(left, bottom + 22, "middle", axes.x.least),
    label(right + 6, bottom + 22, "end", axes.x.most),
    tag("polyline", { points: line.join(" ") }),
    ...spots.map(([x, y], i) =>
      tag("circle", { cx: `${x}`, cy: `${y}`, r: "6", "data-point": `${i}` }),
    ),
  );
}

/**
 * Lets the points of every plot inside an element be dragged.
 * @param {HTMLElement} root
 * @param {(key: string, change: () => void) => void} attempt Makes a change, and shows it.
 */
export function letPointsBeDragged(root, attempt) {
  root.addEventListener("pointerdown", ({ target, pointerId }) => {
    if (!(target instanceof SVGCircleElement) || target.closest(":disabled")) return;
    const curve = curves.get(target.ownerSVGElement?.dataset.curve ?? "");
    if (curve === undefined) return;
    drag = { id: curve.id, point: Number(target.dataset.point), axes: axesFor(curve.value) };
    target.setPointerCapture(pointerId);
  });
  root.addEventListener("pointermove", (event) => {
    const curve = curves.get(drag?.id ?? "");
    const box = document.getElementById(`${drag?.id}:plot`)?.getBoundingClientRect();
    if (drag === null || curve === undefined || box === undefined) return;
    const point = curve.at(drag.point);
    const moved = draggedTo(curve.value, drag, box, event);
    attempt(point.id, () => point.set(moved));
  });
  root.addEventListener("lostpointercapture", () => {
    if (drag === null) return;
    const { id } = drag;
    drag = null;
    attempt(id, () => {}); // The axes fit the points again.
  });
}

/**
 * Where a dragged point goes. It stays on the plot, and does not pass its neighbours.
 * @param {number[][]} points
 * @param {{point: number, axes: Axes}} drag
 * @param {DOMRect} box The plot's.
 * @param {PointerEvent} event
 */
function draggedTo(points, { point, axes }, box, { clientX, clientY }) {
  const { width, left, right, top, bottom } = PLOT;
  const scale = width / box.width;
  const x = along(axes.x, ((clientX - box.left) * scale - left) / (right - left));
  const y = along(axes.y, ((clientY - box.top) * scale - bottom) / (top - bottom));
  const fits =
    x > (points[point - 1]?.[0] ?? -Infinity) && x < (points[point + 1]?.[0] ?? Infinity);
  return [fits ? x : points[point][0], y];
}

/**
 * The round number that is some share of the way along an axis.
 * @param {Axis} axis
 * @param {number} share
 */
function along({ least, most }, share) {
  const step = stepFor(most - least);
  const exact = least + (most - least) * Math.min(1, Math.max(0, share));
  return tidy(Math.round(exact / step) * step);
}
