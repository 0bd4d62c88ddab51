"""Optuna's TPE and pycma, as peers that the tuning benchmark drives over JSON-RPC.

A search yields batches of trials and is sent their scores. A trial is a point in the unit cube and the
number of a seed. The search returns its answer before it would overspend the budget.
"""

import json
import sys
from collections.abc import Generator
from statistics import fmean
from typing import Any

import cma
import optuna

Point = list[float]
Search = Generator[list[tuple[Point, int]], list[float], Point]


def tpe(start: Point, budget: int, seed: int, episodes: int, averaged: int) -> Search:
    """Plays each point on the same seeds, and answers with the mean of the best few."""
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    sampler = optuna.samplers.TPESampler(seed=seed, multivariate=True)
    study = optuna.create_study(direction="maximize", sampler=sampler)
    space = {f"x{i}": optuna.distributions.FloatDistribution(0, 1) for i in range(len(start))}
    study.enqueue_trial(dict(zip(space, start)))
    tried: list[tuple[float, Point]] = []
    for _ in range(budget // episodes):
        trial = study.ask(space)
        point = [trial.params[name] for name in space]
        scores = yield [(point, number) for number in range(episodes)]
        study.tell(trial, fmean(scores))
        tried.append((fmean(scores), point))
    best = [point for _, point in sorted(tried, reverse=True)[:averaged]]
    return [fmean(values) for values in zip(*best)]


def cma_es(start: Point, budget: int, seed: int, episodes: int, population: int) -> Search:
    """Plays each generation on new seeds, and answers with the mean of the distribution."""
    options = {"bounds": [0, 1], "seed": seed + 1, "verbose": -9, "popsize_factor": population}
    strategy = cma.CMAEvolutionStrategy(start, 0.25, options)
    for generation in range(budget // (strategy.popsize * episodes)):
        points = strategy.ask()
        seeds = range(generation * episodes, (generation + 1) * episodes)
        scores = yield [([float(x) for x in point], number) for point in points for number in seeds]
        strategy.tell(points, [-fmean(scores[i : i + episodes]) for i in range(0, len(scores), episodes)])
    return [float(x) for x in strategy.result.xfavorite]


def main() -> None:
    search: Search
    for line in sys.stdin:
        request = json.loads(line)
        params = request["params"]
        result: dict[str, Any] = {}
        if request["method"] == "hello":
            method = tpe if params["method"] == "tpe" else cma_es
            search = method(params["start"], params["budget"], params["seed"], **params["settings"])
        else:
            try:
                trials = search.send(params["scores"])
                result["trials"] = [{"point": point, "seed": number} for point, number in trials]
            except StopIteration as end:
                result["answer"] = end.value
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)


if __name__ == "__main__":
    main()
