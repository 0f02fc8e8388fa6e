"""How a key of a side is declared. Its flag, schema, menu entry, saved form and printed command follow from that."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, get_args, get_type_hints

from luckless.rules.editions.edition import Edition, Unit
from luckless.rules.protocol import ROLES


class Key(NamedTuple):
    meaning: str  # for the schema and the help
    said: str | Callable[[Any, Edition], str] = ""  # beside the army in a report; {} stands for the value
    side: int | None = None  # if only one side has it
    least: int = 0
    most: int | None = None
    help: str = ""  # where the meaning would not do for a flag
    menu: str = ""  # its label, if the menu offers it
    needs: Callable[[Unit], bool] | None = None  # it matters only to a side that has such a unit
    breaks_off: bool = False
    counts_rounds: bool = False
    kind: Any = None  # this and the default are taken from the field
    default: Any = None

    @property
    def description(self) -> str:
        return self.meaning if self.side is None else f"{ROLES[self.side].title()}: {self.meaning}"

    def matters_to(self, units: Iterable[Unit]) -> bool:
        return self.needs is None or any(map(self.needs, units))


def keys_of(record: Any) -> dict[str, Key]:
    """The keys declared on a record's fields, and on those of a record within it."""
    keys = {}
    for name, hint in get_type_hints(record, include_extras=True).items():
        if declared := get_args(hint):
            keys[name] = declared[1]._replace(kind=declared[0], default=record._field_defaults[name])
        else:
            keys |= keys_of(hint)
    return keys
