"""The card: who uses it, its rows, and what a die destroys."""

from collections.abc import Mapping
from typing import NamedTuple

from luckless.errors import BadInput
from luckless.rules.house_rules import HouseRules

CARD_ATTACKS = ("battleship", "bombers", "fighters_vs_bombers", "interception", "fighter_vs_unarmed")
BASE_GAME_ATTACKS = ("battalions", "armed_fighters")
AT_BOMBERS, AT_A_FIGHTER = ("fighters_vs_bombers", "interception"), ("fighter_vs_unarmed",)
AT_AIRCRAFT = (*AT_BOMBERS, *AT_A_FIGHTER)
MOST_DICE = 3
MOST_BATTLE_UNITS = 3  # of a battleship
MOST_TO_PLACE = 500  # every placement is weighed, and their number grows with the square

ROWS = {1: (range(1, 5), range(3, 7)), 2: (range(1, 4), range(4, 7)), 3: (range(1, 3), range(3, 5), range(5, 7))}

COLUMNS = range(1, 7)

Placement = tuple[int, ...]


class Attack(NamedTuple):
    attack: str
    units: int
    target: int
    moves: int = 0
    placement: Placement | None = None
    stop_after: int | None = None
    ship: bool | None = None  # whether the target is one, if known
    house_rules: HouseRules = HouseRules()

    @property
    def card_used(self) -> bool:
        return self.attack in CARD_ATTACKS

    @property
    def attacks(self) -> int:
        return self.units - self.moves

    @property
    def planned(self) -> int:
        return self.attacks if self.stop_after is None else min(self.attacks, self.stop_after)

    @property
    def row(self) -> int:
        return min(self.target, 3)


def at_the_same_target(attack: str) -> tuple[str, ...]:
    """The attacks that can be made on whatever this one was made on."""
    at_the_surface = tuple(kind for kind in CARD_ATTACKS if kind not in AT_AIRCRAFT)
    return next(kinds for kinds in (AT_BOMBERS, AT_A_FIGHTER, at_the_surface) if attack in kinds)


def checked_attack(attack: Attack) -> Attack:
    if attack.attack == "battleship":
        if attack.units > MOST_BATTLE_UNITS:
            raise BadInput(f"a battleship has 1 to 3 battle units, not {attack.units}. Use 1, 2 or 3.", "units")
        if attack.moves > attack.units:
            why = f"each move uses a battle unit's action, so there are at most {attack.units}. Use fewer."
            raise BadInput(why, "moves")
    elif attack.moves:
        raise BadInput("only a battleship's moves cost it attacks. Remove them.", "moves")
    if attack.attack in AT_BOMBERS and attack.ship:
        raise BadInput("the target of this attack is bombers, not a ship. Remove this.", "ship")
    if attack.attack in AT_AIRCRAFT:
        attack = attack._replace(ship=False)
    if attack.card_used and attack.placement is not None:
        check_placement(attack, attack.placement)
    elif attack.card_used and attack.target > MOST_TO_PLACE:
        why = f"a placement is chosen for at most {MOST_TO_PLACE} battle units. Give the placement."
        raise BadInput(why, "target")
    return attack


def check_placement(attack: Attack, placement: Placement) -> None:
    sections = len(ROWS[attack.row])
    share, spare = divmod(attack.target, sections)
    example = spelt(tuple(share + (i < spare) for i in range(sections)))
    if len(placement) != sections:
        why = f"row {attack.row} has {sections} sections. Give a number for each, as in {example}."
        raise BadInput(why, "placement")
    if sum(placement) != attack.target or min(placement) < 0:
        why = f"{spelt(placement)} does not add up to the target's {attack.target}. Try {example}."
        raise BadInput(why, "placement")


def columns_of(row: int) -> list[range]:
    """Return the card's columns that each section of a row covers."""
    width = len(COLUMNS) // len(ROWS[row])
    return [COLUMNS[start : start + width] for start in range(0, len(COLUMNS), width)]


def placed_on(row: int, units: Mapping[int, int]) -> Placement:
    """Return the placement that has so many units on each of these columns."""
    if stray := [column for column in units if column not in COLUMNS]:
        raise BadInput(f"the card has no column {stray[0]}. Use 1 to 6.")
    return tuple(sum(units.get(column, 0) for column in section) for section in columns_of(row))


def spelt(placement: Placement) -> str:
    return ",".join(map(str, placement))


def sections_hit(row: int, roll: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sum(face in section for face in roll) for section in ROWS[row])


def units_left(attack: Attack, placement: Placement, hits: tuple[int, ...]) -> list[int]:
    """The units left in each section after so many hits on it."""
    if attack.house_rules.hit == "one":
        return [units - hit if units > hit else 0 for units, hit in zip(placement, hits, strict=True)]
    return [0 if hit else units for units, hit in zip(placement, hits, strict=True)]
