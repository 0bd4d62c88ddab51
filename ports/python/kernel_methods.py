"""The kernel methods (spec 9.3). Each takes a request's params and returns its result."""

from __future__ import annotations

import math

from gai import arithmetic, breeding, genomes, kernels, presets
from gai.document import Field, Json
from gai.stream import Stream


def echo(params: Field) -> Json:
    return {"values": [value.real() for value in params["values"].items()]}


def exp(params: Field) -> Json:
    return {"value": arithmetic.exp(params["x"].number(-math.inf, 0))}


def hash_genome(params: Field) -> Json:
    return {"seed": genomes.seed_of(genomes.read_genome(params["genome"]), params.get("salt", 0).uint32())}


def random(params: Field) -> Json:
    stream = Stream(params["seed"].uint32())
    return {"draws": [stream.draw() for _ in range(params["count"].whole(0, 1e6))]}


def score(params: Field) -> Json:
    terms = kernels.Terms(**{name: term.real() for name, term in params.entries().items()})
    return {"score": terms.clamped().score()}


def order(params: Field) -> Json:
    return {"strength": kernels.order_strength(params["teamwork"].real())}


def pick(params: Field) -> Json:
    scores = [None if item.value is None else item.real() for item in params["scores"].items()]
    temperature = params.get("temperature", kernels.DEFAULT_TEMPERATURE).number(0, math.inf)
    draw = params["draw"].real()
    if not 0 <= draw < 1:
        params["draw"].refuse("must be at least 0 and below 1")
    probabilities, index = kernels.pick(scores, temperature, draw)
    return {"probabilities": probabilities, "index": -1 if index is None else index}


def signal(params: Field) -> Json:
    tau = kernels.signal_tau(params["base"].real(), params["gene"].real(), params["gain"].real())
    value = params["value"].real()
    values = []
    for step in params["steps"].items():
        value = kernels.step_signal(value, step["target"].real(), step["dt"].number(0, math.inf), tau)
        values.append(value)
    return {"tau": tau, "values": values}


def fitness(params: Field) -> Json:
    weights, stats = (params[key].numbers_by_name(-math.inf, math.inf) for key in ("weights", "stats"))
    return {"fitness": kernels.fitness(weights, stats)}


def breed(params: Field) -> Json:
    settings = breeding.read_settings(params, most_parents=math.inf)
    given: list[genomes.Genome] = []
    for genome in params["genomes"].items(fewest=1):
        given.append(genomes.read_genome(genome, like=given[0] if given else None))
    fitnesses = [item.real() for item in params["fitness"].items(len(given), len(given))]
    ranked = breeding.rank(given, fitnesses)
    bred = breeding.breed(ranked, settings, Stream(params["seed"].uint32()))
    return {"genomes": [offspring.genome for offspring in bred]}


def preset(params: Field) -> Json:
    return {"genome": presets.preset(params["name"].one_of(presets.PRESETS, "preset"))}


def label(params: Field) -> Json:
    return {"label": presets.label(genomes.read_genome(params["genome"]))}
