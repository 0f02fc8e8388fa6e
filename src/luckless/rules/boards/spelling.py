"""The forms in which the names of places are compared, so that 'W. Russia' is West Russia and 'sz110' a sea zone."""

import re
import unicodedata

from luckless.text import plain

_ZONE = "sz"
_SAME_WORDS = {
    "north": ("n", "northern"),
    "south": ("s", "southern"),
    "east": ("e", "eastern"),
    "west": ("w", "western"),
    "northwest": ("nw", "northwestern", "north west", "north western"),
    "southeast": ("se", "southeastern", "south east"),
    "southwest": ("sw", "southwestern", "south west"),
    "central": ("c",),
    "french": ("fr",),
    "us": ("united states", "usa", "u s", "u s a"),
    _ZONE: ("sea zone", "seazone", "zone", "z", "s z"),
    "": ("the", "and", "ssr", "s s r", "island", "islands"),
}
_USUAL_WORDS = {other: usual for usual, others in _SAME_WORDS.items() for other in others}
_OTHER_WORD = re.compile(rf"\b({'|'.join(sorted(_USUAL_WORDS, key=len, reverse=True))})\b")


def words_in(name: str) -> list[str]:
    """Return the words and numbers of a name, in lower case and without accents or punctuation."""
    letters = (char for char in unicodedata.normalize("NFKD", plain(name)) if not unicodedata.combining(char))
    return re.findall(r"\d+|[^\W\d_]+", re.sub("['\u2019]", "", "".join(letters).casefold()))


def usual_words(name: str) -> list[str]:
    """Return the words of a name, each in its usual form. A sea zone's begin with 'sz', as does a number by itself."""
    words = _OTHER_WORD.sub(lambda word: _USUAL_WORDS[word[0]], " ".join(words_in(name))).split()
    words = [word.lstrip("0") or "0" for word in words]
    if _ZONE in words or "".join(words).isdecimal():
        return [_ZONE, *(word for word in words if word != _ZONE)]
    return words


def forms_of(name: str) -> set[str]:
    """Return a name as it is written and in its usual words, both without spaces. Names that share a form are one."""
    return {"".join(words_in(name)), "".join(usual_words(name))} - {""}


def zone_number(name: str) -> str:
    """Return the number of the sea zone that is named, or "" if this is not the name of a numbered one."""
    number = re.fullmatch(rf"{_ZONE} (\d+)", " ".join(usual_words(name)))
    return number[1] if number else ""


def as_one_word(name: str) -> str:
    """Return a name in a short form that needs no quotes in a shell, such as 'west-russia' or 'sz110'."""
    if number := zone_number(name):
        return _ZONE + number
    return "-".join(words_in(name)).removesuffix("-s-s-r").replace("-sea-zone", f"-{_ZONE}")
