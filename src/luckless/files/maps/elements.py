"""A game file's XML as a plain tree whose elements know their lines."""

import re
from collections.abc import Iterator
from pyexpat import ErrorString, ExpatError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from luckless.errors import BadInput, quoted
from luckless.files.formats.read import DEEPEST, too_deep

_TAKE_ANOTHER = "Use a file from a TripleA map's games folder."
_UNUSED = frozenset({"connection", "stepProperty", "playerTech", "repairRules"})
_OLD_SPELLINGS = {"attatchment": "attachment", "attatchmentList": "attachmentList"}


class Flaw(BadInput):
    """An error in a game file, which knows its line but not yet the file's name."""

    def __init__(self, why: str, line: int) -> None:
        super().__init__(why)
        self.line = line


class Element:
    __slots__ = ("attributes", "children", "line", "tag", "text")

    def __init__(self, tag: str, attributes: dict[str, str], line: int) -> None:
        self.tag, self.attributes, self.line = tag, attributes, line
        self.children: list[Element] = []
        self.text = ""

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default)

    def needed(self, attribute: str) -> str:
        if not (value := self.get(attribute)).strip():
            raise Flaw(f"this <{self.tag}> has no {attribute}. Add one.", self.line)
        return value

    def whole(self, attribute: str) -> int:
        return whole(self.needed(attribute), attribute, self.line)

    def all(self, *path: str) -> Iterator["Element"]:
        """Yield the elements that are reached from this one by these tags."""
        for child in self.children:
            if child.tag == path[0]:
                yield from child.all(*path[1:]) if path[1:] else (child,)


def whole(text: str, what: str, line: int) -> int:
    if not re.fullmatch(r"\s*[+-]?[0-9]{1,10}\s*", text):
        raise Flaw(f"{quoted(what)} is {quoted(text)}, which is not a whole number. Write one, such as 2.", line)
    return int(text.strip())


def parse(text: str) -> Element:
    """Return the <game> element. Entities are refused, and no other file is ever opened."""
    # The library sets the guards. Its own tree would take twice as long to build, and has no lines.
    guarded = DefusedXMLParser()
    parser, top = guarded.parser, Element("", {}, 0)
    opened, words = [top], list[str]()

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(_OLD_SPELLINGS.get(tag, tag), attributes, parser.CurrentLineNumber)
        if tag not in _UNUSED:
            opened[-1].children.append(element)
        opened.append(element)
        if tag == "value":
            words.clear()
            parser.CharacterDataHandler = words.append
        if len(opened) > DEEPEST:
            raise Flaw(too_deep().why, element.line)

    def end(tag: str) -> None:
        element = opened.pop()
        if tag == "value":
            element.text, parser.CharacterDataHandler = "".join(words), None

    def refuse_defaults(*_: object) -> None:
        raise DefusedXmlException  # a default attribute multiplies as an entity does

    parser.StartElementHandler, parser.EndElementHandler, parser.AttlistDeclHandler = start, end, refuse_defaults
    parser.ordered_attributes = False
    parser.DefaultHandlerExpand = parser.CharacterDataHandler = parser.CommentHandler = None
    parser.ProcessingInstructionHandler = None
    body = text.lstrip()
    lines_before = text.count("\n", 0, len(text) - len(body))
    try:
        parser.Parse("\n" * lines_before + re.sub(r"\A<\?xml[^>]*>", _blanked, body), True)
    except DefusedXmlException:
        why = "this declares entities or attributes of its own, which are not read. Write them out in full."
        raise Flaw(why, parser.CurrentLineNumber) from None
    except ExpatError as error:
        raise Flaw(f"this is not sound XML: {ErrorString(error.code)}. {_TAKE_ANOTHER}", error.lineno) from None
    (game,) = top.children or [top]
    if game.tag != "game":
        raise Flaw(f"this is no TripleA game file, which begins with <game>. {_TAKE_ANOTHER}", game.line)
    return game


def _blanked(declaration: re.Match[str]) -> str:
    """Drop the declaration but keep its lines. The text is decoded already, and may have blank lines before it."""
    return "\n" * declaration[0].count("\n")
