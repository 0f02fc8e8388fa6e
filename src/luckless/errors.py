"""The one error that bad input raises, and helpers for wording it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

KeyPath = tuple[str | int, ...]


class BadInput(ValueError):
    """Input that cannot be used. The message says why, and what to type instead."""

    def __init__(self, why: str, *path: str | int, where: str = "") -> None:
        super().__init__(why)
        self.why = why
        self.path: KeyPath = path
        self.where = where

    def inside(self, *path: str | int) -> "BadInput":
        """Return the same error with these keys in front of its path, unless it has a file and line already."""
        return self if self.where else type(self)(self.why, *path, *self.path)

    def at(self, where: str) -> "BadInput":
        """Return the same error with this file and line, unless it has them already."""
        return self if self.where else BadInput(self.why, *self.path, where=where)

    def __str__(self) -> str:
        keys = ".".join(printable(str(key)[:40]) for key in self.path)
        return ": ".join(part for part in (printable(self.where), keys, printable(self.why)) if part)


class NeedsLuck(BadInput):
    """Luckless refuses it, but dice and Low Luck may not."""


@contextmanager
def rewording(reword: Callable[[BadInput], BadInput]) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise reword(error) from None


def inside(*path: str | int) -> AbstractContextManager[None]:
    """Return a context that puts these keys in front of the path of any error raised in it."""
    return rewording(lambda error: error.inside(*path))


def blaming(*path: str | int) -> AbstractContextManager[None]:
    """Return a context that replaces the path of any error raised in it with these keys."""
    return rewording(lambda error: type(error)(error.why, *path))


def adding(sentence: str) -> AbstractContextManager[None]:
    """Return a context that adds this sentence to any error raised in it."""
    return rewording(lambda error: BadInput(f"{error.why} {sentence}", *error.path, where=error.where))


def printable(text: str) -> str:
    """Spell out the characters that could drive a terminal or reorder a line."""
    return text if text.isprintable() else "".join(map(_spelt, text))


def _spelt(char: str) -> str:
    if char.isprintable() or char in "\u200c\u200d":  # joiners are part of words and emoji
        return char
    return " " if char in "\t\n\r\u00a0\u202f\u3000" else char.encode("unicode_escape").decode()


def quoted(value: object) -> str:
    """Return a user's value as a message shows it: short, printable, and in quotes if it is text."""
    if isinstance(value, bool):
        return str(value).lower()
    if value is None:
        return "nothing"
    if isinstance(value, dict | list):
        return "a mapping" if isinstance(value, dict) else "a list"
    text = str(value)
    text = printable(text if len(text) <= 40 else text[:37] + "...")
    return f"'{text}'" if isinstance(value, str) else text


def either(words: Iterable[str], joint: str = "or") -> str:
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last


def nearest(word: str, known: Iterable[str]) -> str | None:
    """Return the known word that this may be a slip of the fingers for, or None rather than a wild guess."""
    from difflib import SequenceMatcher

    word = word[:60].lower()

    def likeness(name: str) -> float:
        ratio = SequenceMatcher(None, word, name).ratio()
        if word[:1] != name[:1] and sorted(word[:2]) != sorted(name[:2]):
            return ratio if ratio >= 0.85 and len(word) > 3 else 0
        is_a_slip = ratio >= 0.75 or sorted(word) == sorted(name) or (len(word) > 3 and name.startswith(word))
        return ratio if is_a_slip else 0

    best = max(known, key=likeness, default="")
    return best if len(word) > 2 and likeness(best) else None


def suggestion(word: object, known: Iterable[str]) -> str:
    """Return a sentence that says what to type instead of an unknown word."""
    known = list(known)
    close = nearest(str(word), known)
    return f"Did you mean {close}?" if close else f"Use {either(known)}."


def flag_for(*keys: str) -> str:
    """Return the flag that is named after a key. Nothing below the command line knows more of flags than this."""
    return "--" + "-".join(keys).replace("_", "-")
