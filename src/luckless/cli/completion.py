"""What Tab offers in the shell. It never fails: whatever cannot be read offers nothing."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import typer

from luckless.errors import BadInput
from luckless.rules.aftermath import OUTCOMES
from luckless.rules.editions.edition import DEFAULT_EDITION, Edition, built_in
from luckless.rules.protocol import Luck

if TYPE_CHECKING:
    from luckless.game.ledger import Ledger

Completion = Callable[[typer.Context, str], list[str]]


def _typed(context: typer.Context, *parameters: str) -> str | None:
    values = [value for name in parameters if (value := context.params.get(name))]
    return str(values[0][-1] if isinstance(values[0], list | tuple) else values[0]) if values else None


def _ledger(context: typer.Context) -> "Ledger | None":
    from luckless.files.stores.ledger import read_ledger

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
    """Complete an army's last word. With nothing typed, the shell offers files, which may be rosters."""
    from luckless.files.armies.names import completions, last_word

    word, ledger = last_word(incomplete), _ledger(context)
    before = incomplete.removesuffix(word)
    if not incomplete or any(sign in incomplete for sign in "./\\") or (not before and any(Path().glob(f"{word}*"))):
        return []
    names = [name for name, _ in completions(_edition(context), word, ledger.powers if ledger else ())]
    return [before + word + name[len(word) :] for name in names if name.startswith(word.lower())]


def powers(context: typer.Context, incomplete: str) -> list[str]:
    """Complete the last power of a list with commas."""
    from luckless.files.armies.names import powers_of

    before, comma, word = incomplete.rpartition(",")
    names = ledger.powers if (ledger := _ledger(context)) else powers_of(_edition(context))
    return [before + comma + word + name[len(word) :] for name in names if name.startswith(word.lower())]


def places(context: typer.Context, incomplete: str) -> list[str]:
    from luckless.rules.boards.board import board_of

    ledger = _ledger(context)
    with suppress(BadInput):
        names = board_of(_edition(context), ledger.start if ledger else _typed(context, "flag_start")).names()
        return [incomplete + name[len(incomplete) :] for name in names if name.startswith(incomplete.lower())]
    return []


def fields(context: typer.Context, incomplete: str) -> list[str]:
    """Complete one level of a field. An only match comes with its own fields, so that the word does not end."""
    earlier, comma, last = incomplete.rpartition(",")
    if comma:
        return [earlier + comma + field for field in fields(context, last)]
    above, dot, _ = incomplete.rpartition(".")
    found = [path for key in _fields_of(context, above) if (path := above + dot + key).startswith(incomplete)]
    return found + [f"{found[0]}.{key}" for key in _fields_of(context, found[0])] if len(found) == 1 else found


def _fields_of(context: typer.Context, path: str) -> list[str]:
    from luckless.report.json.fields import shape_of
    from luckless.report.json.types import KeyedBy

    name, group = context.info_name or "", context.parent.info_name if context.parent else ""
    kind = {"game": "game", "plan": f"plan_{name.replace('defense', 'defence')}"}.get(group or "", name)
    shape = shape_of({"run": None, "board": "place"}.get(kind, kind.replace("-", "_")))
    for key in path.split(".") if path else ():
        shape = shape.inside(key)
    if shape.is_by_unit:
        return list(_edition(context).units)
    if shape.keyed_by == KeyedBy.POWER:
        return powers(context, "")
    fixed = {KeyedBy.OUTCOME: OUTCOMES, KeyedBy.LUCK: get_args(Luck), None: ["0"] if shape.is_a_list else shape.fields}
    return list(fixed.get(shape.keyed_by, ()))


BY_WHAT_IT_TAKES: dict[str, Completion] = dict.fromkeys(("ARMY", "POOL", "UNITS"), armies)
BY_WHAT_IT_TAKES |= {"PLACE": places, "POWER": powers, "A,D": powers, "FIELDS": fields, "FIELD=VALUE": fields}
