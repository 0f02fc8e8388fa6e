"""Checking data against a model. Clean data passes at once; the rest is tidied first, or refused with a fix."""

from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import Discriminator, Tag, TypeAdapter, ValidationError
from typing_extensions import is_typeddict

from luckless.errors import BadInput, nearest, quoted, suggestion
from luckless.files import models, values
from luckless.files.document import Repeated
from luckless.files.text import DEEPEST, FORMAT, too_deep
from luckless.rules.house_rules import SETTINGS

_SPELLINGS = {"defense": "defence"}


@cache
def _validator(model: Any) -> Any:
    return TypeAdapter(model).validator.validate_python


def checked(model: Any, data: object) -> Any:
    if isinstance(data, dict) and data.get("format", FORMAT) != FORMAT:
        _check_format(data["format"])
    try:
        return _validator(model)(data)
    except ValidationError:
        data = _tidy(data, model)
    if isinstance(data, dict):
        _check_format(data.get("format", FORMAT))
    try:
        return _validator(model)(data)
    except ValidationError as failure:
        raise _explained(failure) from None


def _check_format(value: object) -> None:
    try:
        number = values.whole(value)
    except BadInput as error:
        raise error.inside("format") from None
    if number != FORMAT:
        fix = "Upgrade luckless." if number > FORMAT else f"Use {FORMAT}."
        raise BadInput(f"this file has format {number}, and this luckless reads format {FORMAT}. {fix}", "format")


def _explained(failure: ValidationError) -> BadInput:
    error = failure.errors()[0]
    path = [step for step in error["loc"] if not str(step).startswith("<")]
    value, limits = quoted(error["input"]), error.get("ctx", {})
    if error["type"] == "missing":
        return BadInput("this is missing. Add it.", *path)
    if "ge" in limits:
        return BadInput(f"{value} is too low. Use {limits['ge']:,} or more.", *path)
    if "le" in limits:
        return BadInput(f"{value} is past the limit. Use {limits['le']:,} or less.", *path)
    return BadInput(f"{value} cannot be used here. {error['msg']}.", *path)


@cache
def _fields(model: Any) -> dict[str, Any]:
    return get_type_hints(model, include_extras=True)


def _tidy(value: Any, hint: Any) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        for note in parts[1:]:
            if isinstance(note, Discriminator) and callable(note.discriminator):
                return _tidy(value, _branch(value, parts[0], str(note.discriminator(value))))
        return _tidy(value, parts[0])
    if origin is Literal:
        return values.choice(value, parts)
    if origin is list:
        if parts[0] is int:
            return values.wholes(value)
        return [_inside(i, item, parts[0]) for i, item in enumerate(value if isinstance(value, list) else [value])]
    if origin is dict or is_typeddict(hint):
        return _tidy_mapping(value, hint)
    if origin in (Union, UnionType) and type(value) in (int, float):
        return str(int(value) if value == int(value) else value) if abs(value) < 1e30 else _tidy(value, str)
    if hint is Any:
        return value
    if hint in (int, bool, float):
        return {int: values.whole, bool: values.truth, float: values.number}[hint](value)
    if not isinstance(value, str):
        raise BadInput(f"{quoted(value)} is not text. Write text here, in quotes if need be.")
    return value


def _branch(value: object, union: Any, tag: str) -> Any:
    branches = {note.tag: part for part in get_args(union) for note in get_args(part)[1:] if isinstance(note, Tag)}
    if tag not in branches or not (isinstance(value, str | dict | list) or branches[tag] == models.Label):
        example = (
            "classic"
            if models.Label in branches.values()
            else "'inf, arm'"
            if "<list>" in branches
            else "'3 inf, 2 arm'"
        )
        raise BadInput(f"{quoted(value)} cannot be used here. Write something like {example}.")
    return branches[tag]


def _inside(step: str | int, value: Any, hint: Any) -> Any:
    try:
        return _tidy(value, hint)
    except BadInput as error:
        raise error.inside(step) from None


def _tidy_mapping(value: Any, hint: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise BadInput(f"{quoted(value)} is not a mapping. Write keys and values here, as in 'key: value'.")
    fields = _fields(hint) if is_typeddict(hint) else None
    tidied = {}
    seen: set[str] = set()
    for typed, item in value.items():
        key = tidy_key(typed, seen)
        if fields is None:
            tidied[values.plain(str(typed))] = _inside(key, item, get_args(hint)[1])  # a name keeps its spelling
            continue
        key = _SPELLINGS.get(key, key)
        if key not in fields:
            raise _unknown_key(key, hint)
        if item is not None and item != "" and not (isinstance(item, str) and item.isspace()):
            tidied[key] = _inside(key, item, fields[key])
    return tidied


def tidy_key(typed: object, seen: set[str]) -> str:
    key = values.key_of(typed.key if isinstance(typed, Repeated) else str(typed))
    if key in seen or isinstance(typed, Repeated):
        raise BadInput("this key is there twice. Remove one, or join them.", key)
    seen.add(key)
    return key


def tidy_keys(value: Any, depth: int = 0) -> Any:
    """For data of no fixed shape."""
    if depth > DEEPEST:
        raise too_deep()
    if not isinstance(value, dict | list):
        return value
    seen: set[str] = set()
    tidied = {}
    for typed, item in value.items() if isinstance(value, dict) else enumerate(value):
        key = tidy_key(typed, seen) if isinstance(value, dict) else typed
        try:
            tidied[key] = tidy_keys(item, depth + 1)
        except BadInput as error:
            raise (error.inside(key) if depth < 4 else error) from None
    return tidied if isinstance(value, dict) else list(tidied.values())


def _unknown_key(key: str, model: Any) -> BadInput:
    fields = _fields(model)
    fix = suggestion(key, fields)
    if model is models.Side and not nearest(key, fields):
        fix = f"Beside standing orders, units go under 'units'. {fix}"
    elif key in SETTINGS and "house_rules" in fields:
        fix = "Put it under house_rules."
    elif model in models.KINDS.values():
        kinds = [kind for kind, other in models.KINDS.items() if key in _fields(other)]
        if key in _fields(models.Side) and "attacker" in fields:
            fix = "Put it under attacker or defender, beside 'units'."
        elif kinds:
            fix = f"It belongs to 'kind: {kinds[0]}'."
    return BadInput(f"this key is unknown here. {fix}", key)
