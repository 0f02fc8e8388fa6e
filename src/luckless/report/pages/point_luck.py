"""The report of a Point Luck attack."""

from collections.abc import Sequence

from luckless.game.score import NOBODY, SIDES, Score
from luckless.play.fight import CardFight
from luckless.remarks import CardRemarks
from luckless.report.page import GAP, Grid, Header, Line, Page, Span, Words, bar, spans, styled
from luckless.report.words import counted, hint_line, ruling_line, seed_line, side_line, title
from luckless.rules.house_rules import HouseRules
from luckless.rules.point_luck.card import MOST_DICE, ROWS, Attack, Placement, columns_of, spelt
from luckless.rules.point_luck.game import CardState, Struck
from luckless.rules.point_luck.placement import placements
from luckless.scenario import Scenario
from luckless.solver.card import CardOdds, card_odds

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
_BAR = 16  # columns, for a certainty


def _opening(scenario: Scenario | None, attack: Attack, scorer: str) -> Page:
    page = title(scenario, f"Point Luck: {ATTACKS[attack.attack]}")
    if not attack.card_used:
        return [*page, Line("The card is not used for this attack, so nothing is rolled. Use the base game's rules.")]
    force = counted(attack.units, "battle unit" if attack.attack == "battleship" else "squadron")
    force += f" - {counted(attack.moves, 'move')}" if attack.moves else ""
    force += f" = {counted(attack.attacks, 'attack')}"
    if attack.attacks > MOST_DICE:
        force += f": {MOST_DICE} dice, then {counted(attack.attacks - MOST_DICE, 'automatic hit')}"
    target = f"{counted(attack.target, 'battle unit')}, on row {attack.row} of the card"
    force = f"{SCORERS[scorer]}: {force}" if scorer in SIDES else force
    return [*page, side_line("Attacker", force, "attacker"), side_line("Defender", target, "defender")]


def _card(state: CardState) -> Grid:
    """Draw the target's row of the card: what stands in each section, and the dice that landed there."""
    columns: list[list[Words]] = []
    for number, section in enumerate(ROWS[state.attack.row]):
        placed, left = (state.placement[number], state.left[number]) if state.placement else (0, 0)
        units = styled(counted(left, "unit"), "bold defender") if left else "" if placed else "empty"
        lost = styled(f"{placed - left} lost", "loss") if placed > left else ""
        landed = (Span(f"[{face}]", "bold reverse attacker") for face in state.rolls if face in section)
        dice = [span for die in landed for span in (Span(" "), die)]
        style = f"section_{number + 1}"
        heading = styled("   ".join(map(str, columns_of(state.attack.row)[number])), f"bold reverse {style}")
        hit_by = styled(f"dies on {section[0]}-{section[-1]}", style)
        columns.append([heading, hit_by, [*spans(units), Span(", " if units and lost else ""), *spans(lost)], dice[1:]])
    headings, *rows = zip(*columns, strict=True)
    return Grid(headings, rows[: 3 if state.rolls else 2 if state.placement else 1], "c" * len(columns), boxed=True)


def by_columns(row: int, placement: Placement) -> str:
    """Spell a placement as players say it: 1 3 5, or 4 on 1, 2 on 3."""
    used = [(units, columns[0]) for units, columns in zip(placement, columns_of(row), strict=True) if units]
    if sum(placement) <= len(ROWS[3]):
        return " ".join(str(column) for units, column in used for _ in range(units))
    return ", ".join(f"{units} on {column}" for units, column in used)


def odds_page(odds: CardOdds) -> Page:
    """Draw the chance of each number of losses."""
    page: Page = []
    digits = len(str(len(odds.ways) - 1))
    for lost, ways in ((lost, ways) for lost, ways in enumerate(odds.ways) if ways):
        chance = ways / odds.out_of
        length = max(1, round(_BAR * chance))
        words = [Span(f"{lost:>{digits}} lost {chance:>6.1%} "), bar(length, "attacker" if lost else "defender")]
        exactly = Span(
            f"{' ' * (_BAR - length)} {ways:>{len(str(odds.out_of))}} in {odds.out_of}" if odds.out_of > 1 else "",
            "dim",
        )
        page.append(Line([*words, exactly], lead="".ljust(10) if page else "Odds".ljust(10)))
    return page


def placement_page(attack: Attack, placement: Placement) -> Page:
    """Return the odds of a placement, and how it compares with the one that is likeliest to leave a survivor."""
    odds, best = card_odds(attack, placement, attack.attacks), placements(attack)[0]
    own, most = (1 - each.chances[-1] for each in (odds, card_odds(attack, best, attack.attacks)))
    used = ((units, faces) for units, faces in zip(placement, ROWS[attack.row], strict=True) if units)
    where = ", ".join(f"{units} {'dies' if units == 1 else 'die'} on {faces[0]}-{faces[-1]}" for units, faces in used)
    better = f"{by_columns(attack.row, best)} leaves one {most:.1%} of the time."
    verdict = "No placement does better." if own >= most else better
    return [Line(f"{where}."), *odds_page(odds), Line(f"A survivor: {own:.1%}. {verdict}", "bold")]


def _struck(event: Struck) -> Line:
    effect = Span(f"{event.destroyed} destroyed", "loss") if event.destroyed else Span("a miss")
    how = "automatic hit" if event.face is None else f"rolled {event.face}"
    return Line([Span(f"{how}: "), effect, Span(f", {event.remaining} left")], lead=f"Attack {event.number}".ljust(10))


def so_far(
    scenario: Scenario | None, state: CardState, events: Sequence[Struck], odds: CardOdds | None, scorer: str = ""
) -> Page:
    page = _opening(scenario, state.attack, scorer)
    if not state.attack.card_used:
        return page
    page += [_card(state), *(odds_page(odds) if odds else [])]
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
        spare = state.attack.attacks - state.used if other.remaining and not state.remaining else 0
        would = f"the same dice would destroy {other.destroyed}" + f", with {counted(spare, 'attack')} to come" * bool(
            spare
        )
        page.append(ruling_line(state.attack.house_rules, "hit", would))
    if state.rolls and fight.seed is None:
        page += hint_line("{} plays the same dice again.", "dice", spelt(state.rolls))
    return page + seed_line(fight.seed)


def card_page(scenario: Scenario | None, fight: CardFight, remarks: CardRemarks, scorer: str = "") -> Page:
    page = so_far(scenario, fight.result, fight.events, remarks.odds, scorer)
    return [*page, GAP, *_closing(fight, remarks.other_ruling, scorer)] if fight.result.placement else page


def points_in_words(score: Score) -> str:
    return ", ".join(f"{SCORERS[side]} {score.points[side]}" for side in SIDES)


def score_header(score: Score, rules: HouseRules) -> Header:
    points = [
        Span("Japan", "bold power_japan"),
        Span(f" {score.points['japan']}, Allies {score.points['allies']}", "bold"),
    ]
    return Header([Span("Point Luck   ", "bold"), *points], rules.in_words("hit"))
