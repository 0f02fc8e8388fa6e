"""Battles in bulk against the engine, one by one."""

from random import Random

import pytest
from support.pools import everywhere
from support.random_battles import random_battle, with_a_past, with_owners

from luckless.pipeline.building import scenario_from
from luckless.plan.exhaustive import battles
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.boxes import size
from luckless.play.tactics.best_play import Effort
from luckless.scenario import PlanKind, Question


@everywhere
def test_every_force_fares_as_in_the_engine(edition, at_sea, monkeypatch):
    monkeypatch.setattr("luckless.plan.exhaustive.bulk._TOO_FEW", 0)
    rng, in_bulk, forces_seen = Random(f"{edition} {at_sea}"), 0, 0
    while forces_seen < 1500:
        spec = random_battle(rng, edition, most=5, at_sea=at_sea)
        spec["defender"] = with_a_past(rng, random_battle(rng, spec["edition"], most=2, at_sea=at_sea))["defender"]
        spec["defender"] = with_owners(rng, spec["defender"]) if rng.random() < 0.2 else spec["defender"]
        spec["attacker"] = {key: value for key, value in spec["attacker"].items() if key not in ("cargo", "overland")}
        spec["attacker"] |= {"spare_carriers": rng.random() < 0.3, "save_transports": rng.random() < 0.2}
        try:
            setup = scenario_from(spec).subject.first
        except ValueError:  # the two came out on different ground
            continue
        pool, defender = setup.armies
        question = Question(
            PlanKind.ATTACK, setup.rules, pool, (defender,), hold=0 if setup.at_sea else forces_seen % 3
        )
        bulk, engine = (Attacks(question, Effort()) for _ in range(2))
        most = bulk.most
        if not bulk.suits_bulk or size((bulk.types.none, most)) > 300:
            continue
        ((_, forces),) = battles.chunks(most)
        points = [battles.force_at(forces, row) for row in range(len(forces[0]))]
        trials = map(engine.judgement, points)
        assert battles.Exhaustive(bulk, sum(most)).losses(forces).tolist() == [
            t.loss if t.chance else battles.FAILED for t in trials
        ], spec
        forces_seen, in_bulk = forces_seen + len(points), in_bulk + len(points) - len(bulk.judged)
        if not setup.armies[0].orders.may_break_off:
            for force, trade in zip(
                points, battles.Exhaustive(bulk, sum(most), strafes=True).best_trades(forces).tolist(), strict=True
            ):
                trades = engine.judge.strafes(engine.operation(force), ()) if engine.can_attack(force) else []
                assert trade in (battles.FAILED, max((each for _, each in trades), default=-battles.FAILED)), (
                    spec,
                    force,
                )
    assert in_bulk > 0.7 * forces_seen


@pytest.mark.parametrize("most", [(3, 2, 4), (70, 1), (0, 5)])
def test_the_chunks_hold_every_force_once(most, monkeypatch):
    monkeypatch.setattr(battles, "_CHUNK", 20)
    listed = [battles.force_at(forces, row) for _, forces in battles.chunks(most) for row in range(len(forces[0]))]
    assert len(set(listed)) == len(listed) == size(((0,) * len(most), most))
