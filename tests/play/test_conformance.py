"""What must hold in every edition under every kind of luck."""

from collections import Counter
from random import Random

import pytest
from support.random_battles import random_battle

from luckless import resolve
from luckless.files.stores.saved_fight import save_fight
from luckless.pipeline.building import scenario_from
from luckless.play.dice import Tape
from luckless.play.fight import fight_session
from luckless.play.previews import preview_answers
from luckless.remarks import remark_on
from luckless.report.json.fight import battle_data
from luckless.report.pages.battle import fight_page
from luckless.report.pages.choices import question
from luckless.report.render.terminal import render
from luckless.rules.editions.edition import BUILT_IN, built_in
from luckless.rules.protocol import Decision

pytestmark = [pytest.mark.parametrize("edition", BUILT_IN), pytest.mark.parametrize("luck", ["none", "low", "dice"])]


def battles(edition, luck, count):
    rng = Random(f"{edition} {luck}")
    return [random_battle(rng, edition, luck) | {"seed": seed} for seed in range(count)]


def assert_conserved(spec, result):
    edition = built_in(spec["edition"])
    at_sea = scenario_from(spec).subject.first.at_sea
    for role in ("attacker", "defender"):
        side, start = result[role], Counter(spec[role]["units"]) + Counter(spec[role].get("cargo", {}))
        for name in list(start):
            unit = edition.units[name]
            if (unit.kind == "gun" and not edition.switches.aa_casualty) or (unit.kind == "sea" and not at_sea):
                del start[name]
        assert sum((Counter(side[key]) for key in ("survivors", "rebuilding", "lost")), Counter()) == start, spec
        assert all(count > 0 for key in ("survivors", "rebuilding", "lost") for count in side[key].values())
        assert side["ipc_lost"] == edition.cost(side["lost"]) + sum(repair["cost"] for repair in side["repairs"])
        assert spec["luck"] == "none" or not side["repairs"]


def played(spec, answer):
    session = fight_session(scenario_from(spec).subject, Tape(spec["seed"]))
    session.finish(lambda decision: answer(session))
    return session


def test_battles_end_conserve_units_and_repeat_with_their_seed(edition, luck):
    for spec in battles(edition, luck, 150):
        result = resolve(spec)
        assert_conserved(spec, result)
        assert resolve(spec) == result


def test_enter_to_everything_is_the_one_line_result(edition, luck):
    for spec in battles(edition, luck, 150):
        by_hand = battle_data(played(spec, lambda session: session.waiting.default).finish())
        one_line = resolve(spec)
        assert by_hand == {key: one_line[key] for key in by_hand}, spec


def test_any_legal_answers_conserve_units_and_never_spread_damage(edition, luck):
    rng = Random(3)

    def answer(session):
        assert len(session.waiting.legal) > 1 + (session.waiting.topic == "casualty")  # only real decisions
        return rng.choice(session.waiting.legal)

    for spec in battles(edition, luck, 120):
        session = played(spec, answer)
        result = battle_data(session.finish())
        assert_conserved(spec, result)
        units = built_in(edition).units
        for side in (played_round[role] for played_round in result["rounds"] for role in ("attacker", "defender")):
            damaged = [units[name] for name in side["carryover"] if units[name].hits == 1]
            groups = [
                (unit.kind == "air", unit.submarine and edition not in ("classic", "revised")) for unit in damaged
            ]
            assert len(set(groups)) == len(groups) and (session.state.setup.at_sea or len(groups) < 2), spec


def test_a_saved_fight_replays_and_its_report_fits_80_columns(edition, luck, luckless, folder):
    rng = Random(4)

    def answer(session):
        offers = question(session.state, session.waiting, preview_answers(session, session.waiting)).offers
        assert [offer.key for offer in offers] == session.waiting.legal
        return rng.choice(session.waiting.legal)

    for spec in battles(edition, luck, 12):
        session = played(spec, answer)
        save_fight(
            folder / "fight.yaml", scenario_from(spec), session.answers, session.tape.as_keys(), session.tape.seed_used
        )
        expected, replayed = battle_data(session.finish()), luckless("run", "fight.yaml", "--json").result
        assert {key: replayed[key] for key in expected} == expected
        page = fight_page(None, done := session.finish(), remark_on(done), explain=True)
        assert max(map(len, render(page).splitlines())) <= 80


def test_undo_goes_back_to_the_start_and_gives_no_fresh_roll(edition, luck):
    rng = Random(5)
    for spec in battles(edition, luck, 25):
        session = played(spec, lambda session: rng.choice(session.waiting.legal))
        first, answers, faces = battle_data(session.finish()), list(session.answers), list(session.tape.faces)
        for _ in answers:
            session.undo()
            assert isinstance(session.waiting, Decision)
        assert session.undo() is None
        session.answers_to_come += answers
        assert (battle_data(session.finish()), session.tape.faces) == (first, faces)
