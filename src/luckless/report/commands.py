"""Commands and flags to print, spelt so that they run."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from luckless.errors import flag_for, printable
from luckless.hints import setting
from luckless.play.fight import Fight
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition
from luckless.rules.forces.army import SIDE_KEYS, Army
from luckless.rules.forces.owners import apart_from_owners, spelt
from luckless.rules.forces.quoting import in_quotes, written
from luckless.rules.forces.who_fights import is_at_sea
from luckless.rules.house_rules import SETTINGS, HouseRules, rules_for
from luckless.rules.orders import count_in
from luckless.rules.protocol import ROLES, Aim
from luckless.scenario import Question
from luckless.shell import command

if TYPE_CHECKING:
    from luckless.plan.result import Pick

Keys = dict[str, Any]
ReadsBack = Callable[[str, str | Keys, Army], bool]  # whether what is typed under a scenario's key gives this army
_NO_ARGUMENT = re.compile(r"^-|[/\\]")  # it could be taken for a flag or a file


class Replay(NamedTuple):
    """The command that gives a battle of a plan again, or why there is none."""

    command: str | None
    why_not: str = ""


def side_flag(role: int | None, key: str) -> str:
    """Return the flag for a key of an army. If both sides have the key, it starts with the `role`, if given."""
    return flag_for(ROLES[role], key) if role is not None and SIDE_KEYS[key].side is None else flag_for(key)


def rule_flag(rules: HouseRules, rule: str) -> str:
    return " ".join(setting(flag_for(rule), getattr(rules, rule)))


def own_flags(edition: Edition, army: Army) -> list[str]:
    """Return flags for all that is unusual about an army, for use within its text."""
    return _flags(_own_keys(edition, army._replace(name="")), None)


def _own_keys(edition: Edition, army: Army) -> Keys:
    """Return all that is unusual about an army, with the values as flags take them."""
    keys = army.keys_set()
    for key, value in keys.items():
        if written_as := SIDE_KEYS[key].written:
            keys[key] = written_as(value, edition)
        elif isinstance(value, tuple):
            keys[key] = ",".join(_entry(edition, army, entry) for entry in value)
        elif isinstance(value, Mapping):
            keys[key] = edition.spell(value, short=True)
    return keys


def _entry(edition: Edition, army: Army, entry: str) -> str:
    """Write one entry of an order of loss. It may be for an owner in the pool that sends nothing."""
    if entry in edition.units:
        return edition.units[entry].short
    count, name = count_in(entry)
    power, _, unit = name.rpartition(" ")
    if not power or unit not in edition.units:
        return entry
    is_plain = written(edition, power) == power and any(share.power == power for share in army.owners)
    return entry if is_plain else f"{count or ''} {unit} owned by {in_quotes(power)}".lstrip()


def _flags(keys: Keys, role: int | None) -> list[str]:
    return [word for key, value in keys.items() for word in setting(side_flag(role, key), value)]


def _spellings(edition: Edition, army: Army) -> Iterator[tuple[str, Keys]]:
    """Yield ways to write an army as a text and keys, the shortest first. Shorthand has no cash for an owner."""
    yield spelt(edition, army, short=True), _own_keys(edition, army)
    if army.owners:
        rest, owners = apart_from_owners(edition, army)
        keys = {"owners": _in_flow_style(owners)}
        keys |= {"cargo": edition.spell(rest.cargo, short=True)} if rest.cargo else {}
        yield edition.spell(rest.units, short=True), keys | _own_keys(edition, rest)


def _army(edition: Edition, key: str, army: Army, reads_back: ReadsBack) -> tuple[list[str], list[str]] | None:
    """Return the words and the flags that give the army under this key, or None if no spelling is read as it."""
    for text, keys in _spellings(edition, army):
        if key not in ROLES:
            if reads_back(key, whole := " ".join([text, *_flags(keys, None)]), army):
                return [flag_for(key), whole], []
        elif not _NO_ARGUMENT.search(text) and reads_back(key, {"units": text, **keys}, army):
            return [text], _flags(keys, ROLES.index(key))
    return None


def _in_flow_style(value: Any) -> str:
    """Write a value as YAML with single quotes, since Windows' shells do not pass double ones on."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_in_flow_style(key)}: {_in_flow_style(item)}" for key, item in value.items()) + "}"
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else str(value)


def replay_of(question: Question, pick: "Pick", reads_back: ReadsBack) -> Replay:
    """Return the command that gives a battle of a plan, if one does: `battle` or, with luck, `odds`.

    It has a flag for all that is not as usual, or that the group's settings would change.
    """
    battle, operation, settings = pick.battle, pick.battle.operation, question.settings
    edition, rules, luck = operation.rules
    attacker = operation.armies["attacker"]
    keys = [*ROLES, *(key for key, army in operation.armies.items() if key not in ROLES and army.units)]
    has_owners = any(army.owners for army in operation.armies.values())  # then a result may go by an army's name
    typed = {key: army if has_owners else army._replace(name="") for key, army in operation.armies.items()}
    armies = [spelling for key in keys if (spelling := _army(edition, key, typed[key], reads_back))]
    later = [*(("threat", it.army) for it in [attacker.threat] if it), *(("then", wave) for wave in question.then)]
    armies += [spelling for key, army in later if (spelling := _army(edition, key, army, reads_back))]
    words: list[str | Path] = [word for texts, _ in armies for word in texts]
    if edition.built_in:
        is_usual = edition.name == DEFAULT_EDITION and settings.get("edition", edition) is edition
        words += [] if is_usual else ["--edition", edition.name]
    elif question.edition_flag:
        words += ["--edition", question.edition_flag]
    elif "edition" not in settings or settings["edition"].data != edition.data:
        return Replay(None, "its edition is not in a file of its own")
    words += [word for _, flags in armies for word in flags]
    for rule in rules_for("battle"):
        own, usual = getattr(rules, rule), SETTINGS[rule][0]
        if own != usual or settings.get("house_rules", {}).get(rule, usual) != usual:
            words += setting(flag_for(rule), own)
    if operation.last.at_sea and not is_at_sea(edition, *operation.last.armies):  # the armies alone would fight on land
        words += [word for place in question.places if place and place.at_sea for word in ("--at", place.name)][:2]
    weighs_it = attacker.orders.break_off_best or pick.has_a_net
    words += ["--territory-value", str(attacker.prize)] if attacker.prize and weighs_it else []
    words += ["--aim", attacker.aim.value] if attacker.aim == Aim.TRADE else []
    words += ["--luck", luck] if {luck, settings.get("luck", "none")} != {"none"} or question.then else []
    if isinstance(battle, Fight) and battle.departures is not None and (question.hold or not battle.proven):
        words += [word for answer in battle.answers for word in ("--answer", answer)]  # best play would choose others
        words += [] if battle.proven else [flag_for("unproven")]
    line = command("battle" if isinstance(battle, Fight) else "odds", *words)
    if len(armies) < len(keys) + len(later) or printable(line) != line:
        return Replay(None, "a name in it cannot be written on a command line")
    return Replay(line)
