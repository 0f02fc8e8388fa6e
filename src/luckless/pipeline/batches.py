"""The scenarios in files, folders and standard input, one at a time. A bad one does not stop the rest."""

import glob
import io
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple, cast

from luckless.errors import BadInput, rewording, suggestion
from luckless.files import values
from luckless.files.armies import names
from luckless.files.armies.forms import is_long_form
from luckless.files.armies.shorthand import is_an_army
from luckless.files.armies.versus import VERSUS
from luckless.files.checking import checked
from luckless.files.document import Checked, Document, PassedOver, entries_of
from luckless.files.formats.detect import FORMATS, documents
from luckless.files.formats.read import cannot, opened
from luckless.files.merging import Spec
from luckless.files.scenarios.sides import LONGEST_NAME
from luckless.files.stores.settings import SCORE_FILE, SETTINGS_FILE
from luckless.files.values import HERE
from luckless.hints import how_to_set
from luckless.pipeline.checking import EXAMPLE, checked_scenario, model_of_defaults
from luckless.shell import command

_FILE_KEYS = ("defaults", "scenarios", "anchors", "format", "$schema")
_ROSTER = "a roster. Name it as the attacker or the defender."
_ENOUGH_TO_TELL = 20  # entries
_MAY_HOLD_SCENARIOS = ("", ".txt", ".toml")
_SCENARIO_KEYS = {"attacker", "defender", "fleet", "kind", "attack", "bombers", "against", "defaults", "scenarios"}


class BatchItem(NamedTuple):
    spec: Spec | BadInput | PassedOver
    document: Document
    folder: Path = HERE
    is_roster: bool = False

    @property
    def name(self) -> str | None:
        """The scenario's name, taken from the raw data so that one with an error has it too."""
        data = self.document.data if isinstance(self.document.data, dict) else {}
        found = [value for key, value in data.items() if str(key).strip().lower() == "name"]
        return str(found[0])[:LONGEST_NAME] if found and isinstance(found[0], str | int | float) else None


def entries(paths: Iterable[str], form: str | None = None) -> Iterator[BatchItem]:
    for path in chain.from_iterable(map(_matches, paths)):
        found, why = False, f"no scenario was found here. {EXAMPLE}"
        for entry in _from_folder(path, form) if os.path.isdir(path) else _from_file(path, form, skip_others=False):
            found = found or not isinstance(entry.spec, PassedOver)
            if isinstance(entry.spec, PassedOver) and entry.document.file == path:
                why = entry.spec.why
            else:
                yield entry
        if not found and path != "-":
            yield _failed(BadInput(why), path)


def _matches(path: str) -> list[str]:
    """Expand wildcards, which Windows' shells leave to the program. A path that matches nothing is kept as it is."""
    if path == "-" or os.path.lexists(path):
        return [path]
    path = os.path.expanduser(path)
    return (sorted(glob.glob(path.replace("[", "[[]"))) if "*" in path or "?" in path else []) or [path]


def entries_in(text: str) -> Iterator[BatchItem]:
    """Yield the scenarios in a text that was pasted as an argument."""
    binary: io.BufferedReader = io.BufferedReader(io.BytesIO(text.encode(errors="replace")))
    return _from_documents(documents(binary, "the argument", None), HERE, skip_others=False)


def _failed(error: BadInput, file: str) -> BatchItem:
    return BatchItem(error.at(file), Document(None, file, 0))


def _passed_over(file: str, why: str) -> BatchItem:
    return BatchItem(PassedOver(why), Document(None, file, 0))


def _from_folder(folder: str, form: str | None) -> Iterator[BatchItem]:
    """Walk a folder depth first, by name. Only hidden files, and our own that hold no scenario, go unmentioned."""
    try:
        items = sorted(os.scandir(folder), key=lambda item: item.name)
    except OSError as error:
        yield _failed(cannot("read", Path(folder), error), folder)
        return
    for item in items:
        ending = Path(item.name).suffix.lower()
        if item.name.startswith((".", "~$")) or item.name in (SETTINGS_FILE, SCORE_FILE):
            continue
        if item.is_dir(follow_symlinks=False):  # links to folders could form a loop
            yield from _from_folder(item.path, form)
        elif ending in FORMATS and (os.path.isfile(item) or not os.path.exists(item)):
            yield from _from_file(item.path, form, skip_others=True)
        elif ending in _MAY_HOLD_SCENARIOS and os.path.isfile(item):
            found = list(islice(_from_file(item.path, None, skip_others=True), _ENOUGH_TO_TELL))
            if any(isinstance(entry.spec, dict) for entry in found):
                yield from _from_file(item.path, None, skip_others=True)
            elif found:
                yield _passed_over(item.path, "no scenario was found in it")
        else:
            yield _passed_over(item.path, "it is not a scenario file")


