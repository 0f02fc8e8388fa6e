"""The line of text that is being typed."""

import re
from collections.abc import Sequence

from luckless.cli.table.prompter import Typing
from luckless.files.armies.names import completions, last_word

_ENTRY = re.compile(r"(?:([0-9]{1,9}) *)?[^\W\d]+(?: +[^\W\d]+)*")  # a count and a name
_NO_UNIT = re.compile(r" *[:0-9]")  # follows an owner, or a name whose count comes after it


class Editor:
    def __init__(self, question: Typing, earlier: Sequence[str] = ()) -> None:
        self.question, self.text, self.cursor = question, question.default, len(question.default)
        self.is_selected = bool(self.text) and not question.is_kept  # so that typing replaces it
        self._history, self._recalled = [*(earlier if question.units_of else ()), ""], 0
        self._completing: tuple[int, list[tuple[str, str]], int] | None = None  # from where, with what, which is next
        self._if_meant_as_text: tuple[str, int] | None = None  # the line if the last + or - was a character

    def press(self, key: str) -> None:
        """Take a character, or a key by prompt_toolkit's name for it."""
        was_selected, self.is_selected = self.is_selected, False
        as_text, self._if_meant_as_text = self._if_meant_as_text, None
        self._completing = self._completing if key == "c-i" else None
        if key in ("+", "-") and self.question.units_of and self._nudge(key):
            return
        adds_to_it = key in (" ", ",", ";", "+", "-")
        if was_selected and (key in ("c-h", "delete") or (len(key) == 1 and not adds_to_it)):
            self._become("")
        if as_text and len(key) == 1 and key.isalnum():  # as in 'anti-aircraft' or '3 inf+2 arm'
            self.text, self.cursor = as_text
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        moves = {"left": self.cursor - 1, "right": self.cursor + 1, "home": 0, "c-a": 0}
        moves |= dict.fromkeys(("end", "c-e"), len(self.text))
        cuts = {"c-h": (before[:-1], after), "delete": (before, after[1:]), "c-u": ("", after), "c-k": (before, "")}
        cuts["c-w"] = re.sub(r"\S*\s*$", "", before), after
        if len(key) == 1:
            self._become(before + key, after)
        elif key in moves:
            self.cursor = min(max(moves[key], 0), len(self.text))
        elif key in cuts:
            self._become(*cuts[key])
        elif key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif key == "c-i":
            self._complete()

    def paste(self, text: str) -> None:
        before, after = ("", "") if self.is_selected else (self.text[: self.cursor], self.text[self.cursor :])
        self._become(before + "; ".join(filter(None, text.expandtabs(1).splitlines())), after)
        self.is_selected, self._completing, self._if_meant_as_text = False, None, None

    def _become(self, before: str, after: str = "") -> None:
        self.text, self.cursor = before + after, len(before)

    def _nudge(self, sign: str) -> bool:
        """Add or remove one of the unit under the cursor, and say whether there is one."""
        text = self.text
        at = len(text[: self.cursor].rstrip(")"))
        entry = next((entry for entry in _ENTRY.finditer(text) if entry.start() <= at <= entry.end()), None)
        if not entry or (not entry[1] and _NO_UNIT.match(text, entry.end())):
            return False
        self._if_meant_as_text = text[: self.cursor] + sign + text[self.cursor :], self.cursor + 1
        count = max(0, int(entry[1] or 1) + int(f"{sign}1"))
        rest = text[entry.end(1) :] if entry[1] else f" {text[entry.start() :]}"
        self.text = f"{text[: entry.start()]}{count}{rest}"
        self.cursor = max(entry.start(), self.cursor + len(self.text) - len(text))
        return True

    def _recall(self, steps: int) -> None:
        if not self._recalled:
            self._history[-1] = self.text
        self._recalled = min(max(self._recalled + steps, 0), len(self._history) - 1)
        self._become(self._history[-1 - self._recalled])

    def _complete(self) -> None:
        before, edition = self.text[: self.cursor], self.question.units_of
        if not self._completing:
            typed = last_word(before) if edition else before
            names = [(name, "") for name in self.question.names if name.startswith(typed.strip().lower())]
            self._completing = self.cursor - len(typed), completions(edition, typed) if edition else names, 0
        start, found, turn = self._completing
        if found:
            self._become(before[:start] + found[turn % len(found)][0], self.text[self.cursor :])
            self._completing = start, found, turn + 1

    @property
    def completed(self) -> str:
        """What Tab has just offered, and what it offers next."""
        if not self._completing or not self._completing[1]:
            return ""
        _, found, turn = self._completing
        (name, facts), *others = (found[(turn - 1 + i) % len(found)] for i in range(len(found)))
        more = [*(name for name, _ in others[:8]), *([f"and {len(others) - 8} more"] if others[8:] else [])]
        return ". ".join(filter(None, (facts and f"{name}: {facts}", f"Tab again: {', '.join(more)}" if more else "")))
