"""Drawing a dialog in a window of a given size. Whatever does not fit can be scrolled to, and the rules say so."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from luckless.cli.table.form import LABEL_WIDTH
from luckless.cli.table.keys import Key, Step, in_groups
from luckless.cli.table.prompter import Choosing
from luckless.cli.table.screen.dialog import MORE, Dialog
from luckless.cli.table.screen.editor import Editor
from luckless.errors import printable
from luckless.report.page import GAP, Header, Line, Page, Span, height, plain, without_gaps
from luckless.report.pages.choices import offer_lines
from luckless.report.render.terminal import painted, render

Item = list[Span]
_NARROWEST, _WIDEST = 20, 118  # columns of text
_MOST_HEADER_LINES, _MOST_BAR_LINES = 3, 2
_FEWEST_ROWS_FOR_GAPS = 14
_ALWAYS = Key.BACK, Key.QUIT, Key.HELP  # on the bar
_EDITING = {"+/-": "One more or fewer", "Tab": "Complete", "Up": "Earlier armies"}


class Frame(NamedTuple):
    lines: list[str]  # with escape codes for their colours
    cursor: tuple[int, int] | None = None  # its column and row


class Painter:
    """Draws frames. It keeps the pages of the last one, since a long page takes a while."""

    def __init__(self) -> None:
        self._width = 0
        self._drawn: list[tuple[Page, list[str]]] = []
        self._drawn_before: list[tuple[Page, list[str]]] = []

    def frame(self, dialog: Dialog, columns: int, rows: int) -> Frame:
        width = min(max(columns - 2, _NARROWEST), _WIDEST)
        self._drawn_before, self._drawn, self._width = self._drawn if width == self._width else [], [], width
        head, bar, news = _header(dialog.header, width), _bar(dialog, width), self._lines(dialog.news)
        room = max(1, rows - len(head) - len(bar) - 2)
        pinned, news = (news, []) if len(news) <= room // 2 else ([], news)
        dialog.room = room = room - len(pinned)
        asked, focus, column = ([], None, None) if dialog.lists_keys else self._question(dialog)
        subject, is_cut = self._subject(dialog, room - len(asked) - len(news))
        if len(subject) + len(asked) > room and room < _FEWEST_ROWS_FOR_GAPS:
            subject = [line for line in subject if line.strip()]
        body = [*subject, *asked, *news]
        last = max(0, len(body) - room)
        top = 0 if (dialog.prompt.from_the_top and not news) or dialog.lists_keys else last
        if focus is not None:
            top = min(last, len(subject) + focus)
        if dialog.top is not None:
            top = dialog.top = min(dialog.top, last)
        dialog.top_as_drawn = 0 if is_cut else top
        up, down = ("PgUp", "PgDn") if dialog.prompt.question and not dialog.lists_keys else ("Up", "Down")
        above = f"{up}: {top} more above" if top else f"{up}: all the details" if is_cut else ""
        below = f"{down}: {last - top} more below" if top < last else ""
        shown = body[top : top + room]
        inside = [*shown, *[""] * (room - len(shown)), *pinned]
        lines = [*head, _rule(above, width), *inside, _rule(below, width), *bar]
        row = -1 if focus is None else len(subject) + focus - top
        cursor = (column + 1, len(head) + 1 + row) if column is not None and 0 <= row < room else None
        return Frame([f" {line}" for line in lines], cursor)

    def _lines(self, page: Page) -> list[str]:
        """Draw a page. It may run into the right margin, which spares a table of rounds from wrapping."""
        lines = next((lines for drawn, lines in self._drawn_before if drawn == page), None)
        lines = render(page, errors=True, width=self._width + 1).splitlines() if lines is None else lines
        self._drawn.append(([*page], lines))
        return lines

    def _subject(self, dialog: Dialog, room: int) -> tuple[list[str], bool]:
        """Return the longest form of the subject that fits, or else the shortest, and whether that leaves text out."""
        if dialog.lists_keys:
            return _keys(dialog, self._width), False
        forms = dialog.prompt.pages[: None if dialog.top is None else 1] or [[]]
        hopeful = (page for page in forms[:-1] if height(page, self._width) <= 2 * room)
        page = next((page for page in hopeful if len(self._lines(page)) <= room), forms[-1])
        return self._lines(page), without_gaps(page) != without_gaps(forms[0])

    def _question(self, dialog: Dialog) -> tuple[list[str], int | None, int | None]:
        """Return the question's lines, which of them must be in view, and the cursor's column."""
        question = dialog.prompt.question
        if dialog.editor:
            return self._field(dialog.editor, dialog.preview)
        if not isinstance(question, Choosing):
            return [], None, None
        offers, lines, focus = dialog.sheets[dialog.sheet], self._lines([Line(question.message, "bold")]), 0
        blocks = offer_lines(offers, dialog.pointer, self._width)
        if dialog.has_more:
            rest = sum(map(len, dialog.sheets[dialog.sheet + 1 :])) if dialog.sheet else 0
            rest = len(question.offers) - len(offers) if not dialog.sheet else rest
            lead = f"{'>' if dialog.pointer == len(offers) else ' '} {MORE}  "
            blocks.append([Line(f"More ({rest})" if rest else "Back to the first", "dim", lead)])
        for number, block in enumerate(blocks):
            lines = [*lines, *self._lines([*block])]
            focus = max(0, len(lines) - dialog.room) if number == dialog.pointer else focus
        return lines, focus, None

    def _field(self, editor: Editor, preview: Page) -> tuple[list[str], int, int]:
        question = editor.question
        lead = [Span(printable(f"{question.label} ").ljust(LABEL_WIDTH - 2), "bold"), Span("> ", "bold command")]
        indent = " " * cell_len(plain(lead))
        room = max(4, self._width - len(indent))
        parts, row, column = [""], 0, 0
        for place, char in enumerate(map(printable, f"{editor.text} ")):
            parts += [""] if cell_len(parts[-1] + char) > room else []
            row, column = (len(parts) - 1, cell_len(parts[-1])) if place == editor.cursor else (row, column)
            parts[-1] += char
        parts[-1] = parts[-1][:-1]
        style = "reverse" if editor.is_selected else "bold"
        items = [[*([Span(indent)] if i else lead), Span(part, style)] for i, part in enumerate(parts)]
        aside, under = question.aside if editor.text == question.default else "", Page()
        if aside and (space := room - cell_len(parts[-1] + aside)) >= 2:
            items[-1].append(Span(" " * space + aside, "dim"))
        elif aside:
            under.append(Line(aside, "dim", indent))
        under += [Line(hint, "dim", indent)] if (hint := editor.completed or question.hint) else []
        beside = indent if self._width >= 60 else ""
        shown = [it._replace(lead=beside + it.lead) if isinstance(it, Line) else it for it in preview]
        lines = [*map(painted, items), *self._lines([*under, GAP, *shown] if preview else under)]
        return lines, row, len(indent) + column


def _flow(items: Iterable[Item], width: int, gap: int = 3) -> list[list[Item]]:
    """Part items into lines."""
    lines: list[list[Item]] = []
    used = width
    for item in items:
        if (used := used + gap + (length := cell_len(plain(item)))) > width:
            lines.append([])
            used = length
        lines[-1].append(item)
    return lines


def _joined(lines: Sequence[Sequence[Item]], width: int, gap: int = 3, lead: str = "") -> list[str]:
    spans = ([span for item in line for span in (Span(" " * gap), *item)][1:] for line in lines)
    page: Page = [Line(line, "", " " * len(lead) if i else lead, "bold") for i, line in enumerate(spans)]
    return render(page, errors=True, width=width).splitlines()


def _header(header: Header, width: int) -> list[str]:
    left, right = [*header.left], Span(header.right, "dim")
    space = width - cell_len(plain(left) + header.right)
    first = [[[*left, Span(" " * space), right]]] if space >= 2 else [[left], [[right]]]
    rest = _flow(header.items, width, 2)
    if hidden := sum(map(len, rest[_MOST_HEADER_LINES - 1 :])) if rest[_MOST_HEADER_LINES:] else 0:
        rest[_MOST_HEADER_LINES - 1 :] = [[[Span(f"and {hidden} more", "dim")]]]
    return _joined([*first, *rest], width, 2)


def _rule(words: str, width: int) -> str:
    label = f" {words} " if words else ""
    before = max(0, width - len(label) - 2) if words else width
    left, right = (Span("\u2500" * length, "dim", "-" * length) for length in (before, 2 if words else 0))
    return painted([left, Span(label, "notice"), right])


def _item(key: str, label: str) -> Item:
    return [Span(key, "bold command"), Span(f" {label}")]


def _of_the_question(dialog: Dialog) -> Iterator[Item]:
    if editor := dialog.editor:
        question = editor.question
        yield _item("Enter", question.enter)
        keys = ("+/-", "Tab") if question.units_of else ("Tab",) if question.names else ()
        yield from (_item(key, _EDITING[key]) for key in keys)
    elif dialog.sheets:
        yield _item(f"1-{len(dialog.sheets[dialog.sheet])}", "Choose")
        yield from [_item("Enter", "Take the marked one")] if dialog.pointer >= 0 else []


def _with_the_usual(dialog: Dialog) -> list[Step]:
    usual = [Step(Key.BACK), Step(Key.HELP)] if dialog.prompt.question else [Step(Key.HELP)]
    return [*dialog.steps, *(step for step in usual if all(step.key is not own.key for own in dialog.steps))]


def _bar(dialog: Dialog, width: int) -> list[str]:
    """List the next steps, likeliest first. Those that find no room are still in the list of keys."""
    if dialog.lists_keys:
        return _joined([[_item("Esc", "Back")]], width)
    steps = [step for step in _with_the_usual(dialog) if step.is_next]
    items = [*_of_the_question(dialog), *(_item(s.key.pressed, s.label) for s in steps if s.key not in _ALWAYS)]
    last = [_item(step.key.pressed, step.label) for step in steps if step.key in _ALWAYS]
    gap = 3 if width >= 60 else 2
    while len(lines := _flow([*items, *last], width, gap)) > _MOST_BAR_LINES and items:
        items.pop()
    return _joined(lines, width, gap)


def _keys(dialog: Dialog, width: int) -> list[str]:
    groups = {"Question": [*_of_the_question(dialog)]}
    groups["Question"] += [_item("Up", _EDITING["Up"])] if dialog.editor and dialog.editor.question.units_of else []
    for group, steps in in_groups(_with_the_usual(dialog)).items():
        groups[group] = [_item(step.key.pressed, step.label) for step in steps]
    groups[Key.HELP.group] += [_item("PgUp/PgDn", "Scroll"), _item("Ctrl-C", "Quit at once")]
    lead, lines = LABEL_WIDTH - 1, list[str]()
    for group, items in groups.items():
        flowed = _flow(items, width - lead)
        lines += [*_joined(flowed, width, lead=group.ljust(lead)), *([""] if width >= 60 else [])] if items else []
    return lines
