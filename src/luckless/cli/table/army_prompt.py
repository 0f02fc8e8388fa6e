"""Asking for an army: typed with completion, picked from the folder's rosters, or built unit by unit."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from luckless.cli.table.prompter import ListPrompt, Prompter, Value
from luckless.errors import BadInput
from luckless.files.armies.forms import ROSTER_ENDINGS
from luckless.files.armies.versus import battle_in
from luckless.files.merging import Spec
from luckless.files.scenarios.sides import army_of
from luckless.files.values import HERE, whole_between
from luckless.report.pages.choices import Offer
from luckless.report.words import power_title
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import MOST_UNITS, Army
from luckless.rules.forces.setup import RaidTarget, Rules, set_up
from luckless.rules.house_rules import HouseRules
from luckless.rules.operation.raid import set_up_raid
from luckless.rules.protocol import ROLES

_MOST_ROSTERS = 40
_LARGEST_ROSTER = 20_000  # bytes; anything larger is something else, and not worth the wait


def ask_army(
    prompter: Prompter,
    edition: Edition,
    role: str,
    check: Callable[[Army], object],
    message: str = "",
    default: str = "",
    hint: str = "",
    if_empty: str = "",
) -> str:
    """Shorthand, or a roster's path, of an army that passes the `check`. Enter alone is `if_empty`, or a list."""

    def read(typed: str) -> str:
        check(army_of(edition, text := typed.strip() or if_empty, role, HERE))
        return text

    if if_empty:
        return prompter.ask_value(message, read, default, f"Enter: {if_empty}", edition)
    return ask_units(prompter, edition, role, read, message, default, hint)


def ask_battle(
    prompter: Prompter,
    edition: Edition,
    check: Callable[[Army], object] = lambda army: None,
    powers: Sequence[str] = ("", ""),
) -> Spec:
    """Both armies, which may be typed at once as 'A vs B'. Each passes the `check`, and they can meet."""

    def armies(texts: Spec) -> list[Army]:
        found = [army_of(edition, texts[role], role, HERE) for role in ROLES if role in texts]
        for army in found:
            check(army)
        set_up(edition, found[0], found[1] if found[1:] else Army())
        return found

    def read(text: str) -> Spec:
        texts = {
            key: part for key, part in (battle_in(text) or {"attacker": text}).items() if part or key == "attacker"
        }
        armies(texts)
        return texts

    def read_defender(text: str) -> Spec:
        armies(spec | {"defender": text})
        return {"defender": text}

    first, second = (
        f"{role.title()} ({power_title(power)}):" if power else "" for role, power in zip(ROLES, powers, strict=True)
    )
    spec = ask_units(prompter, edition, "attacker", read, first, hint="Such as 3 inf, 2 arm, or both: 3 inf vs 2 inf")
    if "defender" not in spec:
        hint = "Allies: ussr: 4 inf; uk: 2 ftr"
        return spec | ask_units(prompter, edition, "defender", read_defender, second, hint=hint)
    for role in ROLES:
        prompter.earlier.append(spec[role])
    return spec


def ask_units(
    prompter: Prompter,
    edition: Edition,
    role: str,
    read: Callable[[str], Value],
    message: str = "",
    default: str = "",
    hint: str = "",
) -> Value:
    hint = f"{hint + '. ' if hint else ''}Enter: a list{'. Up: earlier' if prompter.earlier else ''}"

    def checked(text: str) -> str:
        if text.strip():
            read(text.strip())
        return text.strip()

    while True:
        text = prompter.ask_value(message or f"{role.title()}:", checked, default, hint, edition)
        if text:
            return read(text)
        if default := _from_a_list(prompter, edition, role):
            prompter.earlier.append(default)
            with suppress(BadInput):  # then it is shown for editing
                return read(default)


def against(edition: Edition, role: str, enemy: Army) -> Callable[[Army], object]:
    """The check that an army can stand on that side of a battle with this enemy."""
    return lambda army: set_up(edition, *((army, enemy) if role == "attacker" else (enemy, army)))


def _from_a_list(prompter: Prompter, edition: Edition, role: str) -> str:
    offers = [Offer("build", "Build it unit by unit"), *_rosters(edition, role), Offer("", "Type it")]
    key = prompter.ask(ListPrompt(f"The {role}'s army:", [offer._replace(key=f":{offer.key}") for offer in offers]))[1:]
    return _built(prompter, edition) if key == "build" else key


def _rosters(edition: Edition, role: str) -> list[Offer]:
    offers = []
    paths = (path for pattern in ("*", "rosters/*", "*/rosters/*") for path in sorted(Path().glob(pattern)))
    for path in paths:
        if path.suffix.lower() in ROSTER_ENDINGS and not path.name.startswith("."):
            with suppress(BadInput, OSError):
                if path.stat().st_size <= _LARGEST_ROSTER:
                    army = army_of(edition, str(path), role, HERE)
                    offers.append(Offer(str(path), str(path), edition.spell(army.units, army.cargo, short=True)))
    return offers[:_MOST_ROSTERS]


def _built(prompter: Prompter, edition: Edition) -> str:
    counts: dict[str, int] = {}
    while True:
        offers = [Offer(unit.name, unit.plural, str(counts.get(unit.name) or "")) for unit in edition.units.values()]
        offers.append(Offer(":done", "Done"))
        name = prompter.ask(ListPrompt("Add which units?", offers, ":done" if counts else None))
        if name == ":done":
            return edition.spell(counts)
        counts[name] = prompter.ask_value(f"How many {edition.units[name].plural}?", whole_between(0, MOST_UNITS))


def ask_raiders(prompter: Prompter, edition: Edition) -> int | str:
    """Ask who flies a raid: a number of bombers, or an army."""

    def read(text: str) -> int | str:
        if not any(map(str.isalpha, text)):
            return whole_between(1, MOST_UNITS)(text)
        set_up_raid(Rules(edition, HouseRules()), army_of(edition, text, "attacker", HERE), RaidTarget(aa=False))
        return text

    return prompter.ask_value("Bombers:", read)
