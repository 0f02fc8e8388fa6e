"""Flags for scenario keys, declared once and shared by the commands."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any, NamedTuple

import typer

from luckless.cli import help as groups
from luckless.cli.completion import BY_WHAT_IT_TAKES
from luckless.cli.console import note
from luckless.cli.output import Output
from luckless.errors import BadInput, blaming, flag_for, quoted, rewording
from luckless.files import values
from luckless.files.values import whole_between
from luckless.report.commands import side_flag
from luckless.report.words import capital
from luckless.rules.editions.edition import BUILT_IN
from luckless.rules.forces.army import MOST_IPC, MOST_UNITS, sided_keys
from luckless.rules.house_rules import RULINGS, SETTINGS, rules_for
from luckless.rules.orders import ORDERS, Key
from luckless.rules.protocol import ROLES


class Flag(NamedTuple):
    key: str  # where its value goes, with dots: in the scenario, or under "output", "playing", "asking" or "drawing"
    help: str
    shown_as: str = ""  # a switch if empty
    read: Callable[[str], Any] = str
    options: tuple[str, ...] = ()  # for completion
    repeats: bool = False
    own_name: str = ""  # if it is not named after its key
    group: str = groups.EVERYDAY  # in the help

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(self.key.split("."))

    @property
    def name(self) -> str:
        return self.own_name or flag_for(self.path[-1])


def grouped(group: str, *flags: Flag) -> tuple[Flag, ...]:
    return tuple(flag._replace(group=group) for flag in flags)


def one_of(key: str, help: str, options: tuple[Any, ...], shown_as: str = "") -> Flag:
    return Flag(key, help, shown_as or "|".join(options), lambda text: values.choice(text, options), options)


def _expectation(text: str) -> dict[str, Any]:
    if "=" in text and ":" not in text:
        field, _, value = text.partition("=")
        nested: Any = value
        for key in reversed(field.split(".")):
            nested = {key: nested}
        return dict(nested)
    from luckless.files.formats.yaml import documents

    data = next((document.data for document in documents(text, "--expect")), None)
    if not isinstance(data, dict):
        raise BadInput("this is not a part of a result. Write it like outcome=attacker_wins or '{captured: true}'.")
    return data


def _tolerance(text: str) -> float:
    if not 0 <= (value := values.number(text)) < float("inf"):
        raise BadInput("a tolerance is 0 or more. Use one such as 0.001.")
    return value


def _chart_file(text: str) -> Any:
    from luckless.cli.chart import chart_file

    return chart_file(text)


def _side_flag(role: int, name: str, key: Key) -> Flag:
    group = groups.ORDERS if name in ORDERS else groups.SIDES
    flag = Flag(f"{ROLES[role]}.{name}", key.help or key.description, own_name=side_flag(role, name), group=group)
    if key.is_a_number:
        return flag._replace(shown_as="N", read=whole_between(key.least, key.most or MOST_IPC))
    return flag if key.kind is bool else flag._replace(shown_as="TEXT" if name in ("name", "owners") else "UNITS")


def house_rules(*kinds: str) -> Iterator[Flag]:
    for rule in (rule for kind in kinds for rule in rules_for(kind)):
        key, help = f"house_rules.{rule}", f"{capital(RULINGS[rule].about)}."
        yield from grouped(
            groups.RULES, Flag(key, help) if False in SETTINGS[rule] else one_of(key, help, SETTINGS[rule])
        )


EDITION = Flag("edition", f"{', '.join(BUILT_IN)} or a file.", "NAME", options=BUILT_IN)
LUCK = one_of("luck", "Luckless (the default), Low Luck or dice.", ("none", "low", "dice"))
SEED = Flag("seed", "Fixes the rolls.", "N", values.whole, group=groups.SAVING)
DICE = Flag("dice", "The rolls to use, in order, as in 2,5.", "FACES", values.wholes, group=groups.SAVING)
UNIT_COUNT = whole_between(1, MOST_UNITS)
BATTLE = (*house_rules("battle"), *(_side_flag(role, name, key) for role, name, key in sided_keys() if name != "units"))
FLEETS = grouped(
    groups.INVASIONS,
    Flag(
        "fleet.units", "An invasion's fleet. The attacker is then what walks or flies in.", "ARMY", own_name="--fleet"
    ),
    Flag("enemy_fleet.units", "What the fleet must fight first.", "ARMY", own_name="--enemy-fleet"),
)
BEST_PLAY = Flag("best_play", "Both sides make every choice as well as it can be made.", group=groups.ORDERS)
TIME_LIMIT = Flag(
    "time_limit", "Stop a search then, with its best so far.", "SECONDS", values.seconds, group=groups.ORDERS
)
TERRITORY_VALUE = Flag(
    "territory_value", "The income that a capture moves.", "IPC", whole_between(0), group=groups.ORDERS
)
STAKES = grouped(
    groups.LEDGER,
    TERRITORY_VALUE,
    Flag("capital", "The territory is a capital."),
    Flag("belongs_to", "The power for which it is freed, or whose capital it is.", "POWER"),
)
CHECKS = grouped(
    groups.SCRIPTS,
    Flag("name", "A name for the result.", "TEXT"),
    Flag("expect", "Exit 1 unless it has this, as in captured=true.", "FIELD=VALUE", _expectation, repeats=True),
    Flag("tolerance", "How far numbers may differ from --expect.", "X", _tolerance),
)
JSON = Flag("output.json", "Print JSON, one line for each result.")
GET = Flag("output.get", "Print one bare value, such as outcome or attacker.ipc_lost.", "FIELD", group=groups.SCRIPTS)
MARKDOWN = Flag("output.markdown", "Print Markdown, for a forum post.", group=groups.SCRIPTS)
OUTPUT = (JSON, Flag("output.csv", "Print CSV.", group=groups.SCRIPTS), MARKDOWN, GET)
INPUT_FORMAT = one_of(
    "input_format",
    "How to read a file, if its name and content do not say.",
    ("yaml", "json", "jsonl", "csv", "xlsx", "triplea"),
)._replace(group=groups.SCRIPTS)
LOSE_STRANDED = Flag("lose_stranded", "Count aircraft that are left without a deck as lost.", group=groups.ORDERS)
CHART = Flag("drawing.chart", "Write a picture too: a .png or .svg file.", "FILE", _chart_file, group=groups.SCRIPTS)
EXPLAIN = Flag("output.explain", "Show the arithmetic.")


def _parameter(flag: Flag) -> inspect.Parameter:
    names = [flag.name]
    if not flag.shown_as and flag.path[0] not in ("output", "playing", "asking"):
        names = [f"{flag.name}/--no-{flag.name[2:]}"]  # so that a flag can undo a file's setting
    elif flag.name.endswith("-of-loss"):
        names.append(flag.name.removesuffix("-of-loss"))
    names += [flag_for(other) for other, key in values.OTHER_KEYS.items() if key == flag.path[-1]]

    def complete(incomplete: str) -> list[str]:
        return [option for option in flag.options if option.startswith(incomplete)]

    looks: dict[str, Any] = {"help": flag.help, "metavar": flag.shown_as or None, "show_default": False}
    completion = complete if flag.options else BY_WHAT_IT_TAKES.get(flag.shown_as)
    option = typer.Option(None, *names, **looks, autocompletion=completion, rich_help_panel=flag.group)
    kind = list[str] | None if flag.shown_as else bool | None
    return inspect.Parameter(_parameter_name(flag), inspect.Parameter.KEYWORD_ONLY, default=option, annotation=kind)


def _parameter_name(flag: Flag) -> str:
    return "_".join(("flag", *flag.path))


def _collected(flags: Iterable[Flag], typed: dict[str, Any]) -> dict[str, Any]:
    spec: dict[str, Any] = {}
    for flag in flags:
        value = typed.pop(_parameter_name(flag), None)
        if value is None or value == []:
            continue
        with blaming(flag.name):
            if flag.shown_as:
                value = [flag.read(item) for item in value] if flag.repeats else flag.read(last_of(flag.name, value))
        place = spec.setdefault(flag.path[0], {}) if len(flag.path) > 1 else spec
        place[flag.path[-1]] = _joined(value) if flag.path == ("expect",) else value
    return spec


def last_of(flag: str, typed: list[str]) -> str:
    """For a flag that takes one value. A later one wins, as scripts expect, but not in silence."""
    if len(set(typed)) > 1:
        note(f"Note: {flag} is given more than once, and only the last, {quoted(typed[-1])}, counts.")
    return typed[-1]


def _joined(parts: list[dict[Any, Any]]) -> dict[Any, Any]:
    whole: dict[Any, Any] = {}
    for part in parts:
        for key, value in part.items():
            both = isinstance(value, dict) and isinstance(whole.get(key), dict)
            whole[key] = _joined([whole[key], value]) if both else value
    return whole


def with_flags(*flags: Flag) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Add the flags to a command, whose first two parameters receive them as a scenario and an Output."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**typed: Any) -> None:
            spec = _collected(flags, typed)
            output = Output(**spec.pop("output", {}))
            with rewording(lambda error: _naming_the_flag(error, flags, spec)):
                command(spec, output, **typed)

        parameters = [*list(inspect.signature(command).parameters.values())[2:], *map(_parameter, flags)]
        del run.__wrapped__
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def _naming_the_flag(error: BadInput, flags: Iterable[Flag], spec: dict[str, Any]) -> BadInput:
    for flag in () if error.where else flags:
        path = flag.path[:-1] if flag.path[-1] == "units" and len(flag.path) > 1 else flag.path
        if error.path[: len(path)] == path and path[-1] != "cargo":  # cargo may be in brackets
            within, typed = list(error.path[len(path) :]), spec.get(flag.key)
            if within and isinstance(within[0], int) and isinstance(typed, list):
                within[0] = quoted(typed[within[0]]) if within[0] < len(typed) else ""
            return BadInput(error.why, where=" ".join([flag.name, *map(str, within)]).strip())
    return error
