"""Resolving a scenario of any kind, and checking what it expected."""

from typing import TYPE_CHECKING, Any, NamedTuple

from luckless.play.dice import Tape
from luckless.play.fight import CardFight, Fight, card_session, fight, tactics_for
from luckless.progress import UNWATCHED, Watch
from luckless.report.json.fight import battle_data, card_data, head, raid_data
from luckless.rules.editions.edition import DEFAULT_EDITION, built_in
from luckless.rules.operation.operation import Operation
from luckless.scenario import Campaign, Question, Scenario

if TYPE_CHECKING:
    from luckless.forecast import Forecast
    from luckless.hindsight import Hindsight
    from luckless.odds.raid import RaidOdds
    from luckless.plan.result import Plan

    Done = Fight | CardFight | list[Forecast] | list[RaidOdds] | Plan


class Resolved(NamedTuple):
    scenario: Scenario
    done: "Done"
    data: dict[str, Any]  # the JSON result
    past: "Hindsight | None" = None  # if it was really fought


def resolved(scenario: Scenario, watch: Watch = UNWATCHED) -> Resolved:
    subject, watch = scenario.subject, watch.for_at_most(scenario.time_limit)
    if isinstance(subject, Operation):
        return fought(scenario, Tape(scenario.seed, scenario.dice, open_ended=scenario.unfinished), watch)
    if isinstance(subject, Question):
        from luckless.plan.planner import answer

        return described(scenario, answer(subject, watch))
    if isinstance(subject, Campaign):
        from luckless.forecast import forecasts, raid_forecasts

        solved = raid_forecasts(subject) if scenario.kind == "raid_odds" else forecasts(subject, scenario.seed, watch)
        return described(scenario, solved, watch)
    return described(scenario, card_session(subject, Tape(scenario.seed, scenario.dice)).finish())


def fought(scenario: Scenario, tape: Tape, watch: Watch) -> Resolved:
    operation = scenario.subject
    assert isinstance(operation, Operation)
    return described(scenario, fight(operation, tape, scenario.answers, tactics_for(operation, watch)))


def described(scenario: Scenario, done: "Done", watch: Watch = UNWATCHED) -> Resolved:
    result, past = head(scenario.kind, scenario.name), None
    if isinstance(done, Fight):
        edition = done.result.setup.edition
        result |= raid_data(done) if scenario.kind == "raid" else battle_data(done)
    elif isinstance(done, CardFight):
        edition = built_in(DEFAULT_EDITION)
        result |= card_data(done)
    elif isinstance(done, list):
        from luckless.hindsight import looking_back
        from luckless.report.json.odds import logged_data, odds_data

        edition = done[0].setup.edition
        assert isinstance(scenario.subject, Campaign)
        result |= odds_data(scenario.subject, done)
        if scenario.logged:
            past = looking_back(scenario.logged, scenario.subject, done, watch)
            result["logged"] = logged_data(past)
    else:
        from luckless.report.json.plan import plan_data

        assert isinstance(scenario.subject, Question)
        edition = scenario.subject.rules.edition
        result |= plan_data(done) | {"edition": edition.name, "luck": scenario.subject.rules.luck}
    if scenario.from_settings:
        result["from_settings"] = list(scenario.from_settings)
    if scenario.notices:
        result["notices"] = list(scenario.notices)
    if scenario.unfinished:
        result["unfinished"] = True
    if scenario.expect is not None:
        from luckless.pipeline.expect import mismatches

        found = mismatches(scenario.expect, result, scenario.tolerance, edition)
        result["mismatches"] = [mismatch._asdict() for mismatch in found]
    return Resolved(scenario, done, result, past)
