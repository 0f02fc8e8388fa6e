"""Checking data with pydantic, and saying in our own words why it does not fit.

Each type here first reads a value as people write it, and then checks it strictly.
"""

from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Any, Literal, Required, Union, cast, get_args

from pydantic import BeforeValidator, ConfigDict, Discriminator, Field, Tag, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from luckless.errors import BadInput, inside, quoted, rewording, suggestion
from luckless.files import values
from luckless.files.document import entries_of
from luckless.files.formats.detect import only_document
from luckless.text import plain

_validators: dict[int, Any] = {}  # by the model's id: hashing a model would take longer than checking with it
_MEANT_WHEN_BLANK = ("name", "what", "defender_loses_before")


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise BadInput(f"{quoted(value)} is not text. Write text here, in quotes if need be.")
    return value


def _label(value: object) -> str | int:
    """Read a name, which may be written as a number, such as 1942."""
    if type(value) is float and abs(value) < 1e30:
        return str(int(value) if value.is_integer() else value)
    return value if type(value) is int else _text(value)


Text = Annotated[str, BeforeValidator(_text)]
Label = Annotated[str | int, BeforeValidator(_label)]
Truth = Annotated[bool, BeforeValidator(values.truth)]
Wholes = Annotated[list[int], BeforeValidator(values.wholes)]


def about(kind: Any, description: str) -> Any:
    return Annotated[kind, Field(description=description)]


def whole(least: int | None = None, most: int | None = None, read: Callable[[object], int] = values.whole) -> Any:
    return Annotated[int, Field(ge=least, le=most), BeforeValidator(read)]


def choice(*words: str) -> Any:
    return Annotated[Literal[words], BeforeValidator(partial(values.choice, choices=words))]


def switch(kind: Any) -> Any:
    """Return the model for a type that the rules declare: bool, or a Literal of some words."""
    return Truth if kind is bool else choice(*get_args(kind))


def listed(item: Any, most: int | None = None) -> Any:
    """Return the model of a list. One item by itself stands for a list of one."""
    as_list = BeforeValidator(lambda value: value if isinstance(value, list) else [value])
    return Annotated[list[item], Field(max_length=most), as_list]


@lru_cache(maxsize=512)
def _is_plain(key: object) -> bool:
    return key == values.key_of(str(key))


def named(item: Any) -> Any:
    """Return the model of a mapping whose keys are names, which keep their spelling."""

    def read(value: object) -> dict[str, Any]:
        if isinstance(value, dict) and all(map(_is_plain, value)):
            return value
        return {plain(str(typed)): entry for _, typed, entry in entries_of(value)}

    return Annotated[dict[str, item], BeforeValidator(read)]


def shape(value: object) -> str:
    return "<mapping>" if isinstance(value, dict) else "<list>" if isinstance(value, list) else "<text>"


def by_shape(example: str, shapes: dict[str, Any], shape_of: Callable[[Any], str] = shape) -> Any:
    """Return a union whose branch is picked by the value's shape, so that an error speaks of that branch alone."""
    takes: tuple[type, ...] = (str, int, float) if shapes["<text>"] is Label or "<number>" in shapes else (str,)
    takes += tuple(kind for kind, tag in ((list, "<list>"), (dict, "<mapping>")) if tag in shapes)

    def read(value: object) -> object:
        if not isinstance(value, takes):
            raise BadInput(f"{quoted(value)} cannot be used here. Write something like {example}.")
        return value

    branches = tuple(Annotated[kind, Tag(tag)] for tag, kind in shapes.items())
    return Annotated[Union[branches], Discriminator(shape_of), BeforeValidator(read)]  # noqa: UP007 (built at run time)


def _check_format(value: object, newest: int) -> None:
    with inside("format"):
        number = values.whole(value)
    if not 1 <= number <= newest:
        fix = "Upgrade luckless." if number > newest else f"Use {newest}."
        raise BadInput(f"this file has format {number}, and this luckless reads up to format {newest}. {fix}", "format")


def record(
    name: str,
    fields: dict[str, Any],
    hint: Callable[[str], str | None] | None = None,
    needed: Container[str] = (),
    doc: str = "",
    newest: int = 1,
) -> Any:
    """Return the model of a mapping with known keys, in any letter case. An empty value counts as left out.

    `hint` takes an unknown key and may give advice. `newest` is the last format that can be read.
    """

    def read(value: object) -> dict[str, Any]:
        if not (isinstance(value, dict) and value.keys() <= fields.keys()):
            value = {key: entry for key, _, entry in entries_of(value)}
        if "format" in fields and value.get("format") not in (None, "", newest):
            _check_format(value["format"], newest)  # first, since a later format has keys that we do not know
        tidied = {}
        for key, entry in value.items():
            if key not in fields:
                raise BadInput(f"this key is unknown here. {(hint and hint(key)) or suggestion(key, fields)}", key)
            if entry is not None and (type(entry) is not str or entry.strip() or key in _MEANT_WHEN_BLANK):
                tidied[key] = entry
        return tidied

    types = {key: Required[kind] if key in needed else kind for key, kind in fields.items()}
    model = cast(Any, TypedDict)(name, types, total=False)
    model.__doc__ = doc
    return Annotated[with_config(ConfigDict(extra="forbid", strict=True))(model), BeforeValidator(read)]


def checked(model: Any, data: object) -> Any:
    if id(model) not in _validators:
        _validators[id(model)] = TypeAdapter(model).validator
    try:
        return _validators[id(model)].validate_python(data)
    except ValidationError as failure:
        raise _explained(failure) from None


def _explained(failure: ValidationError) -> BadInput:
    error = failure.errors(include_url=False)[0]
    path = [step for step in error["loc"] if not str(step).startswith("<")]
    value, limits = quoted(error["input"]), error.get("ctx", {})
    if isinstance(own := limits.get("error"), BadInput):
        return own.inside(*path)
    if error["type"] == "missing":
        return BadInput("this is missing. Add it.", *path)
    if "ge" in limits:
        return BadInput(f"{value} is too low. Use {limits['ge']:,} or more.", *path)
    if "le" in limits:
        return BadInput(f"{value} is past the limit. Use {limits['le']:,} or less.", *path)
    if "max_length" in limits:
        why = f"this lists {len(error['input'])}, which is past the limit. List {limits['max_length']} or fewer."
        return BadInput(why, *path)
    fix = "Write a number such as 0.001." if error["type"] == "finite_number" else "'luckless schema' shows what can."
    return BadInput(f"{value} cannot be used here. {fix}", *path)


@contextmanager
def checked_file(path: Path, model: Any, may_be_empty: bool = False) -> Iterator[Any]:
    """Read and check a file that holds one thing. An error that is raised while the data is in use gets its line."""
    document = only_document(path, may_be_empty)
    with rewording(document.placed):
        yield checked(model, document.data)
