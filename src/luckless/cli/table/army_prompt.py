"""Asking for an army: typed with completion, picked from the folder's rosters, or built unit by unit."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from luckless.cli.table.form import Form, Value
from luckless.cli.table.prompter import Back, Choosing, Typing
from luckless.errors import BadInput
from luckless.files.armies.forms import ROSTER_ENDINGS, SHEET_ENDINGS
from luckless.files.armies.versus import battle_in
from luckless.files.merging import Spec
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE, whole_between
from luckless.progress import Watch
from luckless.report.page import Page
from luckless.report.pages.choices import Offer
from luckless.report.words import capital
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


class ArmyForm(NamedTuple):
    form: Form
    edition: Edition

    def read(self, text: str, role: str = "attacker") -> Army:
        return army_of(self.edition, text, role, HERE)

    def ask(self, role: str, check: ArmyCheck = any_army, label: str = "", default: str = "", **looks: Any) -> str:
        """Return shorthand, or a roster's path, that passes the `check`."""

        def read(text: str) -> str:
            check(self.read(text, role))
            return text

        return self.units(label or role.title(), read, role, default, **looks)

    def units(
        self,
        label: str,
        read: Callable[[str], Value],
        role: str,
        default: str = "",
        hint: str = "Such as 3 inf, 2 tank",
        if_empty: str = "",
        preview: Callable[[Value, Watch], Page] | None = None,
        **looks: Any,
    ) -> Value:
        """Return what `read` makes of an army's text. Enter alone gives `if_empty`, or else a list to pick from."""

        def read_if_any(typed: str) -> list[Value]:
            return [read(text)] if (text := typed.strip() or if_empty) else []

        def previewed(typed: str, watch: Watch) -> Page:
            return [line for value in read_if_any(typed) for line in preview(value, watch)] if preview else []

        form, looks = self.form, looks | {"units_of": self.edition, "preview": previewed}
        hint = ". ".join(filter(None, (hint, f"Empty: {if_empty}" if if_empty else "Empty: pick from a list")))
        while not (found := form.text(label, read_if_any, default, hint=hint, **looks)):
            form.take_back()
            with suppress(Back):
                form.typed[label] = self._from_a_list(role)
        form.retitle(form.settled[label].strip() or if_empty)
        return found[0]

    def ask_battle(self) -> Spec:
        """Ask for two armies that can meet, in the order of a command's arguments. They may be typed as 'A vs B'."""

        def read(text: str) -> Spec:
            texts = battle_in(text) or {"attacker": text}
            texts = {key: part for key, part in texts.items() if part or key == "attacker"}
            attacker, defender = (self.read(texts.get(role, "none"), role) for role in ROLES)
            set_up(self.edition, attacker, defender)
            return texts

        spec = self.units("Attacker", read, "attacker", hint="Such as 3 inf, 2 tank, or both: 3 inf vs 2 inf")
        if "defender" not in spec:
            check = against(self.edition, "defender", self.read(spec["attacker"]))
            spec["defender"] = self.ask("defender", check, hint="Allies: ussr: 4 inf; uk: 2 ftr")
        return spec

    def ask_raiders(self, facility: str | None = None) -> int | str:
        """Ask who flies a raid: a number of bombers, or an army."""

        def read(text: str) -> int | str:
            if not any(map(str.isalpha, text)):
                return whole_between(1, MOST_UNITS)(text)
            set_up_raid(Rules(self.edition, HouseRules()), self.read(text), RaidTarget(aa=False, facility=facility))
            return text

        return self.form.text("Bombers", read, "1", hint="How many, or an army")

    def _from_a_list(self, role: str) -> str:
        offers = [Offer(":build", "Build it unit by unit"), *islice(self._rosters(role), _MOST_ROSTERS)]
        key = self.form.prompter.answer(Choosing(f"The {role}'s army", [*offers, Offer(":", "Type it")]), self.form.top)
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
        prompter, units, read = self.form.prompter, self.edition.units, whole_between(0, MOST_UNITS)
        while True:
            offers = [Offer(name, capital(unit.plural), str(counts.get(name) or "")) for name, unit in units.items()]
            army = self.edition.spell(counts) if any(counts.values()) else ""
            name = prompter.answer(Choosing("Add which units?", [Offer(":done", "Done", army), *offers]), self.form.top)
            if name == ":done":
                return army
            with suppress(Back):
                counts[name] = read(prompter.answer(Typing("How many", read, hint=units[name].plural), self.form.top))
