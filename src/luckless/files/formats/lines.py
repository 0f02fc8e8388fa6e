"""Reading a list of battles, with one 'A vs B' on each line."""

import re
from collections.abc import Iterator

from luckless.files.armies.versus import VERSUS
from luckless.files.document import Document

_YAML = re.compile(r"""(?i)- |---|[\[{]|["']?(name|note|kind|defender|defaults|scenarios|units)["']?\s*:""")


def _said(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip(" \t,;") and not line.lstrip().startswith(("#", "//")):
            yield number, line.strip()


def holds_battles(text: str) -> bool:
    """Tell whether at least half of the lines are battles, in a text that is not YAML with such lines as names."""
    lines = [line[:1000] for _, line in _said(text[:100_000])]
    battles = sum(bool(VERSUS.search(line) and re.search("[0-9]", line)) for line in lines)
    return 0 < len(lines) <= 2 * battles and not any(map(_YAML.match, lines))


def documents(text: str, file: str) -> Iterator[Document]:
    return (Document(line, file, number) for number, line in _said(text))
