"""Asking for an army: typed with completion, picked from the folder's rosters, or built unit by unit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from luckless.cli.table.prompter import ListPrompt, Prompter, Value
from luckless.errors import BadInput
from luckless.files.armies.forms import ROSTER_ENDINGS, SHEET_ENDINGS
from luckless.files.armies.versus import battle_in
from luckless.files.merging import Spec
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE, whole_between
from luckless.game.names import power_title
from luckless.report.pages.choices import Offer
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.setup import RaidTarget, Rules, set_up
from luckless.rules.house_rules import HouseRules
from luckless.rules.operation.raid import set_up_raid
from luckless.rules.protocol import ROLES

_MOST_ROSTERS = 40
_LARGEST_ROSTER = 20_000  # bytes; anything larger is something else, and not worth the wait
ArmyCheck = Callable[[Army], object]  # raises BadInput for an army that will not do


def any_army(army: Army) -> None:
    """The check that every army passes."""


def against(edition: Edition, role: str, enemy: Army) -> ArmyCheck:
    """Return the check that an army can stand on that side of a battle with this enemy."""
    return lambda army: set_up(edition, *((army, enemy) if role == "attacker" else (enemy, army)))


class ArmyPrompter(NamedTuple):
    prompter: Prompter
    edition: Edition

    def read(self, text: str, role: str = "attacker") -> Army:
        return army_of(self.edition, text, role, HERE)

    def ask(
        self,
        role: str,
        check: ArmyCheck = any_army,
        message: str = "",
        default: str = "",
        hint: str = "",
        usual: str = "",
    ) -> str:
        """Return shorthand, or a roster's path, that passes the `check`. Enter alone gives the `usual`, or a list."""

        def read(typed: str) -> str:
            check(self.read(text := typed.strip() or usual, role))
            return text

        if usual:
            return self.prompter.ask_value(message, read, default, f"Enter: {usual}", self.edition)
        return self._ask_units(role, read, message or f"{role.title()}:", default, hint)

    def ask_battle(self, check: ArmyCheck = any_army, powers: Sequence[str] = ("", "")) -> Spec:
        """Ask for two armies that pass the `check` and can meet. They may be typed at once, as 'A vs B'."""

        def checked(texts: Spec) -> Spec:
            armies = {role: self.read(texts[role], role) for role in ROLES if role in texts}
            for army in armies.values():
                check(army)
            set_up(self.edition, armies["attacker"], armies.get("defender", Army()))
            return texts

        def read(text: str) -> Spec:
            texts = battle_in(text) or {"attacker": text}
            return checked({key: part for key, part in texts.items() if part or key == "attacker"})

        first, second = (
            f"{role.title()} ({power_title(power)}):" if power else f"{role.title()}:"
            for role, power in zip(ROLES, powers, strict=True)
        )
        spec = self._ask_units("attacker", read, first, "", "Such as 3 inf, 2 arm, or both: 3 inf vs 2 inf")
        if "defender" not in spec:
            hint = "Allies: ussr: 4 inf; uk: 2 ftr"
            return self._ask_units("defender", lambda text: checked(spec | {"defender": text}), second, "", hint)
        self.prompter.earlier += [spec[role] for role in ROLES]
        return spec

    def ask_raiders(self) -> int | str:
        """Ask who flies a raid: a number of bombers, or an army."""

        def read(text: str) -> int | str:
            if not any(map(str.isalpha, text)):
                return whole_between(1, MOST_UNITS)(text)
            set_up_raid(Rules(self.edition, HouseRules()), self.read(text), RaidTarget(aa=False))
            return text

        return self.prompter.ask_value("Bombers:", read)

    def _ask_units(self, role: str, read: Callable[[str], Value], message: str, default: str, hint: str) -> Value:
        hint = f"{hint + '. ' if hint else ''}Enter: a list{'. Up: earlier' if self.prompter.earlier else ''}"

        def checked(text: str) -> str:
            if text.strip():
                read(text.strip())
            return text.strip()

        while not (text := self.prompter.ask_value(message, checked, default, hint, self.edition)):
            if default := self._from_a_list(role):
                self.prompter.earlier.append(default)
                with suppress(BadInput):  # then it is shown for editing
                    return read(default)
        return read(text)

    def _from_a_list(self, role: str) -> str:
        offers = [Offer(":build", "Build it unit by unit"), *islice(self._rosters(role), _MOST_ROSTERS)]
        key = self.prompter.ask(ListPrompt(f"The {role}'s army:", [*offers, Offer(":", "Type it")]))
        return self._built() if key == ":build" else key.removeprefix(":")

    def _rosters(self, role: str) -> Iterator[Offer]:
        for path in (path for pattern in ("*", "rosters/*", "*/rosters/*") for path in sorted(Path().glob(pattern))):
            if path.suffix.lower() in ROSTER_ENDINGS and not path.name.startswith("."):
                with suppress(BadInput, OSError):
                    if path.stat().st_size <= _LARGEST_ROSTER:
                        yield from self._armies_in(path, role)

    def _armies_in(self, path: Path, role: str) -> Iterator[Offer]:
        picks = [""]
        if path.suffix.lower() in SHEET_ENDINGS:
            from luckless.files.scenarios.rosters import picks_in

            picks = picks_in(self.edition, path)
        for text in (f"{path}{pick}" for pick in picks):
            with suppress(BadInput):
                army = self.read(text, role)
                yield Offer(f":{text}", text, self.edition.spell(army.units, army.cargo, short=True))

    def _built(self) -> str:
        counts: dict[str, int] = {}
        units, done = self.edition.units, Offer(":done", "Done")
        while True:
            offers = [Offer(unit.name, unit.plural, str(counts.get(unit.name) or "")) for unit in units.values()]
            name = self.prompter.ask(ListPrompt("Add which units?", [*offers, done], done.key if counts else None))
            if name == done.key:
                return self.edition.spell(counts)
            counts[name] = self.prompter.ask_value(f"How many {units[name].plural}?", whole_between(0, MOST_UNITS))
