"""Checks what the commands of README.md wrote into the folder that is given. `make games` runs it."""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any

import gymnasium

OUT = Path(sys.argv[1])
README = Path(__file__).with_name("README.md").read_text(encoding="utf-8")


def read(name: str) -> Any:
    return json.loads((OUT / name).read_bytes())


def mean_scores(comparison: str) -> dict[str, float]:
    candidates = read(f"{comparison}/results.json")["candidates"]
    return {candidate["name"]: candidate["means"]["score"]["value"] for candidate in candidates}


def require(holds: bool, problem: str) -> None:
    if not holds:
        sys.exit(f"check_results.py: {problem}")


for game in ("stealth", "warehouse"):
    scores = mean_scores(game)
    require(len(set(scores.values())) == 3, f"{game} does not play three different ways: {scores}")

[sweep] = read("stealth-sweep/results.json")["claims"]
swept = {row["entries"][0]["estimate"]["value"] for row in sweep["tables"][0]["rows"]}
require(len(swept) == 3, f"the three settings of sight do not give three scores: {swept}")

require(read("warehouse-evolve/pool.json")["generation"] > 0, "the warehouse's pool has not bred")

for controller, score in mean_scores("mesa").items():
    row = f"| `{controller}` | {score:.2f} |"
    require(row in README, f"the Mesa table in README.md has no row that starts {row}")

threshold = gymnasium.spec("CartPole-v1").reward_threshold
neutral, tuned = mean_scores("cartpole-test").values()
require(f"'score >= {threshold:g}'" in README, f"README.md does not require the threshold, {threshold:g}")
require(neutral < threshold <= tuned, f"CartPole went from {neutral} to {tuned}, not across {threshold:g}")
for name, score in (("neutral", neutral), ("optimised", tuned)):
    row = f"| {name} | {score:.1f} |"
    require(row in README, f"the CartPole table in README.md has no row that starts {row}")
