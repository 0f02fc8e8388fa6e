"""The fields of a result, as its type in types.py declares them. --get, `expect` and Tab completion all ask here."""

from collections import defaultdict
from functools import cache
from types import UnionType
from typing import Annotated, Any, NotRequired, Union, get_args, get_origin, get_type_hints, is_typeddict

from luckless.report.json.types import GameData, KeyedBy, PlaceData, Result


class Shape:
    """What a value may hold, if it is of any of some types."""

    def __init__(self, *hints: Any) -> None:
        self.fields: dict[str, list[Any]] = defaultdict(list)  # the types of each field that it may have
        self.items: list[Any] = []  # the types of the items of a list, or of the values of a mapping
        self.keyed_by: KeyedBy | None = None
        self.is_a_list = False
        for hint in hints:
            self._add(hint)

    def _add(self, hint: Any) -> None:
        origin, parts = get_origin(hint), get_args(hint)
        if origin is Annotated:
            self.keyed_by = parts[1]
            self._add(parts[0])
        elif origin in (NotRequired, Union, UnionType):
            for part in parts:
                self._add(part)
        elif origin in (list, dict):
            self.items.append(parts[-1])
            self.is_a_list |= origin is list
        elif is_typeddict(hint):
            for name, field in get_type_hints(hint, include_extras=True).items():
                self.fields[name].append(field)

    def inside(self, key: str | int) -> "Shape":
        return _shape(*self.fields.get(str(key), self.items))

    @property
    def is_by_unit(self) -> bool:
        return self.keyed_by in (KeyedBy.ARMY, KeyedBy.UNIT)

    def left_out(self, key: str) -> Any:
        """Return what it means that this key is missing: 0, an army of nothing, or None if it means nothing."""
        if self.is_by_unit or (self.keyed_by == KeyedBy.NUMBER and key.removeprefix("-").isdecimal()):
            return 0
        return {} if key in self.fields and self.inside(key).is_by_unit else None


_shape = cache(Shape)  # reading type hints is slow, and a batch asks for the same ones again and again


@cache
def shape_of(kind: str | None) -> Shape:
    """Return the shape of the results of this kind or, with None, of any kind."""
    results = [*get_args(Result), GameData, PlaceData] if kind else get_args(Result)
    return Shape(*(hint for hint in results if kind in (None, *get_args(hint.__annotations__["kind"]))))
