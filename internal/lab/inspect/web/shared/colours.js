// Colours for actions and sides, as "#rrggbb". Each shows on the light theme and on the dark.

/** For an agent that has no action. */
export const IDLE_COLOUR = "#909090";

const SIDES = ["#2a72e5", "#e5322d", "#00778a", "#b5179e", "#7d7100", "#7a6a8a"];
/** Those that most profiles need. Any more are each as far as can be from all before. */
const actions = [
  "#ee8a00",
  "#1a9850",
  "#9b59e0",
  "#19b5d6",
  "#f272b6",
  "#9c6236",
  "#9db300",
  "#b04a72",
  "#9d9cf5",
  "#2fbf9b",
];

/** The range of relative luminance that stands out from both themes' backgrounds. */
const LUMINANCE = { least: 0.14, most: 0.42 };

/** @type {{colour: string, gap: number}[] | undefined} Each with its distance from those in use. */
let spares;

/**
 * No two of a profile's 256 actions have the same colour, and none has a side's.
 * @param {number} index The action's place, or -1 for no action.
 */
export function actionColour(index) {
  while (actions.length <= index) actions.push(takeSpare());
  return actions[index] ?? IDLE_COLOUR;
}

/** @param {number} index From 0. The colours repeat after six sides. */
export function sideColour(index) {
  return SIDES[index % SIDES.length];
}

function takeSpare() {
  spares ??= listSpares();
  const { colour } = spares.reduce((a, b) => (b.gap > a.gap ? b : a));
  for (const spare of spares) spare.gap = Math.min(spare.gap, distance(spare.colour, colour));
  return colour;
}

function listSpares() {
  const used = [IDLE_COLOUR, ...SIDES, ...actions];
  const all = Array.from({ length: 16 ** 3 }, (_, i) => i.toString(16).padStart(3, "0"));
  return all
    .map((digits) => `#${digits.replace(/./g, "$&$&")}`)
    .filter((colour) => luminance(colour) >= LUMINANCE.least && luminance(colour) <= LUMINANCE.most)
    .map((colour) => ({ colour, gap: Math.min(...used.map((other) => distance(colour, other))) }));
}

/** @param {string} colour */
function channelsOf(colour) {
  const bits = Number.parseInt(colour.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

/**
 * Relative luminance, from 0 to 1, with sRGB's curve taken as a power.
 * @param {string} colour
 */
function luminance(colour) {
  const [red, green, blue] = channelsOf(colour).map((channel) => (channel / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * Roughly how unlike two colours look. The eye is keenest on green.
 * @param {string} a
 * @param {string} b
 */
function distance(a, b) {
  const other = channelsOf(b);
  const [red, green, blue] = channelsOf(a).map((channel, i) => channel - other[i]);
  return Math.sqrt(3 * red * red + 4 * green * green + 2 * blue * blue);
}
