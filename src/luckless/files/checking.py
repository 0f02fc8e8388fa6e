"""Checking data against a model, and saying in our own words why it does not fit."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from luckless.errors import BadInput, quoted, rewording
from luckless.files.formats.detect import only_document

_validators: dict[int, Any] = {}  # by the model's id: hashing a model would take longer than checking with it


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
    """The data of a file that holds one thing. An error while it is in use gets its line."""
    document = only_document(path, may_be_empty)
    with rewording(document.placed):
        yield checked(model, document.data)
