"""A battle or an invasion, fought round by round."""

from pathlib import Path

from luckless.errors import BadInput
from luckless.files.merging import Spec
from luckless.files.scenarios.battles import ScenarioReader
from luckless.hints import hint
from luckless.kinds.kind import Origin, ScenarioKind
from luckless.play.dice import Tape
from luckless.play.fight import Fight, fight, tactics_for, with_its_net
from luckless.play.scramble import decided
from luckless.progress import Watch
from luckless.report.json.fight import Data, battle_data
from luckless.report.page import Page
from luckless.rules.forces.army import Army, tech_in_words, united
from luckless.rules.operation.invasion import FLEETS
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import Aim
from luckless.scenario import Scenario


class BattleKind(ScenarioKind[Operation, Fight]):
    settings = ("edition", "luck")

    def build(self, spec: Spec, origin: Origin) -> Scenario:
        spec, notices = up_to_date(spec, origin.folder)
        operation = ScenarioReader(spec, origin.folder).battle()
        return self._scenario(spec, operation, *notices, *idle_parts(operation))

    def resolve(self, scenario: Scenario, subject: Operation, watch: Watch) -> Fight:
        return fight_out(scenario, tape_for(scenario), watch)

    def data(self, subject: Operation, result: Fight) -> Data:
        return battle_data(result)

    def page(self, scenario: Scenario, result: Fight, explain: bool, details: bool) -> Page:
        from luckless.remarks import remark_on
        from luckless.report.pages.battle import fight_page

        return fight_page(scenario, result, remark_on(result), explain)

    def in_brief(self, result: Fight, data: Data) -> str:
        brief = result.result.outcome.replace("_", " ") + (", captured" if result.result.captured else "")
        return brief if result.proven else f"{brief} (unproven)"


def fight_out(scenario: Scenario, tape: Tape, watch: Watch) -> Fight:
    """Fight a scenario's operation, with its stored answers first."""
    operation = scenario.subject
    assert isinstance(operation, Operation)
    operation = decided(operation, watch)
    done = with_its_net(fight(operation, tape, scenario.answers, tactics_for(operation, watch)))
    if spare := len(tape.hits_to_come):
        raise BadInput(f"the fight is over after {len(scenario.hits) - spare} of these. Remove the rest.", "hits")
    return done._replace(proven=False) if scenario.unproven else done


def tape_for(scenario: Scenario) -> Tape:
    return Tape(scenario.seed, scenario.dice, scenario.unfinished, scenario.hits)


def up_to_date(spec: Spec, folder: Path) -> tuple[Spec, tuple[str, ...]]:
    """Return a battle in today's format, and what its reader should be told."""
    if spec.get("format") != 1 or not spec.keys().isdisjoint(FLEETS):
        return spec, ()
    from luckless.files.scenarios.format_1 import upgraded

    reader = ScenarioReader(spec, folder)
    return upgraded(spec, reader.rules, *reader.sides())


def idle_parts(operation: Operation, *later: Army) -> list[str]:
    """Return a notice for each thing that was typed but plays no part: an ally's attackers, or a technology."""
    edition, armies = operation.rules.edition, (*operation.armies.values(), *later)
    left_out = (edition.spell(army.onlookers) for army in armies if army.onlookers)
    notices = [f"An ally's units do not join an attack. Left out: {units}." for units in left_out]
    idle = [name for name in united(*(army.all_tech for army in armies)) if not edition.technology[name]]
    if operation.aim == Aim.TRADE and not (operation.has_yet_to_scramble or any(map(_chooses, armies))):
        fix = hint(" Add {}.", "best_play")
        notices.append(f"The aim has no bearing where both sides keep to their standing orders.{fix}")
    return notices + ([f"This technology has no bearing on a battle: {tech_in_words(idle)}."] if idle else [])


def _chooses(army: Army) -> bool:
    return army.orders.best_play or army.orders.break_off_best


KINDS = (BattleKind("battle", serves=("odds", "plan_losses")),)