def _from_file(file: str, form: str | None, skip_others: bool) -> Iterator[BatchItem]:
    label = "standard input" if file == "-" else file
    try:
        if file == "-":
            if sys.stdin is None:
                raise BadInput("it is closed. Pipe scenarios in, or name a file.")
            found = documents(cast(io.BufferedReader, sys.stdin.buffer), label, form)
            yield from _from_documents(found, HERE, skip_others)
            return
        path = Path(file)
        with opened(path) as binary:
            ending = path.suffix.lower()
            found = documents(binary, label, form or ("toml" if ending == ".toml" else FORMATS.get(ending)))
            first = list(islice(found, 1))
            if skip_others and not first:
                yield _passed_over(file, "it is empty")
            yield from _from_documents(chain(first, found), path.parent, skip_others)
    except BadInput as error:
        yield _failed(error, label)


def _from_documents(found: Iterable[Document], folder: Path, skip_others: bool) -> Iterator[BatchItem]:
    defaults: Spec = {}
    stated: Spec = {}  # the file's format, which holds for its scenarios

    def unpacked(document: Document, top: bool, opens_the_file: bool = False) -> Iterator[BatchItem]:
        nonlocal defaults, stated
        data = document.data
        if isinstance(data, PassedOver | Checked):
            yield BatchItem(data, document)
            return
        if isinstance(data, list) and top:
            for i in range(len(data)):
                yield from unpacked(document.part(i), False)
            return
        if isinstance(data, str) or (isinstance(data, dict) and "attacker" not in data and "kind" not in data):
            keys = {values.key_of(str(key)) for key in data} - {"$schema"} if isinstance(data, dict) else set()
            if keys & {"defaults", "scenarios"}:
                # Bad defaults end the file: its scenarios would be fought without them.
                parts = _file_parts(document)
                stated = _defaults(part, {"format": part.data}) if (part := parts.get("format")) else stated
                defaults = stated | (_defaults(part, part.data) if (part := parts.get("defaults")) else defaults)
                if "scenarios" in parts:
                    yield from unpacked(parts["scenarios"], True)
                return
            if opens_the_file and (other := _other_sort(data, keys, document.file)):
                if not skip_others:
                    error = document.placed(BadInput(f"this is not a scenario but {other}"))
                    yield BatchItem(error, document, is_roster=other == _ROSTER)
                elif isinstance(data, str) and not is_an_army(data):
                    yield _passed_over(document.file, "it is no battle, nor an army of a built-in edition")
                return
        try:
            yield BatchItem(checked_scenario(data, defaults), document, folder)
        except BadInput as error:
            yield BatchItem(document.placed(error), document, folder)

    for number, document in enumerate(found):
        yield from unpacked(document, True, opens_the_file=number == 0)


def _file_parts(document: Document) -> dict[str, Document]:
    parts = {}
    with rewording(document.placed):
        for key, typed, _ in entries_of(document.data):
            if key not in _FILE_KEYS and not key.startswith("x_"):
                raise BadInput(f"this key is unknown here. {suggestion(key, _FILE_KEYS[:3])}", key)
            parts[key] = document.part(typed)
        if "scenarios" in parts and not isinstance(parts["scenarios"].data, list):
            raise BadInput("this should be a list. Start each scenario with '- '.", "scenarios")
    return parts


def _defaults(document: Document, data: object) -> Spec:
    with rewording(document.placed):
        return dict(checked(model_of_defaults(), {} if data is None else data))


def _other_sort(data: dict[Any, Any] | str, keys: set[str], file: str) -> str | None:
    """Say what sort of file this is and how to use it, such as a roster or a ledger. Return None for a scenario."""
    if isinstance(data, str):
        return _ROSTER if data[:1].isdigit() and not VERSUS.search(data) else None
    if keys & (_SCENARIO_KEYS - {"bombers"}) or (keys <= {"name", "bombers", "aa"} and "bombers" in keys):
        return None
    if "score" in keys:
        return f"the score of Point Luck. Use: {command('point-luck')}"
    if "powers" in keys:
        return f"a game. Use: {command('game', 'show', Path(file))}"
    if keys & {"extends", "switches"}:
        return f"an edition. Name it with {how_to_set('edition', 'FILE')}."
    is_a_side = keys & {"units", "owners"} and is_long_form(data) and "target" not in keys
    return _ROSTER if is_a_side or (keys and all(map(names.in_any_edition, keys))) else None
