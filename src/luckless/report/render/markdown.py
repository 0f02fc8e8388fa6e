"""Drawing a page as Markdown, for a forum post."""

import re
from collections.abc import Iterable, Sequence

from luckless.errors import printable
from luckless.report.page import Command, Grid, Page, Words, plain

_RULES = {"l": "---", "r": "--:", "c": ":-:"}


def escaped(words: Words) -> str:
    text = re.sub(r"[\\`*_\[\]<>|&~$]|^[#+=-]", r"\\\g<0>", printable(plain(words)))
    return re.sub(r"^(\d+)([.)](?: |$))", r"\1\\\2", text)  # or it would begin a numbered list


def row(cells: Iterable[Words]) -> str:
    return f"| {' | '.join(map(escaped, cells))} |\n"


def heading(headings: Sequence[Words], align: str) -> str:
    return row(headings) + f"|{'|'.join(_RULES[side] for side in align.ljust(len(headings), 'l'))}|\n"


def render(page: Page) -> str:
    parts = []
    for block in page:
        if isinstance(block, Grid):
            parts.append(f"\n{heading(block.headings, block.align)}{''.join(map(row, block.rows))}\n")
        elif isinstance(block, Command):
            parts.append(f"\n```\n{printable(block.text.strip())}\n```\n\n")  # an indent fails after a list
        elif block.lead:
            label = escaped(block.lead.strip())
            parts.append(f"{f'- **{label}:**' if label else '  -'} {escaped(block.text)}\n")
        else:
            text = escaped(plain(block.text).strip())
            parts.append(f"\n**{text}**\n\n" if "bold" in block.style and text else f"\n{text}\n\n")
    return re.sub(r"\n{3,}", "\n\n", "".join(parts)).strip("\n") + "\n"
