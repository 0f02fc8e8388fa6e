"""Flags: those that follow from the keys of scenarios, and those that several commands share."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import typer

from luckless.cli.completion import BY_WHAT_IT_TAKES
from luckless.cli.console import note
from luckless.cli.help import Grouped
from luckless.cli.output import Output
from luckless.errors import BadInput, blaming, flag_for, quoted, rewording
from luckless.files import keys, values
from luckless.files.keys import HelpGroup, ScenarioKey, Takes, key_of_a_side
from luckless.files.values import whole_between
from luckless.hints import WITH_A_LEDGER, hinting
from luckless.kinds.kind import kind_named
from luckless.report.commands import side_flag
from luckless.report.words import capital
from luckless.rules.forces.army import MOST_IPC, sided_keys
from luckless.rules.house_rules import RULINGS, SETTINGS, rules_for
from luckless.rules.protocol import ROLES

Decorator = Callable[[Callable[..., None]], Callable[..., None]]


class Flag(NamedTuple):
    key: str  # where its value goes, with dots: in the scenario, or under "output", "playing", "asking" or "drawing"
    help: str
    shown_as: str = ""  # a switch if empty
    read: Callable[[str], Any] = str
    options: tuple[str, ...] = ()  # for completion
    repeats: bool = False
    own_name: str = ""  # if it is not named after its key
    group: HelpGroup = HelpGroup.EVERYDAY  # in the help
    is_required: bool = False

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(self.key.split("."))

    @property
    def name(self) -> str:
        return self.own_name or flag_for(self.path[-1])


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


def _chart_file(text: str) -> Any:
    from luckless.cli.chart import chart_file

    return chart_file(text)


_SHOWN_AS = {Takes.TRUTH: "", Takes.WHOLE: "N", Takes.NUMBER: "N", Takes.EDITION: "NAME", Takes.RESULT: "FIELD=VALUE"}
_SHOWN_AS |= dict.fromkeys((Takes.UNIT_COUNTS, Takes.UNIT_NAMES), "UNITS") | {Takes.NAMES: "NAMES"}
_SHOWN_AS |= dict.fromkeys((Takes.ARMY, Takes.ARMIES, Takes.ARMY_OR_ARMIES), "ARMY")


def flag_of(name: str, key: ScenarioKey) -> Flag:
    """Return the flag for a key of a scenario, whose `name` has dots if it is within another key."""
    shown_as = key.shown_as or _SHOWN_AS.get(key.takes, "|".join(key.options) or "TEXT")
    flag = Flag(name, key.meaning, shown_as, options=key.options, group=key.group or HelpGroup.EVERYDAY)
    match key.takes:
        case Takes.WHOLE:
            whole = values.reader_of_whole(name.rpartition(".")[2])
            read = whole if key.least is None else whole_between(key.least, key.most or MOST_IPC, whole)
            return flag._replace(read=read)
        case Takes.WHOLES:
            return flag._replace(read=values.wholes)
        case Takes.NUMBER:
            return flag._replace(read=key.read)
        case Takes.CHOICE:
            return flag._replace(read=lambda text: values.choice(text, key.options))
        case Takes.COUNT_OR_ALL:
            return flag._replace(read=values.count_or_all)
        case Takes.COUNT_OR_ARMY:
            return flag._replace(read=values.count_or_army)
        case Takes.RESULT:
            return flag._replace(read=_expectation, repeats=True)
        case Takes.ARMY:  # so that the orders which a file gives this army stay
            return flag._replace(key=f"{name}.units", own_name=flag_for(name))
        case Takes.ARMIES | Takes.ARMY_OR_ARMIES | Takes.LABEL_OR_LABELS | Takes.TEXTS:
            singular = flag_for(name.removesuffix("s"))  # each time, the flag gives one of them
            return flag._replace(help=f"{key.meaning} Repeatable.", repeats=True, own_name=singular)
    return flag


def flags_of(kind_name: str, *required: str) -> Iterator[Flag]:
    """Yield the flags for all keys of a kind of scenario. The attacker's and the defender's units are arguments."""
    kind = kind_named(kind_name)
    for name, key in kind.keys.items():
        if key.takes == Takes.HOUSE_RULES:
            yield from house_rules(kind.rulings)
        elif key.group and name not in ROLES:
            yield flag_of(name, key)._replace(is_required=name in required)
    for role, name, own in sided_keys() if "attacker" in kind.keys else ():
        if name != "units":
            flag = flag_of(f"{ROLES[role]}.{name}", key_of_a_side(name, own))
            yield flag._replace(help=own.help or flag.help, own_name=side_flag(role, name))


def house_rules(*fights: str) -> Iterator[Flag]:
    for rule in (rule for fight in fights for rule in rules_for(fight)):
        key = ScenarioKey(Takes.TRUTH, f"{capital(RULINGS[rule].about)}.", HelpGroup.RULES)
        if False not in SETTINGS[rule]:
            key = key._replace(takes=Takes.CHOICE, options=SETTINGS[rule])
        yield flag_of(f"house_rules.{rule}", key)


EDITION = flag_of("edition", keys.SETTINGS["edition"])
JSON = Flag("output.json", "Print JSON, one line for each result.")
GET = Flag("output.get", "Print bare values, such as outcome,attacker.ipc_lost.", "FIELDS", group=HelpGroup.SCRIPTS)
MARKDOWN = Flag("output.markdown", "Print Markdown, for a forum post.", group=HelpGroup.SCRIPTS)
OUTPUT = (JSON, Flag("output.csv", "Print CSV.", group=HelpGroup.SCRIPTS), MARKDOWN, GET)
_FORMATS = ("yaml", "json", "jsonl", "csv", "xlsx", "triplea")
_HOW_TO_READ = "How to read a file, if its name and content do not say."
INPUT_FORMAT = flag_of("input_format", ScenarioKey(Takes.CHOICE, _HOW_TO_READ, HelpGroup.SCRIPTS, options=_FORMATS))
CHART = Flag("drawing.chart", "Write a picture too: a .png or .svg file.", "FILE", _chart_file, group=HelpGroup.SCRIPTS)
# For the commands that only ask about a game. Those that record in it word these flags for themselves.
GAME = Flag(
    "playing.game", "Take the rules, the board and the cash from this game.", "FILE", Path, group=HelpGroup.LEDGER
)
POWERS = Flag(
    "playing.powers", "The attacker and defender, if the turn and the owners do not say.", "A,D", group=HelpGroup.LEDGER
)
EXPLAIN = Flag("output.explain", "Show the arithmetic.")


def _parameter(flag: Flag) -> inspect.Parameter:
    names = [flag.name]
    if not flag.shown_as and flag.path[0] not in ("output", "playing", "asking"):
        names = [f"{flag.name}/--no-{flag.name[2:]}"]  # so that a flag can undo a file's setting
    elif flag.name.endswith("-of-loss"):
        names.append(flag.name.removesuffix("-of-loss"))
    names += [flag_for(other) for other, key in values.OTHER_KEYS.items() if key == flag.path[-1]]
    looks: dict[str, Any] = {"help": flag.help, "metavar": flag.shown_as or None, "show_default": False}
    completion = (lambda: flag.options) if flag.options else BY_WHAT_IT_TAKES.get(flag.shown_as)
    default = ... if flag.is_required else None
    option = typer.Option(default, *names, **looks, autocompletion=completion, rich_help_panel=flag.group)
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


def last_of(flag: str, typed: list[Any]) -> Any:
    """Return the value of a flag that takes one. A later one wins, as scripts expect, but not in silence."""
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


def with_flags(*flags: Flag) -> Decorator:
    """Add the flags to a command, whose first two parameters receive them as a scenario and an Output."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**typed: Any) -> None:
            spec = _collected(flags, typed)
            hints, output = _hinting_at(flags, spec), Output(**spec.pop("output", {}))
            with hints, rewording(lambda error: _naming_the_flag(error, flags, spec)):
                command(spec, output, **typed)

        parameters = [*list(inspect.signature(command).parameters.values())[2:], *map(_parameter, flags)]
        del run.__wrapped__
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def _hinting_at(flags: Sequence[Flag], spec: dict[str, Any]) -> AbstractContextManager[None]:
    """Return a context in which hints name only this command's flags, and none that would change nothing."""
    names, switched_on = {flag.name for flag in flags}, set()
    for flag in flags:
        *outer, key = flag.path
        if (spec.get(outer[0], {}) if outer else spec).get(key) is True and flag.name == flag_for(key):
            switched_on.add(key)
    if "game" in spec.get("playing", ()):
        names.remove(EDITION.name)
    useless = frozenset(switched_on - RULINGS.keys() | spec.keys() & {"seed", "dice"})  # a ruling has another setting
    return hinting(flags=frozenset(names), has_keys=False, steps=WITH_A_LEDGER, useless=useless)


def subcommand(group: typer.Typer, *flags: Flag, name: str | None = None) -> Decorator:
    """Add a command to a group, `with_flags`. It is named after its function unless a `name` is given."""
    return lambda command: group.command(name, cls=Grouped)(with_flags(*flags)(command))


def _naming_the_flag(error: BadInput, flags: Iterable[Flag], spec: dict[str, Any]) -> BadInput:
    for flag in () if error.where else flags:
        path = flag.path[:-1] if flag.path[-1] == "units" and len(flag.path) > 1 else flag.path
        if error.path[: len(path)] == path and path[-1] != "cargo":  # cargo may be in brackets
            within, typed = list(error.path[len(path) :]), spec.get(flag.key)
            if within and isinstance(within[0], int) and isinstance(typed, list):
                within[0] = quoted(typed[within[0]]) if within[0] < len(typed) else ""
            return BadInput(error.why, where=" ".join([flag.name, *map(str, within)]).strip())
    return error
