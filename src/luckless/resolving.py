"""Resolving a scenario of any kind, and checking what it expected."""

from typing import TYPE_CHECKING, Any, NamedTuple

from luckless.play.dice import Tape
from luckless.play.fight import CardFight, Fight, card_session, fight
from luckless.progress import Progress, unheard
from luckless.report.json.fight import battle_data, card_data, head, raid_data
from luckless.rules.editions.edition import DEFAULT_EDITION, built_in
from luckless.rules.forces.setup import Setup
from luckless.scenario import Campaign, Scenario

if TYPE_CHECKING:
    from luckless.odds.campaign import Forecast


class Resolved(NamedTuple):
    scenario: Scenario
    done: "Fight | CardFight | list[Forecast]"
    data: dict[str, Any]  # the JSON result


def resolved(scenario: Scenario, progress: Progress = unheard) -> Resolved:
    subject = scenario.subject
    if isinstance(subject, Setup):
        tape = Tape(scenario.seed, scenario.dice, open_ended=scenario.unfinished)
        return described(scenario, fight(subject, tape, scenario.answers))
    if isinstance(subject, Campaign):
        from luckless.odds.campaign import forecasts

        return described(scenario, forecasts(subject, scenario.seed, progress))
    return described(scenario, card_session(subject, Tape(scenario.seed, scenario.dice)).finish())


def described(scenario: Scenario, done: "Fight | CardFight | list[Forecast]") -> Resolved:
    result = head(scenario.kind, scenario.name)
    if isinstance(done, Fight):
        edition = done.result.setup.edition
        result |= raid_data(done) if done.result.setup.raid else battle_data(done)
    elif isinstance(done, CardFight):
        edition = built_in(DEFAULT_EDITION)
        result |= card_data(done)
    else:
        from luckless.report.json.odds import odds_data

        edition = done[0].setup.edition
        result |= odds_data(done)
    if scenario.from_settings:
        result["from_settings"] = list(scenario.from_settings)
    if scenario.notices:
        result["notices"] = list(scenario.notices)
    if scenario.unfinished:
        result["unfinished"] = True
    if scenario.expect is not None:
        from luckless.files.expect import mismatches

        found = mismatches(scenario.expect, result, scenario.tolerance, edition)
        result["mismatches"] = [mismatch._asdict() for mismatch in found]
    return Resolved(scenario, done, result)
