"""Telling a file's format, and reading it into documents."""

import re
import tomllib
from collections.abc import Iterator
from importlib import import_module
from io import BufferedReader
from itertools import islice
from pathlib import Path

from luckless.errors import BadInput
from luckless.files.document import Document
from luckless.files.formats import json, lines
from luckless.files.formats.encoding import as_text
from luckless.files.formats.read import MOST_BYTES, opened, rest_of, too_deep

_ENDINGS = {"yaml": (".yaml", ".yml"), "json": (".json",), "jsonl": (".jsonl", ".ndjson"), "csv": (".csv", ".tsv")}
_ENDINGS["xlsx"] = (".xlsx", ".xlsm")
FORMATS = {ending: form for form, endings in _ENDINGS.items() for ending in endings}
ZIP, _OLD_WORKBOOK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # how .xlsx and .xls files begin
_WRITTEN = re.compile(r"format: [0-9]")  # our own YAML, which format 1 wrote under any ending
_SIGNS_OF_A_SUMMARY = re.compile(
    r"(?:Summary|Post).for.game|(?:attack|defend).with.[0-9]|Battle.score|Casualties.for|[Bb]ombing.raid.in"
)


def documents(binary: BufferedReader, file: str, form: str | None) -> Iterator[Document]:
    """Yield a file's documents, and JSON Lines as they arrive. With no `form`, the content decides the format."""
    if binary.peek().startswith(ZIP):
        from luckless.files.formats import xlsx

        return xlsx.documents(binary, file)
    return _from_text(binary, file, None if form == "xlsx" else form)


def _from_text(binary: BufferedReader, file: str, form: str | None) -> Iterator[Document]:
    if binary.peek().startswith((ZIP, _OLD_WORKBOOK)):
        raise BadInput("this is a workbook or an archive, not text. Scenarios may be saved as .xlsx or CSV.")
    stream, head = as_text(binary), list[str]()
    if form in (None, "jsonl"):
        while len(head) < 1000 and (line := stream.readline(MOST_BYTES + 2)):
            head.append(line)
            if line.strip() and not line.startswith("```"):
                break
        if _starts_json_lines(head[-1].strip() if head else "", form, stream.seekable()):
            yield from json.line_documents(json.stream_lines(stream, head), file, not stream.seekable())
            return
    text = rest_of(stream, "".join(head))
    form = _told_from(text, form)
    if form == "jsonl":
        yield from json.line_documents(text.split("\n"), file)
    elif form == "toml":
        yield from _toml(text, file)
    elif form == "triplea":
        from luckless.files.triplea import history

        yield from history.documents(text, file)
    else:  # each other format has a module of its own name, loaded only now
        yield from import_module(f"luckless.files.formats.{form}").documents(text, file)


def _starts_json_lines(first: str, form: str | None, on_disk: bool) -> bool:
    if form and not on_disk:
        return True  # asked for, and a pipe may not be waited on
    is_cut_short = first.endswith(("{", "[", ":", ",")) and not first.endswith("},")  # JSON over several lines
    if _WRITTEN.match(first) or first.startswith("[") or is_cut_short:
        return False
    return bool(form or re.match(r'\{(\s*"|[^:#]*$)', first))


def _told_from(text: str, claimed: str | None) -> str:
    if _WRITTEN.match(text):
        return "yaml"
    if claimed in ("toml", "triplea"):
        return claimed
    if not claimed and is_a_summary(text):
        return "triplea"
    if claimed not in ("yaml", "csv"):
        first = [line for line in text[:200_000].split("\n")[:200] if line.strip()]
        whole = sum(line.startswith('{"') and line.rstrip().endswith("}") for line in first)
        if len(first) > 1 and 2 * whole >= len(first) and not re.search(r"(?m)^(---|\[)", text[:200_000]):
            return "jsonl"
        if claimed or re.match(r'\s*(\[\s*)?\{\s*"', text):
            return "json"
    if claimed == "csv" or (not (claimed or re.match(r"\s*(#|---|- |[\[{%])", text)) and re.search(r"[,;\t|]", text)):
        from luckless.files.formats.csv import find_header

        if find_header(text):
            return "csv"
    return "lines" if lines.holds_battles(text) else claimed or "yaml"


def is_a_summary(text: str) -> bool:
    """Tell whether the text is TripleA's summary of a turn. Its reader is loaded only if there are signs of one."""
    if not _SIGNS_OF_A_SUMMARY.search(text, 0, 200_000):
        return False
    from luckless.files.triplea import grammar

    return grammar.is_a_summary(text[:200_000])


def _toml(text: str, file: str) -> list[Document]:
    try:
        return [Document(tomllib.loads(text), file, 0)] if text.strip() else []
    except ValueError as error:
        return [Document(BadInput(f"this is not valid TOML: {error}.", where=file), file, 0)]
    except RecursionError:
        return [Document(too_deep().at(file), file, 0)]


def only_document(path: Path, may_be_empty: bool = False) -> Document:
    """Read a file that must hold one document: a roster, an edition, a ledger or the settings."""
    form = {".json": "json", ".toml": "toml"}.get(path.suffix.lower(), "yaml")
    with opened(path) as binary:
        found = list(islice(_from_text(binary, str(path), form), 2))
    if not found and may_be_empty:
        return Document({}, str(path), 1)
    if not found:
        raise BadInput("the file is empty. Fill it in, or remove it.", where=str(path))
    for document in found:
        if isinstance(document.data, BadInput):
            raise document.placed(document.data)
    if len(found) > 1:
        raise found[1].placed(BadInput("this file should hold one document, and a second starts here. Remove it."))
    if isinstance(found[0].data, dict):
        found[0].data.pop("$schema", None)  # for editors
    return found[0]
