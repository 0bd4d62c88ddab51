"""The loop, save and resume methods (spec 9.5, 9.6, 11.8).

Each takes a request's params and the contract in force, and returns its result.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from gai import saves
from gai.brain import Brain, read_dt
from gai.brain_saves import save_brain
from gai.compiler import compile_profile
from gai.document import Field, Json
from gai.genomes import read_genome
from gai.pool import Pool
from gai.profile import Profile
from gai.resuming import reload_brain, resume_brain
from gai.squad import Squad
from scripted_game import Agent, begin_step, brain_record, scripted_game, tree_record


def check_format(document: Field, contract: int) -> None:
    """The runtime reads both formats of profiles and brains' saves, but contract 1 has only the first."""
    if contract == 1 and document["format"].real() != 1:
        document["format"].refuse("only format 1 can be read under contract 1")


def compile_for_game(document: Field, params: Field, contract: int) -> Profile:
    check_format(document, contract)
    return compile_profile(document, scripted_game(params["sensors"].value, params["verbs"].value))


def profile_by_id(params: Field, contract: int) -> Callable[[int], Profile]:
    profiles = [
        compile_for_game(document, params, contract) for document in params["profiles"].items(fewest=1)
    ]
    return lambda member_id: profiles[member_id % len(profiles)]


def new_brain(compiled: Profile, genome: Field, salt: int = 0) -> Brain:
    return Brain(compiled, read_genome(genome, allowed=compiled.gene_defaults), salt, Agent())


class BrainScenario:
    def __init__(self, params: Field, contract: int) -> None:
        self.compile = partial(compile_for_game, params=params, contract=contract)
        compiled = self.compile(params["profile"])
        if "save" in params:
            check_format(params["save"], contract)
            self.brain = resume_brain(params["save"], compiled, Agent())
        else:
            self.brain = new_brain(compiled, params["genome"], params.get("salt", 0).uint32())

    def step(self, step: Field) -> Json:
        brain = self.brain
        begin_step(brain, step.value)
        if "reload" in step:
            reload_brain(brain, self.compile(step["reload"]))
        brain.order = step.get("order", brain.order).text()
        if step.flag("halt"):
            brain.halt()
        if step.flag("decide"):
            brain.asked = True
        run = {"": brain.tick, "think": brain.think, "act": brain.act}[step.get("only", "").text()]
        run(read_dt(step["dt"]))
        record = brain_record(brain)
        return {**record, "dropped": brain.dropped} if "reload" in step else record

    def save(self) -> Json:
        return save_brain(self.brain)

    def dropped(self) -> list[str]:
        return self.brain.dropped


class SquadScenario:
    def __init__(self, params: Field, contract: int) -> None:
        self.profile_of = profile_by_id(params, contract)
        if "save" in params:
            for member in params["save"]["members"].items():
                check_format(member["brain"], contract)
            self.squad = saves.resume_squad(params["save"], self.profile_of, lambda _: Agent())
        else:
            self.squad = Squad()

    def step(self, step: Field) -> Json:
        squad = self.squad
        for joiner in step.get("join", []).items():
            member_id = squad.read_new_id(joiner["id"])
            salt = joiner.get("salt", 0).uint32()
            squad.join(member_id, new_brain(self.profile_of(member_id), joiner["genome"], salt))
        # Joining calls no sensor or verb, so the scripts can wait until the newcomers are in.
        scripts = {script["id"]: script for script in step.get("scripts", []).value}
        for member in squad.members.values():
            begin_step(member.brain, scripts.get(member.id, {}))
        for leaver in step.get("leave", []).items():
            squad.leave(leaver.lookup(squad.members, "member"))
        for victim in step.get("kill", []).items():
            squad.kill(victim.lookup(squad.members, "member"))
        squad.command = step.get("command", squad.command).text()
        squad.tick(read_dt(step["dt"]))
        leader = squad.leader()
        return {
            "leader": leader.id if leader else -1,
            "order": squad.order(),
            "members": [
                {"id": member.id, "alive": member.alive, "brain": brain_record(member.brain)}
                for member in squad.members.values()
            ],
        }

    def save(self) -> Json:
        return saves.save_squad(self.squad)

    def dropped(self) -> list[list[str]]:
        return [member.brain.dropped for member in self.squad.members.values()]


class PoolScenario:
    def __init__(self, params: Field) -> None:
        if "save" in params:
            self.pool = saves.resume_pool(params["save"])
        else:
            self.pool = Pool(params["seed"].uint32(), params)

    def step(self, step: Field) -> Json:
        pool = self.pool
        for gene in step.get("addGenes", []).items():
            pool.add_gene(gene["id"], gene["value"])
        for gene_id in step.get("removeGenes", []).items():
            pool.remove_gene(gene_id)
        for genome in step.get("add", []).items():
            pool.add(genome)
        for record in step.get("record", []).items():
            pool.record(record["id"].lookup(pool.members, "member"), record["stats"])
        for removed in step.get("remove", []).items():
            pool.remove(removed.lookup(pool.members, "member"))
        if step.flag("child"):
            pool.child()
        if step.flag("breed"):
            pool.breed()
        members = [{**member._asdict(), "fitness": pool.fitness(member)} for member in pool.members.values()]
        return {"generation": pool.generation, "members": members}

    def save(self) -> Json:
        return saves.save_pool(self.pool)


def play(kind: str, params: Field, contract: int) -> Json:
    """Starts a scenario, from the save in params if there is one, and returns what `resume` replies."""
    result: Json = {}
    scenario: BrainScenario | SquadScenario | PoolScenario
    if kind == "pool":
        scenario = PoolScenario(params)
    else:
        scenario = BrainScenario(params, contract) if kind == "brain" else SquadScenario(params, contract)
        if params.flag("listDropped"):
            result["dropped"] = scenario.dropped()
    result["trace"] = [scenario.step(step) for step in params["steps"].items()]
    return {**result, "save": scenario.save()}


def profile(params: Field, contract: int) -> Json:
    return {"fingerprint": compile_for_game(params["profile"], params, contract).fingerprint}


def tree(params: Field, contract: int) -> Json:
    document = {
        "format": contract,
        "actions": [{"name": "root", "gene": "chaos", "tree": params["tree"].value}],
    }
    compiled = compile_for_game(Field(document), params, contract)
    brains = [new_brain(compiled, genome) for genome in params["genomes"].items()]
    trace = []
    for step in params["steps"].items():
        stepped = brains[step.get("agent", 0).whole(0, len(brains) - 1)]
        begin_step(stepped, step.value)
        if step.flag("halt"):
            stepped.halt()
        stepped.tick(read_dt(step["dt"]))
        trace.append(tree_record(stepped))
    return {"trace": trace}


def brain(params: Field, contract: int) -> Json:
    return {"trace": play("brain", params, contract)["trace"]}


def squad(params: Field, contract: int) -> Json:
    return {"trace": play("squad", params, contract)["trace"]}


def pool(params: Field, contract: int) -> Json:
    return {"trace": play("pool", params, contract)["trace"]}


def save(params: Field, contract: int) -> Json:
    return {"save": play(params["of"].text(), params, contract)["save"]}


def resume(params: Field, contract: int) -> Json:
    return play(params["of"].text(), params, contract)
