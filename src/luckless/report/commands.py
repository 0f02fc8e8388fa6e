"""Commands and flags to print, spelt so that they run."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from luckless.errors import flag_for
from luckless.play.fight import Fight
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition
from luckless.rules.forces.army import SIDE_KEYS, Army
from luckless.rules.forces.owners import apart_from_owners, shares_of, spelt
from luckless.rules.house_rules import SETTINGS, HouseRules, rules_for
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ROLES
from luckless.scenario import Question
from luckless.shell import command

if TYPE_CHECKING:
    from luckless.plan.result import Pick


def side_flag(role: int | None, key: str) -> str:
    """A key that both sides have starts with the side. Within an army's own text there is no `role`, and none does."""
    return flag_for(ROLES[role], key) if role is not None and SIDE_KEYS[key].side is None else flag_for(key)


def _setting(flag: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [flag if value else flag.replace("--", "--no-")]
    return [flag, str(value)]


def rule_flag(rules: HouseRules, rule: str) -> str:
    return " ".join(_setting(flag_for(rule), getattr(rules, rule)))


def own_flags(edition: Edition, army: Army, role: int | None = None) -> list[str]:
    """For all that is not as usual. With no `role`, as they stand within the army's own text."""
    words = []
    for key, value in army._replace(name="").keys_set().items():
        if isinstance(value, tuple):
            value = ",".join(edition.units[name].short if name in edition.units else name for name in value)
        elif isinstance(value, Mapping):
            value = edition.spell(value, short=True)
        words += _setting(side_flag(role, key), value)
    return words


def _army(edition: Edition, army: Army, role: int | None) -> tuple[str, list[str]]:
    """Its text and its flags. Shorthand cannot say which owner has what cash, nor all that there is to say of cargo."""
    shares = shares_of(army) if army.owners else []
    if len(shares) == 1:
        is_plain = shares[0].cash is None
    else:
        is_plain = all(s.units and not (s.cargo or s.first_hits) and s.cash is None for s in shares)
    if is_plain:
        return spelt(edition, army, short=True), own_flags(edition, army, role)
    rest, owners = apart_from_owners(edition, army)
    flags = [side_flag(role, "owners"), _in_flow_style(owners)]
    if rest.cargo:
        flags += [side_flag(role, "cargo"), edition.spell(rest.cargo, short=True)]
    return edition.spell(rest.units, short=True), flags + own_flags(edition, rest, role)


def _in_flow_style(value: Any) -> str:
    """As YAML with single quotes, which Windows' shells pass on and double ones not."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_in_flow_style(key)}: {_in_flow_style(item)}" for key, item in value.items()) + "}"
    return "'" + value.replace("'", "''") + "'" if isinstance(value, str) else str(value)


def battle_command(
    operation: Operation, edition_flag: Path | None, settings: Mapping[str, Any], answers: Sequence[str] = ()
) -> str:
    """With flags for all that is not as usual, or that the group's `settings` would change. With luck, it is `odds`.

    `edition_flag` is what --edition takes to give a group's own edition, if the settings do not give it.
    """
    edition, rules, luck = operation.rules
    attacker, defender = operation.armies["attacker"], operation.armies["defender"]
    texts, flags = zip(*(_army(edition, army, role) for role, army in enumerate((attacker, defender))), strict=True)
    words: list[str | Path] = list(texts)
    for key, army in operation.armies.items():
        if key not in ROLES and army.units:
            text, own = _army(edition, army, None)
            words += [flag_for(key), " ".join([text, *own])]
    if not edition.built_in:
        words += ["--edition", edition_flag] if edition_flag else []
    elif edition.name != DEFAULT_EDITION or settings.get("edition", edition) is not edition:
        words += ["--edition", edition.name]
    words += [*flags[0], *flags[1]]
    for rule in rules_for("battle"):
        own, usual = getattr(rules, rule), SETTINGS[rule][0]
        if own != usual or settings.get("house_rules", {}).get(rule, usual) != usual:
            words += _setting(flag_for(rule), own)
    words += ["--territory-value", str(attacker.prize)] if attacker.prize and attacker.orders.break_off_best else []
    words += ["--luck", luck] if {luck, settings.get("luck", "none")} != {"none"} else []
    words += [word for answer in answers for word in ("--answer", answer)]
    return command("battle" if luck == "none" else "odds", *words)


def command_for(question: Question, pick: "Pick") -> str:
    """The answers are spelt out for a line that is not simply best play's."""
    battle = pick.battle
    answers: tuple[str, ...] = ()
    if isinstance(battle, Fight) and battle.departures is not None and (question.hold or not battle.proven):
        answers = battle.answers
    return battle_command(battle.operation, question.edition_flag, question.settings, answers)
