// The small world of three pages: four jobs, each with its own gene and a place to walk to.

import { actionColour } from "../../../internal/lab/inspect/web/shared/colours.js";
import { theme } from "../../../internal/lab/inspect/web/shared/theme.js";
import { Brain, compileProfile } from "../../../reference/gump.js";
import { Sketch } from "./canvas.js";
import { witnessed } from "./decisions.js";
import { traced } from "./trace.js";
import { walk } from "./walk.js";

/** @import { Game, Genome } from "../../../reference/gump.js" */
/** @import { Point } from "./canvas.js" */

/** @typedef {Point & {seat: Point}} Camper Its seat is its own spot at any job's place. */

const WIDTH = 420;
const HEIGHT = 300;
const PLACE_RADIUS = 54;
const SPEED = 420;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export const JOBS = [
  { name: "fight", gene: "aggression", x: 85, y: 82 },
  { name: "hide", gene: "caution", x: 335, y: 82 },
  { name: "explore", gene: "curiosity", x: 85, y: 218 },
  { name: "loot", gene: "greed", x: 335, y: 218 },
].map((job, i) => ({ ...job, colour: actionColour(i) }));

export const JOB_NAMES = JOBS.map((job) => job.name);

/** What every camper senses, from 0 to 1. */
export const surroundings = { danger: 0 };

/** @type {Game<Camper>} */
const GAME = {
  sensors: { danger: () => surroundings.danger },
  verbs: Object.fromEntries(
    JOBS.map(({ name, x, y }) => [
      name,
      (camper, { dt }) => walk(camper, { x: x + camper.seat.x, y: y + camper.seat.y }, SPEED * dt),
    ]),
  ),
};

/**
 * The camp's profile, as a document and compiled.
 * @param {{temperature: number, cadence: number}} settings
 */
export function campRules(settings) {
  const actions = JOBS.map(({ name, gene }) => ({
    name,
    gene,
    smell: name === "hide" ? { sensor: "danger" } : 0,
  }));
  const source = { format: 1, ...settings, actions };
  return { source, profile: compileProfile(source, witnessed(traced(GAME))) };
}

/**
 * Puts a camper for each genome in the middle of the camp, each with a salt of its own.
 * @param {ReturnType<typeof campRules>} rules
 * @param {Genome[]} genomes
 */
export function populate({ profile }, genomes) {
  return genomes.map((genome, i) => {
    const radius = (PLACE_RADIUS - 8) * Math.sqrt((i + 0.5) / genomes.length);
    const seat = { x: radius * Math.cos(i * GOLDEN_ANGLE), y: radius * Math.sin(i * GOLDEN_ANGLE) };
    const agent = { x: WIDTH / 2 + seat.x, y: HEIGHT / 2 + seat.y, seat };
    return new Brain(profile, genome, { agent, salt: i + 1 });
  });
}

/**
 * A genome of the four jobs' genes.
 * @param {(job: number) => number} geneFor
 * @returns {Genome}
 */
export function campGenome(geneFor) {
  return Object.fromEntries(JOBS.map(({ gene }, i) => [gene, geneFor(i)]));
}

/**
 * The job whose gene is strongest.
 * @param {Genome} genome
 */
export function favouriteJob(genome) {
  return JOBS.reduce((best, job) => (genome[job.gene] > genome[best.gene] ? job : best));
}

/** The canvas `#camp`, which clears to the four places. */
export class CampSketch extends Sketch {
  constructor() {
    super("camp", WIDTH, HEIGHT);
  }

  clear() {
    super.clear();
    for (const job of JOBS) {
      const side = Math.sign(job.y - HEIGHT / 2);
      this.disc(job, PLACE_RADIUS, `${job.colour}1c`, `${job.colour}66`);
      this.label({ x: job.x, y: job.y + side * (PLACE_RADIUS + 13) }, job.name);
    }
  }

  /**
   * @param {Brain<Camper>} brain
   * @param {number} radius
   */
  camper(brain, radius) {
    this.disc(brain.agent, radius, favouriteJob(brain.genome).colour);
  }

  /**
   * Marks the camper whose decision is shown.
   * @param {Brain<Camper>} brain
   * @param {number} radius
   */
  frame({ agent: { x, y } }, radius) {
    Object.assign(this.pen, { strokeStyle: theme().ink, lineWidth: 1.5 });
    this.pen.strokeRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }

  /**
   * The place in a list of the camper that is nearest to a click.
   * @param {Brain<Camper>[]} brains
   * @param {MouseEvent} event
   */
  nearest(brains, event) {
    const { x, y } = this.pointOf(event);
    const distances = brains.map(({ agent }) => Math.hypot(agent.x - x, agent.y - y));
    return distances.indexOf(Math.min(...distances));
  }
}
