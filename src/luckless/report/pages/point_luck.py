"""The report of a Point Luck attack."""

from luckless.odds.point_luck import CardOdds, card_odds
from luckless.play.fight import CardFight, card_under_other_ruling
from luckless.report.commands import rule_flag
from luckless.report.page import GAP, Grid, Line, Page
from luckless.report.words import counted, seed_line, title
from luckless.rules.point_luck.card import MOST_DICE, ROWS, Attack, Placement, spelt
from luckless.rules.point_luck.game import Struck
from luckless.scenario import Scenario

ATTACKS = {
    "battleship": "battleship fire",
    "bombers": "bombers",
    "fighters_vs_bombers": "fighters against bombers",
    "interception": "interception, in the bombers' own turn",
    "fighter_vs_unarmed": "a fighter against an unarmed unit",
    "battalions": "battalions",
    "armed_fighters": "fighters against armed fighters",
}


def opening(scenario: Scenario | None, attack: Attack) -> Page:
    page = title(scenario, f"Point Luck: {ATTACKS[attack.attack]}")
    if not attack.card_used:
        return [*page, Line("The card is not used for this attack, so nothing is rolled. Use the base game's rules.")]
    force = counted(attack.units, "battle unit" if attack.attack == "battleship" else "squadron")
    force += f" - {counted(attack.moves, 'move')}" if attack.moves else ""
    force += f" = {counted(attack.attacks, 'attack')}"
    if attack.attacks > MOST_DICE:
        force += f": {MOST_DICE} dice, then {counted(attack.attacks - MOST_DICE, 'automatic hit')}"
    target = f"{counted(attack.target, 'battle unit')}, on row {attack.row} of the card"
    return [*page, Line(force, lead="Attacker  "), Line(target, lead="Defender  ")]


def row(attack: Attack, placement: Placement | None = None) -> Grid:
    sections = [f"die {section[0]}-{section[-1]}" for section in ROWS[attack.row]]
    units = [counted(count, "unit") if count else "empty" for count in placement or ()] or ["?"] * len(sections)
    return Grid(sections, [units], "c" * len(sections), boxed=True)


def _in(ways: int, odds: CardOdds) -> str:
    return f"{ways} in {odds.out_of}"


def offer(attack: Attack, placement: Placement) -> str:
    odds = card_odds(attack, placement, attack.attacks)
    all_lost = f"{_in(odds.ways[-1], odds)} ({odds.chances[-1]:.1%})"
    return f"all lost {all_lost}, none lost {_in(odds.ways[0], odds)}, mean loss {odds.mean:.2f}"


def placed(attack: Attack, placement: Placement) -> Page:
    odds = card_odds(attack, placement, attack.planned)
    chances = "; ".join(f"{lost} lost, {_in(ways, odds)}" for lost, ways in enumerate(odds.ways) if ways)
    return [row(attack, placement), Line(chances, lead="Odds      ")]


def struck(event: Struck) -> Line:
    effect = f"{event.destroyed} destroyed" if event.destroyed else "a miss"
    how = "automatic hit" if event.face is None else f"rolled {event.face}"
    return Line(f"{how}: {effect}, {event.remaining} left", lead=f"Attack {event.number}".ljust(10))


def closing(fight: CardFight) -> Page:
    state = fight.result
    text = f"{counted(state.destroyed, 'battle unit')} destroyed, {state.remaining} left."
    page: Page = [Line(text if state.remaining else f"{text} The target is gone.", "bold")]
    if state.attacks_left:
        page.append(Line(f"The attacker keeps {counted(state.attacks_left, 'action')}."))
    if state.destroyed and state.victory_points != 0:
        unsure = ", if the target is a ship" if state.victory_points is None else ""
        page.append(Line(f"The attacker scores {counted(state.points_if_a_ship, 'victory point')}{unsure}."))
    if max(state.placement or (0,)) > 1:
        page.append(Line(f"House rule that bore on this: hit {state.attack.house_rules.hit}.", "dim"))
    if other := card_under_other_ruling(fight):
        flag = rule_flag(other.attack.house_rules, "hit")
        page.append(Line(f"With {flag} the same dice would destroy {other.destroyed}.", "yellow"))
    if state.rolls and fight.seed is None:
        page.append(Line(f"--dice {spelt(state.rolls)} plays the same dice again."))
    return page + seed_line(fight.seed)


def card_page(scenario: Scenario | None, fight: CardFight) -> Page:
    state = fight.result
    page = opening(scenario, state.attack)
    if state.placement is None:
        return page
    shown = fight.events[:20]
    rest: Page = [Line(f"... and {len(fight.events) - 20:,} more automatic hits")] if fight.events[20:] else []
    return [*page, *placed(state.attack, state.placement), *map(struck, shown), *rest, GAP, *closing(fight)]
