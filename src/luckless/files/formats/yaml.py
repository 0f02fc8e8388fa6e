"""Reading and writing YAML.

Values are built here from the parser's events. That gives YAML 1.2 scalars (`no` is text, `010` is ten), lines,
repeated keys beside a merge, and limits that act before any harm is done. No tag can make anything but plain data.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from luckless.errors import BadInput, quoted
from luckless.files.document import Document, LinedList, LinedMap, Repeated
from luckless.files.formats.read import DEEPEST, too_deep

MOST_IN_AN_ALIAS = 50_000  # values
MOST_BY_ALIASES = 5_000_000

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONSTANTS: dict[str, bool | None] = dict.fromkeys(("null", "Null", "NULL", "~", ""))
_CONSTANTS |= dict.fromkeys(("true", "True", "TRUE"), True) | dict.fromkeys(("false", "False", "FALSE"), False)
_NUMBER = re.compile(
    r"[-+]?(?:(?P<whole>[0-9]{1,30})|(?![0-9]{1,3}\.000$)(?:[0-9]{1,30}\.[0-9]*|\.[0-9]+|[0-9]{1,30}(?=[eE]))(?:[eE][-+]?[0-9]{1,3})?)"
)
_TEXT_KEYS = ("name", "note", "title", "what")  # 1.10 and 007 stay as they were typed
_PLAIN_TAGS = {
    None,
    "!",
    *(f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "null", "map", "seq")),
}
_BREAK = re.compile(r"^(?=---(?:[ \t]|$))", re.MULTILINE)


def documents(text: str, file: str) -> Iterator[Document]:
    """Yield the documents. Each is parsed by itself, so that a broken one does not stop the rest."""
    builder = _Builder(file)
    for chunk in _BREAK.split(re.sub(r"(?m)^%YAML .*$", "", text)):
        try:
            yield from builder.documents(chunk)
        except BadInput as error:
            yield Document(error, file, builder.offset)
            if builder.expanded > MOST_BY_ALIASES:
                return
        builder.offset += chunk.count("\n")


class _Builder:
    def __init__(self, file: str) -> None:
        self.file = file
        self.offset = 1
        self.expanded = 0  # values that aliases have stood for
        self.size = 0  # values so far, with aliases counted in full
        self.deepest = 0
        self.anchors: dict[str, tuple[Any, int, int]] = {}

    def documents(self, text: str) -> Iterator[Document]:
        try:
            self.parser = _Parser(text)
            while not isinstance(event := self.parser.get_event(), yaml.StreamEndEvent):
                if isinstance(event, yaml.NodeEvent):
                    self.anchors = {}
                    if (data := self.value(event, 0)) is not None:
                        yield Document(data, self.file, self.line(event))
        except yaml.MarkedYAMLError as error:
            raise self.syntax_error(error, text) from None
        except (yaml.YAMLError, UnicodeError):
            found = re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text)
            line = self.offset + text.count("\n", 0, found.start() if found else 0)
            why = f"the character {quoted(found[0]) if found else 'here'} cannot stand in YAML. Remove it."
            raise BadInput(why, where=f"{self.file}, line {line}") from None

    def syntax_error(self, error: yaml.MarkedYAMLError, text: str) -> BadInput:
        mark = error.problem_mark
        if mark and "depth" in (error.problem or ""):  # the parser looks ahead, and may get there first
            return too_deep().at(f"{self.file}, line {self.offset + mark.line}")
        if error.context_mark and any(word in (error.context or "") for word in ("flow", "quoted", "simple key")):
            mark = error.context_mark  # where the unclosed thing began
        number = mark.line if mark else 0
        line = text.split("\n", number + 1)[min(number, text.count("\n"))]
        fix = "Check the indentation, brackets and quotes; text that holds ': ' needs quotes."
        if "\t" in line[: len(line) - len(line.lstrip())]:
            fix = "Indent with spaces, not tabs."
        where = f"{self.file}, line {self.offset + number}"
        return BadInput(f"this is not valid YAML ({error.problem}). {fix}", where=where)

    def line(self, event: Any) -> int:
        return int(self.offset + event.start_mark.line)

    def refuse(self, why: str, event: Any) -> BadInput:
        return BadInput(why, where=f"{self.file}, line {self.line(event)}")

    def value(self, event: Any, depth: int, as_text: bool = False) -> Any:
        kind = type(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, depth)
        if event.tag not in _PLAIN_TAGS:
            why = f"the tag {quoted(event.tag)} is not allowed. Remove it, or put the text in quotes."
            raise self.refuse(why, event)
        if depth > DEEPEST:
            raise self.refuse(too_deep().why, event)
        size, deepest, self.deepest = self.size, self.deepest, depth
        self.size += 1
        if kind is yaml.ScalarEvent:
            value = event.value
            self.size += len(value) // 20
            is_text = event.style or (event.tag or "").endswith("str") or (as_text and value not in ("", "~", "null"))
            if not is_text:
                value = _scalar(value)
        elif kind is yaml.MappingStartEvent:
            value = self.mapping(depth + 1)
        else:
            value = self.sequence(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - size, self.deepest - depth)
        self.deepest = max(deepest, self.deepest)
        return value

    def alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self.anchors:
            name = event.anchor[:40]
            raise self.refuse(f"*{name} has no anchor. Put &{name} on a value earlier in the same document.", event)
        value, size, height = self.anchors[event.anchor]
        self.size += size
        self.expanded += size
        self.deepest = max(self.deepest, depth + height)
        if size > MOST_IN_AN_ALIAS or self.expanded > MOST_BY_ALIASES:
            limits = f"{MOST_IN_AN_ALIAS:,} values for one alias and {MOST_BY_ALIASES:,} for a file"
            raise self.refuse(f"the aliases expand past the limit of {limits}. Use fewer.", event)
        if depth + height > DEEPEST:
            raise self.refuse(too_deep().why, event)
        return value

    def sequence(self, depth: int) -> LinedList:
        items = LinedList()
        items.lines = {}
        while type(event := self.parser.get_event()) is not yaml.SequenceEndEvent:
            items.lines[len(items)] = self.line(event)
            items.append(self.value(event, depth))
        return items

    def mapping(self, depth: int) -> LinedMap:
        entries = LinedMap()
        entries.lines = {}
        merged: list[Any] = []
        while type(event := self.parser.get_event()) is not yaml.MappingEndEvent:
            if type(event) is not yaml.ScalarEvent:
                raise self.refuse("a key must be plain text, as in 'infantry: 3'.", event)
            key: Any = event.value
            value = self.value(self.parser.get_event(), depth, key.lower() in _TEXT_KEYS)
            if key == "<<" and not event.style and not merged:
                merged = value if isinstance(value, list) else [value]
                if not all(isinstance(source, LinedMap) for source in merged):
                    raise self.refuse("'<<' merges mappings only. Give it an alias of one, as in '<<: *base'.", event)
                continue
            key = Repeated(key) if key in entries or (key == "<<" and not event.style) else key
            entries[key], entries.lines[key] = value, self.line(event)
        for source in merged:
            for key in source:
                if key not in entries:
                    entries[key], entries.lines[key] = source[key], source.lines[key]
        return entries


def _scalar(text: str) -> object:
    if text in _CONSTANTS:
        return _CONSTANTS[text]
    number = _NUMBER.fullmatch(text)
    return text if number is None else int(text) if number["whole"] else float(text)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def text(self, text: str) -> yaml.ScalarNode:
        style = "'" if _NUMBER.fullmatch(text) else None if text.isprintable() else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.text)
_Dumper.add_multi_representer(dict, _Dumper.represent_dict)
_Dumper.add_multi_representer(list, _Dumper.represent_list)


def dumped(data: object, flow: bool | None = None) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=flow, width=100)
