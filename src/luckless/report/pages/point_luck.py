"""The report of a Point Luck attack."""

from collections.abc import Sequence

from luckless.game.score import NOBODY, SIDES, Score
from luckless.play.fight import CardFight
from luckless.remarks import CardRemarks
from luckless.report.page import GAP, Grid, Line, Page, Span, Words, spans, styled
from luckless.report.words import capital, counted, hint_line, ruling_line, seed_line, side_line, title
from luckless.rules.house_rules import HouseRules
from luckless.rules.point_luck.card import MOST_DICE, ROWS, Attack, spelt
from luckless.rules.point_luck.game import CardState, Struck
from luckless.scenario import Scenario
from luckless.solver.card import CardOdds

ATTACKS = {
    "battleship": "battleship fire",
    "bombers": "bombers",
    "fighters_vs_bombers": "fighters against bombers",
    "interception": "interception, in the bombers' own turn",
    "fighter_vs_unarmed": "fighters against an un-armed fighter",
    "battalions": "battalions",
    "armed_fighters": "fighters against armed fighters",
}
SCORERS = {"japan": "Japan", "allies": "Allies", NOBODY: "Nobody: the target is not a ship"}
_MOST_TOLD = 6  # attacks


def _opening(scenario: Scenario | None, attack: Attack) -> Page:
    page = title(scenario, f"Point Luck: {ATTACKS[attack.attack]}")
    if not attack.card_used:
        return [*page, Line("The card is not used for this attack, so nothing is rolled. Use the base game's rules.")]
    force = counted(attack.units, "battle unit" if attack.attack == "battleship" else "squadron")
    force += f" - {counted(attack.moves, 'move')}" if attack.moves else ""
    force += f" = {counted(attack.attacks, 'attack')}"
    if attack.attacks > MOST_DICE:
        force += f": {MOST_DICE} dice, then {counted(attack.attacks - MOST_DICE, 'automatic hit')}"
    target = f"{counted(attack.target, 'battle unit')}, on row {attack.row} of the card"
    return [*page, side_line("Attacker", force, "attacker"), side_line("Defender", target, "defender")]


def _card(state: CardState) -> Grid:
    """Draw the target's row of the card: what stands in each section, and the dice that landed there."""
    columns: list[list[Words]] = []
    for number, section in enumerate(ROWS[state.attack.row]):
        placed, left = (state.placement[number], state.left[number]) if state.placement else (0, 0)
        if_none = "?" if not state.placement else "" if placed else "empty"
        units = styled(counted(left, "unit"), "bold defender") if left else if_none
        lost = styled(f"{placed - left} lost", "loss") if placed > left else ""
        landed = (Span(f"[{face}]", "bold reverse attacker") for face in state.rolls if face in section)
        dice = [span for die in landed for span in (Span(" "), die)]
        heading = styled(f"die {section[0]}-{section[-1]}", f"bold reverse section_{number + 1}")
        columns.append([heading, [*spans(units), Span(", " if units and lost else ""), *spans(lost)], dice[1:]])
    headings, *rows = zip(*columns, strict=True)
    return Grid(headings, rows if state.placement else rows[:1], "c" * len(columns), boxed=True)


def _in(ways: int, odds: CardOdds) -> str:
    return f"{ways} in {odds.out_of}"


def offer(odds: CardOdds) -> str:
    all_lost = f"{_in(odds.ways[-1], odds)} ({odds.chances[-1]:.1%})"
    return f"all lost {all_lost}, none lost {_in(odds.ways[0], odds)}, mean loss {odds.mean:.2f}"


def _odds(odds: CardOdds) -> Line:
    chances = "; ".join(f"{lost} lost, {_in(ways, odds)}" for lost, ways in enumerate(odds.ways) if ways)
    return Line(chances, lead="Odds      ")


def _struck(event: Struck) -> Line:
    effect = Span(f"{event.destroyed} destroyed", "loss") if event.destroyed else Span("a miss")
    how = "automatic hit" if event.face is None else f"rolled {event.face}"
    return Line([Span(f"{how}: "), effect, Span(f", {event.remaining} left")], lead=f"Attack {event.number}".ljust(10))


def so_far(scenario: Scenario | None, state: CardState, events: Sequence[Struck], odds: CardOdds | None) -> Page:
    page = _opening(scenario, state.attack)
    if not state.attack.card_used:
        return page
    page += [_card(state), *([_odds(odds)] if odds else [])]
    if len(events) <= _MOST_TOLD:
        return [*page, *map(_struck, events)]
    between = Line(f"... {len(events) - MOST_DICE - 1:,} automatic hits", lead=" " * 10)
    return [*page, *map(_struck, events[:MOST_DICE]), between, _struck(events[-1])]


def _closing(fight: CardFight, other: CardState | None, scorer: str) -> Page:
    state = fight.result
    text = f"{counted(state.destroyed, 'battle unit')} destroyed, {state.remaining} left."
    style = f"bold reverse {'attacker' if state.destroyed else 'defender'}"
    page: Page = [Line(text if state.remaining else f"{text} The target is gone.", style)]
    if state.attacks_left:
        page.append(Line(f"The attacker keeps {counted(state.attacks_left, 'action')}."))
    if state.destroyed and state.victory_points != 0 and scorer != NOBODY:
        points = counted(state.points_if_a_ship, "victory point")
        unsure = ", if the target is a ship" if state.victory_points is None else ""
        scored = f"{points} for {SCORERS[scorer]}." if scorer else f"The attacker scores {points}{unsure}."
        page.append(Line(scored, "bill"))
    if other:
        page.append(ruling_line(state.attack.house_rules, "hit", f"the same dice would destroy {other.destroyed}"))
    if state.rolls and fight.seed is None:
        page += hint_line("{} plays the same dice again.", "dice", spelt(state.rolls))
    return page + seed_line(fight.seed)


def card_page(scenario: Scenario | None, fight: CardFight, remarks: CardRemarks, scorer: str = "") -> Page:
    page = so_far(scenario, fight.result, fight.events, remarks.odds)
    return [*page, GAP, *_closing(fight, remarks.other_ruling, scorer)] if fight.result.placement else page


def points_in_words(score: Score) -> str:
    return ", ".join(f"{SCORERS[side]} {score.points[side]}" for side in SIDES)


def score_line(score: Score, rules: HouseRules) -> Line:
    points = points_in_words(score)
    return Line([Span(f"Victory points: {points}.", "bill"), Span(f" {capital(rules.in_words('hit'))}.", "dim")])
