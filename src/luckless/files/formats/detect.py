"""Telling a file's format, and reading it into documents."""

import re
import tomllib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TextIO

from luckless.errors import BadInput
from luckless.files.document import Document
from luckless.files.formats import json
from luckless.files.formats.encoding import MOST_BYTES, opened, rest_of, too_deep

_ENDINGS = {"yaml": (".yaml", ".yml"), "json": (".json",), "jsonl": (".jsonl", ".ndjson"), "csv": (".csv", ".tsv")}
FORMATS = {ending: form for form, endings in _ENDINGS.items() for ending in endings}


def documents(stream: TextIO, file: str, form: str | None) -> Iterator[Document]:
    """JSON Lines are read as they arrive. With no `form`, the content decides."""
    head: list[str] = []
    if form in (None, "jsonl"):
        while len(head) < 1000 and (line := stream.readline(MOST_BYTES + 2)):
            head.append(line)
            if line.strip() and not line.startswith("```"):
                break
        if _starts_json_lines(head[-1].strip() if head else "", form, stream.seekable()):
            yield from json.line_documents(json.stream_lines(stream, head), file, not stream.seekable())
            return
    text = rest_of(stream, "".join(head))
    if form not in ("yaml", "csv"):
        form = _told_from(text, form)
    if form == "jsonl":
        yield from json.line_documents(text.split("\n"), file)
    elif form == "json":
        yield from json.documents(text, file)
    elif form == "csv":
        from luckless.files.formats import csv

        yield from csv.documents(text, file)
    elif form == "toml":
        yield _toml(text, file)
    else:
        from luckless.files.formats import yaml

        yield from yaml.documents(text, file)


def _starts_json_lines(first: str, form: str | None, on_disk: bool) -> bool:
    if form and not on_disk:
        return True  # asked for, and a pipe may not be waited on
    if first.startswith("[") or first.endswith(("{", "[", ":")) or (first.endswith(",") and not first.endswith("},")):
        return False  # JSON over several lines
    return bool(form or re.match(r'\{(\s*"|[^:#]*$)', first))


def _told_from(text: str, claimed: str | None) -> str:
    if claimed == "toml":
        return claimed
    lines = [line for line in text[:200_000].split("\n")[:200] if line.strip()]
    whole = sum(line.startswith('{"') and line.rstrip().endswith("}") for line in lines)
    if len(lines) > 1 and 2 * whole >= len(lines) and not re.search(r"(?m)^(---|\[)", text[:200_000]):
        return "jsonl"
    if claimed or re.match(r'\s*(\[\s*)?\{\s*"', text):
        return "json"
    if lines and not re.match(r"\s*(#|---|- |[\[{%])", lines[0]) and re.search(r"[,;\t|]", text):
        from luckless.files.formats.csv import find_header

        if find_header(text):
            return "csv"
    return "yaml"


def _toml(text: str, file: str) -> Document:
    try:
        return Document(tomllib.loads(text), file, 0)
    except ValueError as error:
        return Document(BadInput(f"this is not valid TOML: {error}.", where=file), file, 0)
    except RecursionError:
        return Document(too_deep().at(file), file, 0)


def only_document(path: Path, may_be_empty: bool = False) -> Document:
    """For files that hold one thing: a roster, an edition, a ledger, the settings."""
    form = {".json": "json", ".toml": "toml"}.get(path.suffix.lower(), "yaml")
    with opened(path) as stream:
        found = list(islice(documents(stream, str(path), form), 2))
    if not found and may_be_empty:
        return Document({}, str(path), 1)
    if not found:
        raise BadInput("the file is empty. Fill it in, or remove it.", where=str(path))
    for document in found:
        if isinstance(document.data, BadInput):
            raise document.placed(document.data)
    if len(found) > 1:
        raise found[1].placed(BadInput("this file should hold one document, and a second starts here. Remove it."))
    return found[0]
