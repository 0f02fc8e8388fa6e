"""Starting a battle, an invasion, a raid or a flight."""

from collections.abc import Iterator
from functools import partial

from luckless.cli.table.menu.last_fight import LastFight
from luckless.cli.table.menu.places import ask_attack
from luckless.cli.table.menu.table import Table
from luckless.cli.table.prompter import MenuStep
from luckless.errors import BadInput
from luckless.files.armies.forms import side_of
from luckless.files.merging import SIDES, Spec
from luckless.files.values import whole_between
from luckless.game.names import power_title
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import MOST_IPC, Army
from luckless.rules.forces.stacking import embarked
from luckless.rules.forces.who_fights import kinds_of
from luckless.rules.operation.invasion import FLEETS, set_up_invasion
from luckless.rules.operation.operation import Armies
from luckless.rules.orders import MOST_FLOWN_OVER

_INVASION = {
    "fleet": ("Your fleet:", "", "Such as 2 trn (4 inf), 1 bb"),
    "enemy_fleet": ("The enemy's fleet:", "none", ""),
    "defender": ("Who defends ashore?", "", ""),
    "attacker": ("Who walks or flies in?", "none", ""),
}


def spec_of(edition: Edition, armies: Armies) -> Spec:
    return {key: side_of(edition, army) for key, army in armies.items()}


def ask_invasion(table: Table, **known: Army) -> Armies:
    """Ask for those armies of an invasion that are not `known`. Each is checked with those before it."""
    rules, armies = table.rules, dict.fromkeys(SIDES, Army()) | known

    def checked(key: str, role: str, army: Army) -> Army:
        table.check_owners(army)
        army = embarked(rules.edition, army, role) if key in FLEETS else army
        set_up_invasion(rules, **armies | {key: army})
        return army

    for key, (message, usual, hint) in _INVASION.items():
        if key not in known:
            role = "attacker" if key in ("fleet", "attacker") else "defender"
            text = table.armies.ask(role, partial(checked, key, role), message, hint=hint, usual=usual)
            armies[key] = checked(key, role, table.armies.read(text, role))
    return armies


class NewFights:
    def __init__(self, table: Table, last: LastFight) -> None:
        self.table, self.last, self.prompter = table, last, table.prompter
        self.planned: list[Spec] = []  # the battles of the last plan that are still to be fought

    def steps(self, is_time: bool, is_opening: bool) -> Iterator[MenuStep]:
        """Yield the ways to start a fight. It `is_time` for one if nothing else in the turn comes first."""
        enemies, then = self.table.enemies(self.table.mover)[:9], self.last.then
        if self.planned:
            yield MenuStep("f", "Fight this plan", then(self._plan), True)
        if self.table.has_a_board:
            yield MenuStep(
                "@", "Attack a place", then(lambda: self._begin(ask_attack(self.table))), is_time and not self.planned
            )
        for number, enemy in enumerate(enemies, 1):
            label, start = ("This against", self._plan) if self.planned else ("Attack", self._battle)
            yield MenuStep(str(number), f"{label} {power_title(enemy)}", then(start, enemy), is_time)
        label = "Next battle" if self.last.fought else "Battle"
        yield MenuStep("b", label, then(self._battle), is_time and not enemies)
        yield MenuStep("g", "Guided battle", then(partial(self._battle, guided=True)), is_opening)
        yield MenuStep("i", "Invasion", then(self._invasion), is_opening)
        yield MenuStep("r", "Raid", then(self._raid), is_opening or bool(is_time and enemies and not self.planned))
        if self.table.edition.switches.aa_fires_at_flights:
            yield MenuStep("j", "Fly over AA", then(self._flight))

    def _begin(self, spec: Spec, defender: str = "", guided: bool = False) -> None:
        self.last.resolve(spec, ("", defender), guided)
        self.planned = []

    def _plan(self, defender: str = "") -> None:
        self.last.resolve(self.planned[0], ("", defender))
        del self.planned[0]

    def _battle(self, defender: str = "", guided: bool = False) -> None:
        spec = self.table.armies.ask_battle(self.table.check_owners, (self.table.mover, defender))
        self._begin(spec, defender, guided)

    def _invasion(self) -> None:
        self._begin(spec_of(self.table.edition, ask_invasion(self.table)))

    def _raid(self, bombers: str = "", flown_over: int = 0) -> None:
        spec: Spec = {"bombers": bombers or self.table.armies.ask_raiders(), "fly_over": flown_over}
        spec["aa"] = self.prompter.yes("Does an AA gun fire?")
        value = None
        if self.table.edition.switches.raid_cap != "none":
            value = self.prompter.ask_count("The territory's income:", MOST_IPC, "no limit to the damage")
        self._begin(spec if value is None else spec | {"territory_value": value})

    def _flight(self) -> None:
        edition = self.table.edition

        def check(army: Army) -> None:
            self.table.checking("attacker", Army())(army)
            if "air" not in kinds_of(edition, army.units):
                raise BadInput("only aircraft fly over guns. Add some, as in '2 ftr'.")

        text = self.table.armies.ask("attacker", check, hint="The aircraft, and any units that fight with them")
        army = self.table.armies.read(text)
        guns = self.prompter.ask_value("AA guns on the way:", whole_between(1, MOST_FLOWN_OVER))
        goals = {"battle": "Battle"}
        goals |= {"raid": "Raid"} if all(edition.units[name].raids for name in army.units) else {}
        goals |= {"home": "Home: nothing more"} if kinds_of(edition, army.units) == {"air"} else {}
        goal = self.prompter.pick("What are they flying to?", goals) if len(goals) > 1 else "battle"
        if goal == "raid":
            self._raid(text, guns)
            return
        spec: Spec = {"attacker": {"units": text, "fly_over": guns}}
        if goal == "battle":
            spec["defender"] = self.table.armies.ask("defender", self.table.checking("defender", army))
        self._begin(spec)
