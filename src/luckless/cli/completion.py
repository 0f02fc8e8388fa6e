"""What Tab offers in the shell. It never fails: whatever cannot be read offers nothing."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import UnionType
from typing import TYPE_CHECKING, Any, Union, get_args, get_origin, get_type_hints, is_typeddict

import typer

from luckless.errors import BadInput
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition, built_in

if TYPE_CHECKING:
    from luckless.game.ledger import Ledger

Completion = Callable[[typer.Context, str], list[str]]
_RESULTS = {"battle": "BattleResult", "raid": "RaidResult", "point-luck": "PointLuckResult", "odds": "OddsResult"}
_BY_UNIT = ("survivors", "rebuilding", "lost", "carryover", "first_hits", "force", "sure_force", "home", "add")


def _typed(context: typer.Context, *parameters: str) -> str | None:
    values = [value for name in parameters if (value := context.params.get(name))]
    return str(values[0][-1] if isinstance(values[0], list | tuple) else values[0]) if values else None


def _ledger(context: typer.Context) -> "Ledger | None":
    from luckless.files.ledger import read_ledger

    # While a flag's value is being typed, the arguments are not yet sorted.
    unsorted = context.args[0] if context.args and "file" in context.params else None
    with suppress(BadInput):
        return read_ledger(Path(path)) if (path := _typed(context, "flag_playing_game", "file") or unsorted) else None
    return None


def _edition(context: typer.Context) -> Edition:
    from luckless.cli.request import Request

    if ledger := _ledger(context):
        return ledger.edition
    with suppress(BadInput):
        return Request("battle", {"edition": name} if (name := _typed(context, "flag_edition")) else {}).edition
    return built_in(DEFAULT_EDITION)


def armies(context: typer.Context, incomplete: str) -> list[str]:
    """The army's last word. With nothing typed, the shell offers files, which may be rosters."""
    from luckless.files.armies.completion import completions, last_word

    word, ledger = last_word(incomplete), _ledger(context)
    before = incomplete.removesuffix(word)
    if not incomplete or any(sign in incomplete for sign in "./\\") or (not before and any(Path().glob(f"{word}*"))):
        return []
    names = [name for name, _ in completions(_edition(context), word, ledger.powers if ledger else ())]
    return [before + word + name[len(word) :] for name in names if name.startswith(word.lower())]


def powers(context: typer.Context, incomplete: str) -> list[str]:
    """The last of a list with commas."""
    from luckless.files.armies.completion import powers_of

    before, comma, word = incomplete.rpartition(",")
    names = ledger.powers if (ledger := _ledger(context)) else powers_of(_edition(context))
    return [before + comma + word + name[len(word) :] for name in names if name.startswith(word.lower())]


def fields(context: typer.Context, incomplete: str) -> list[str]:
    """One level at a time. The only match comes with its own fields, so that the shell does not end the word."""
    above, dot, _ = incomplete.rpartition(".")
    found = [path for key in _fields_of(context, above) if (path := above + dot + key).startswith(incomplete)]
    return found + [f"{found[0]}.{key}" for key in _fields_of(context, found[0])] if len(found) == 1 else found


def _fields_of(context: typer.Context, path: str) -> list[str]:
    from luckless.report.json import types
    from luckless.report.json.listings import ledger_data

    name, group = context.info_name or "", context.parent.info_name if context.parent else ""
    if group == "game":
        shape: Any = ledger_data(ledger) if (ledger := _ledger(context)) else {}
    elif group == "plan":
        shape = types.PLANS[name.replace("defense", "defence")]
    else:
        shape = getattr(types, _RESULTS.get(name, "Result"))
    inner = _parts(context, "", shape)
    for key in path.split(".") if path else ():
        inner = _parts(context, key, inner.get("0" if key.lstrip("-").isdecimal() else key))
    return list(inner)


def _parts(context: typer.Context, key: str, shape: Any) -> dict[str, Any]:
    """Of a result's type, or of real data."""
    from luckless.rules.aftermath import OUTCOMES

    origin, inner = get_origin(shape), get_args(shape)
    if isinstance(shape, dict) or is_typeddict(shape):
        return shape if isinstance(shape, dict) else get_type_hints(shape)
    if origin is dict:
        names: Iterable[str] = {"outcomes": OUTCOMES, "by_luck": ("none", "low", "dice")}.get(key, ())
        names = powers(context, "") if key == "by_owner" else names
        return dict.fromkeys(_edition(context).units if key in _BY_UNIT else names, inner[1])
    if origin is list:
        return {"0": inner[0]}
    either = inner if origin in (UnionType, Union) else ()
    return {name: part for each in either for name, part in _parts(context, key, each).items()}


BY_WHAT_IT_TAKES: dict[str, Completion] = dict.fromkeys(("ARMY", "UNITS"), armies)
BY_WHAT_IT_TAKES |= {"POWER": powers, "A,D": powers, "FIELD": fields, "FIELD=VALUE": fields}
