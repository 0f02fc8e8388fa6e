"""Giving the armies of odds and plans their powers' cash. Nothing is recorded, and a power may stay unknown."""

from collections.abc import Sequence
from itertools import zip_longest

from luckless.game.parties import InGame, Parties, check_edition, holder_of
from luckless.rules.battle.settlement import most_billed
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import treasuries
from luckless.rules.operation.invasion import Fleets
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER
from luckless.scenario import Campaign, PlanKind, Question, Scenario, Site


def funded(game: InGame, scenario: Scenario) -> Scenario:
    """Return the scenario with the ledger's treasuries. A fight gets them when it is booked, and is left as it is."""
    subject = scenario.subject
    if isinstance(subject, Campaign):
        check_edition(game.ledger, scenario.edition)
        armies = _armies(_parties(game, scenario.site), subject.operations[0])
        asked = subject.operations
        if len(asked) > 1 and asked[0].rules.luck == "none" and any(army.all_tech for army in armies.values()):
            asked = asked[:0:-1]  # dice first, and no luckless
        operations = (_operation(_parties(game, scenario.site), each) for each in asked)
        return scenario._replace(subject=subject._replace(operations=tuple(operations)))
    if isinstance(subject, Question):
        check_edition(game.ledger, scenario.edition)
        return scenario._replace(subject=_question(game, subject, scenario.sites))
    return scenario


def _parties(game: InGame, site: Site | None) -> Parties:
    holding = game.ledger.territories().at(site.place) if site else None
    return Parties(game.ledger, game.named, holder_of(game.ledger, holding, game.named))


def _fund(parties: Parties, role: int, armies: Sequence[Army]) -> list[Army]:
    """Return a side's armies with their cash, unless that was typed."""
    with_cash = parties.fund(role, list(armies), needs_a_leader=False)
    return [parties.equipped(role, army) for army in armies] if any(map(treasuries, armies)) else with_cash


def _operation(parties: Parties, operation: Operation) -> Operation:
    return operation.with_armies(**_armies(parties, operation))


def _armies(parties: Parties, operation: Operation) -> dict[str, Army]:
    sides = (operation.side(role) for role in (ATTACKER, DEFENDER))
    armies = (zip(side, _fund(parties, role, [*side.values()]), strict=True) for role, side in enumerate(sides))
    return {key: army for side in armies for key, army in side}


def _question(game: InGame, question: Question, sites: Sequence[Site | None]) -> Question:
    first = _parties(game, sites[0] if sites else None)
    if question.battle:
        return question._replace(battle=_operation(first, question.battle))

    def fund(parties: Parties, role: int, army: Army, fleets: Fleets | None, battles: int = 1) -> Army:
        """Cash that no bills could use up is left out, since the quickest searches know nothing of it."""
        armies = [fleets[role], army] if fleets else [army]
        with_cash = _fund(parties, role, armies)[-1]
        is_ample = min(treasuries(with_cash).values(), default=0) >= battles * most_billed(
            question.rules.edition, armies
        )
        may_grow = question.kind == PlanKind.DEFENCE and role == DEFENDER
        is_needed = question.rules.luck == "none" and (may_grow or not is_ample)
        return with_cash if is_needed else parties.equipped(role, army)

    if question.kind == PlanKind.DEFENCE:  # unless more is known, the power whose turn it is plans its own
        first.usual = ["", first.usual[DEFENDER] or first.usual[ATTACKER]]
        against = fund(first, ATTACKER, question.against[0], question.fleets)
        return question._replace(against=(against,), have=fund(first, DEFENDER, question.have, question.fleets))
    assert question.pool
    every_fleet = question.fleets_by_target or (question.fleets,)
    targets = zip_longest(question.against, sites, every_fleet)
    defenders = tuple(fund(_parties(game, site), DEFENDER, army, fleets) for army, site, fleets in targets)
    a_fleet = next(filter(None, every_fleet), None)
    return question._replace(pool=fund(first, ATTACKER, question.pool, a_fleet, len(defenders)), against=defenders)
