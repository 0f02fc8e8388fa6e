"""Flags for scenario keys, declared once and shared by the commands."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import Any, NamedTuple

import typer

from luckless.errors import BadInput, flag_for
from luckless.files import values
from luckless.files.values import whole_between
from luckless.report.commands import side_flag
from luckless.rules.editions.edition import BUILT_IN
from luckless.rules.forces.army import MOST_UNITS, sided_keys
from luckless.rules.house_rules import RULINGS, SETTINGS, rules_for
from luckless.rules.keys import Key
from luckless.rules.protocol import ROLES


class Flag(NamedTuple):
    path: tuple[str, ...]  # where its value goes: in the scenario, or under "output"
    name: str
    help: str
    shown_as: str = ""  # a switch if empty
    read: Callable[[str], Any] = str
    options: tuple[str, ...] = ()  # for completion
    repeats: bool = False


def one_of(path: tuple[str, ...], help: str, options: Iterable[Any], shown_as: str = "") -> Flag:
    listed = tuple(options)
    return Flag(
        path, flag_for(path[-1]), help, shown_as or "|".join(listed), lambda text: values.choice(text, listed), listed
    )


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


def _side_flag(role: int, name: str, key: Key) -> Flag:
    flag = Flag((ROLES[role], name), side_flag(role, name), key.help or key.description)
    if key.kind == int | None:
        return flag._replace(shown_as="N", read=whole_between(key.least))
    return flag if key.kind is bool else flag._replace(shown_as="TEXT" if key.kind is str else "UNITS")


def house_rules(*kinds: str) -> Iterator[Flag]:
    for rule in (rule for kind in kinds for rule in rules_for(kind)):
        path, help = ("house_rules", rule), f"House rule: {RULINGS[rule].about}."
        yield Flag(path, flag_for(rule), help) if False in SETTINGS[rule] else one_of(path, help, SETTINGS[rule])


EDITION = Flag(("edition",), "--edition", f"{', '.join(BUILT_IN)}, or a file.", "NAME", options=BUILT_IN)
LUCK = one_of(("luck",), "Luckless (the default), Low Luck or dice.", ("none", "low", "dice"))
SEED = Flag(("seed",), "--seed", "Fixes the rolls.", "N", values.whole)
DICE = Flag(("dice",), "--dice", "The rolls to use, in order, as in 2,5.", "FACES", values.wholes)
UNIT_COUNT = whole_between(1, MOST_UNITS)
SIDES = tuple(_side_flag(role, name, key) for role, name, key in sided_keys() if name != "units")
CHECKS = (
    Flag(("name",), "--name", "A name for the result.", "TEXT"),
    Flag(
        ("expect",),
        "--expect",
        "Exit 1 unless the result has this, as in captured=true.",
        "FIELD=VALUE",
        _expectation,
        repeats=True,
    ),
    Flag(("tolerance",), "--tolerance", "How far numbers may differ from --expect.", "X", _tolerance),
)
JSON = Flag(("output", "json"), "--json", "Print JSON, one line for each result.")
GET = Flag(("output", "get"), "--get", "Print one bare value, such as outcome or attacker.ipc_lost.", "FIELD")
MARKDOWN = Flag(("output", "markdown"), "--markdown", "Print Markdown, for a forum post.")
OUTPUT = (JSON, Flag(("output", "csv"), "--csv", "Print CSV."), MARKDOWN, GET)
EXPLAIN = Flag(("output", "explain"), "--explain", "Show the arithmetic.")


def _parameter(flag: Flag) -> inspect.Parameter:
    names = [flag.name]
    if not flag.shown_as and flag.path[0] != "output":
        names = [f"{flag.name}/--no-{flag.name[2:]}"]  # so that a flag can undo a file's setting
    elif flag.name.endswith("-of-loss"):
        names.append(flag.name.removesuffix("-of-loss"))

    def complete(incomplete: str) -> list[str]:
        return [option for option in flag.options if option.startswith(incomplete)]

    option = typer.Option(
        None,
        *names,
        help=flag.help,
        metavar=flag.shown_as or None,
        show_default=False,
        autocompletion=complete if flag.options else None,
    )
    kind = list[str] | None if flag.repeats else str | None if flag.shown_as else bool | None
    return inspect.Parameter(_key(flag), inspect.Parameter.KEYWORD_ONLY, default=option, annotation=kind)


def _key(flag: Flag) -> str:
    return "_".join(("flag", *flag.path))


def _collected(flags: Iterable[Flag], typed: dict[str, Any]) -> dict[str, Any]:
    spec: dict[str, Any] = {}
    for flag in flags:
        value = typed.pop(_key(flag), None)
        if value is None or value == []:
            continue
        try:
            if flag.shown_as:
                value = [flag.read(item) for item in value] if flag.repeats else flag.read(value)
        except BadInput as error:
            raise BadInput(error.why, flag.name) from None
        place = spec.setdefault(flag.path[0], {}) if len(flag.path) > 1 else spec
        place[flag.path[-1]] = _joined(value) if flag.path == ("expect",) else value
    return spec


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
            from luckless.cli.output import Output

            spec = _collected(flags, typed)
            output = Output(**spec.pop("output", {}))
            try:
                command(spec, output, **typed)
            except BadInput as error:
                raise _naming_the_flag(error, flags) from None

        parameters = [*list(inspect.signature(command).parameters.values())[2:], *map(_parameter, flags)]
        del run.__wrapped__
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return run

    return decorate


def _naming_the_flag(error: BadInput, flags: Iterable[Flag]) -> BadInput:
    for flag in () if error.where else flags:
        if error.path[: len(flag.path)] == flag.path and flag.path[-1] != "cargo":  # cargo may be in brackets
            return BadInput(error.why, " ".join([flag.name, *map(str, error.path[len(flag.path) :])]))
    return error
