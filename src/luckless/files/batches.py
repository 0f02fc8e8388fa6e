"""The scenarios in files, folders and standard input, one at a time. A bad one does not stop the rest."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from luckless.errors import BadInput, how_to_set, rewording, suggestion
from luckless.files import models, values
from luckless.files.armies import names
from luckless.files.armies.forms import is_long_form
from luckless.files.checking import EXAMPLE, checked, checked_scenario
from luckless.files.document import Document, entries_of
from luckless.files.formats.detect import FORMATS, documents
from luckless.files.formats.encoding import as_text, opened
from luckless.files.merging import Spec
from luckless.files.scenarios import HERE
from luckless.files.settings import SETTINGS_FILE
from luckless.files.sides import LONGEST_NAME

_FILE_KEYS = ("defaults", "scenarios", "anchors", "format", "$schema")
_ROSTER = "a roster. Name it as a side, as in: luckless battle ROSTER 3inf"
_SCENARIO_KEYS = {"attacker", "defender", "kind", "attack", "bombers", "defaults", "scenarios"}


class Entry(NamedTuple):
    spec: Spec | BadInput
    document: Document
    folder: Path = HERE
    is_roster: bool = False

    @property
    def name(self) -> str | None:
        """Known even for a scenario that could not be read."""
        data = self.document.data if isinstance(self.document.data, dict) else {}
        found = [value for key, value in data.items() if str(key).strip().lower() == "name"]
        return str(found[0])[:LONGEST_NAME] if found and isinstance(found[0], str | int | float) else None


def entries(paths: Iterable[str], form: str | None = None) -> Iterator[Entry]:
    for path in paths:
        found = False
        is_folder = os.path.isdir(path)
        for file in _files_in(path) if is_folder else [path]:
            for entry in _from_file(file, form, skip_others=is_folder):
                found = True
                yield entry
        if not found and path != "-":
            yield _failed(BadInput(f"no scenario was found here. {EXAMPLE}"), path)


def _failed(error: BadInput, file: str) -> Entry:
    return Entry(error.at(file), Document(None, file, 0))


def _files_in(folder: str) -> Iterator[str]:
    """Depth first, by name. Links to folders are not followed, so that a loop cannot form."""
    try:
        items = sorted(os.scandir(folder), key=lambda item: item.name)
    except OSError:
        yield folder  # opening it will say why
        return
    for item in items:
        if item.name.startswith((".", "~$")) or item.name == SETTINGS_FILE:
            continue
        if item.is_dir(follow_symlinks=False):
            yield from _files_in(item.path)
        elif Path(item.name).suffix.lower() in FORMATS and (item.is_file() or not os.path.exists(item)):
            yield item.path


def _from_file(file: str, form: str | None, skip_others: bool) -> Iterator[Entry]:
    label = "standard input" if file == "-" else file
    try:
        if file == "-":
            if sys.stdin is None:
                raise BadInput("it is closed. Pipe scenarios in, or name a file.")
            yield from _from_documents(documents(as_text(sys.stdin.buffer), label, form), HERE, skip_others)
            return
        path = Path(file)
        with opened(path) as stream:
            form = form or FORMATS.get(path.suffix.lower())
            yield from _from_documents(documents(stream, label, form), path.parent, skip_others)
    except BadInput as error:
        yield _failed(error, label)


def _from_documents(found: Iterable[Document], folder: Path, skip_others: bool) -> Iterator[Entry]:
    defaults: Spec = {}

    def unpacked(document: Document, top: bool, opens_the_file: bool = False) -> Iterator[Entry]:
        nonlocal defaults
        data = document.data
        if isinstance(data, list) and top:
            for i in range(len(data)):
                yield from unpacked(document.part(i), False)
            return
        if isinstance(data, str) or (isinstance(data, dict) and "attacker" not in data and "kind" not in data):
            keys = {values.key_of(str(key)) for key in data} if isinstance(data, dict) else set()
            if keys & {"defaults", "scenarios"}:
                # Bad defaults end the file: its scenarios would be fought without them.
                parts = _file_parts(document)
                defaults = _defaults(parts["defaults"]) if "defaults" in parts else defaults
                if "scenarios" in parts:
                    yield from unpacked(parts["scenarios"], True)
                return
            if opens_the_file and (other := _other_sort(data, keys)):
                if not skip_others:
                    error = document.placed(BadInput(f"this is not a scenario but {other}."))
                    yield Entry(error, document, is_roster=other == _ROSTER)
                return
        try:
            yield Entry(checked_scenario(data, defaults), document, folder)
        except BadInput as error:
            yield Entry(document.placed(error), document, folder)

    for number, document in enumerate(found):
        yield from unpacked(document, True, opens_the_file=number == 0)


def _file_parts(document: Document) -> dict[str, Document]:
    parts = {}
    with rewording(document.placed):
        for key, typed, _ in entries_of(document.data):
            if key not in _FILE_KEYS and not key.startswith("x_"):
                raise BadInput(f"this key is unknown here. {suggestion(key, _FILE_KEYS[:3])}", key)
            parts[key] = document.part(typed)
        if "format" in parts:
            checked(models.Settings, {"format": parts["format"].data})
        if "scenarios" in parts and not isinstance(parts["scenarios"].data, list):
            raise BadInput("this should be a list. Start each scenario with '- '.", "scenarios")
    return parts


def _defaults(document: Document) -> Spec:
    with rewording(document.placed):
        spec: Spec = checked(models.AnyScenario, {} if document.data is None else document.data)
    return spec


def _other_sort(data: dict[Any, Any] | str, keys: set[str]) -> str | None:
    """What else a file in a folder of scenarios may be."""
    if isinstance(data, str):
        return _ROSTER if data[:1].isdigit() else None
    if keys & (_SCENARIO_KEYS - {"bombers"}) or (keys <= {"name", "bombers", "aa"} and "bombers" in keys):
        return None
    if "powers" in keys:
        return "a ledger. Use 'luckless game show'"
    if keys & {"extends", "switches"}:
        return f"an edition. Name it with {how_to_set('edition', 'FILE')}"
    if ("units" in keys and is_long_form(data) and "target" not in keys) or (
        keys and all(map(names.in_any_edition, keys))
    ):
        return _ROSTER
    return None
