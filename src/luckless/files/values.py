"""Values as people and spreadsheets write them: "3", 3.0, yes, Low Luck, 33+2, germany=32."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from luckless.errors import BadInput, inside, quoted, suggestion
from luckless.text import plain

HERE = Path()  # the folder of what was typed, not read from a file
_TRUE = {"true", "yes", "y", "on", "1", "wahr", "vrai", "verdadero"}
_FALSE = {"false", "no", "n", "off", "0", "falsch", "faux", "falso"}
_SYNONYMS = {"luckless": "none", "no_luck": "none", "pointluck": "point_luck", "plan_defense": "plan_defence"}
_SYNONYMS |= dict.fromkeys(("low_luck", "lowluck", "ll"), "low")
OTHER_KEYS = {"defense": "defence", "retreat_after": "break_off_after", "retreat_at": "break_off_at"}
_TREASURY = r"""(?ix)
    ([^=:,;]*?[^\s=:,;]) (?:\s*[=:]\s*|\s+)        # a name, which may have a number in it
    ([+-]?\d (?:[\d.] | ,\d{3} | \s*[+-]\s*\d)*+)  # an amount, or a sum
    (?!\s*[=:]) (?:\ IPC)?"""


@lru_cache(maxsize=512)
def key_of(text: str) -> str:
    """Return text as a key: 'Keep land', 'keep-land' and 'keepLand' all give keep_land."""
    return re.sub(r"[\s_-]+", "_", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", "_", plain(text))).lower()


def our_key(text: str) -> str:
    """Return text as a key, in our word where players have another: 'Defense' gives defence."""
    key = key_of(text)
    return OTHER_KEYS.get(key, key)


def path_in(typed: str, folder: Path) -> Path:
    """Return the path that a scenario in this folder names, with either kind of slash."""
    return folder / typed.strip().replace("\\", "/")


def whole(value: object) -> int:
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return int(value)
    if isinstance(value, str):
        text = plain(value).replace("\u2212", "-")
        if re.fullmatch(r"[1-9][0-9]{0,2}([, '\u2019][0-9]{3}){1,5}", text):
            return int(re.sub(r"\D", "", text))
        # 1.000 is a thousand in half the world, so it is not taken for 1.
        if match := re.fullmatch(r"([+-]?[0-9]{1,30})([.,]0{1,2})?", text):
            return int(match[1])
    raise BadInput(f"{quoted(value)} is not a whole number. Write one in digits, such as 3.")


def count(value: object) -> int:
    """Read a count of units. An empty one is 0."""
    if type(value) is int:
        return value
    if isinstance(value, str) and re.match(r"\s*[0-9]+ *[^\W\d]{2}", value):
        fix = "Write only the number or, for an owner's army, put it under owners, as in 'owners: {Bob: 2 inf}'."
        raise BadInput(f"{quoted(value)} is not a whole number. {fix}")
    return 0 if value is None or (isinstance(value, str) and not plain(value)) else whole(value)


def number(value: object, example: float = 0.001) -> float:
    try:
        if isinstance(value, str):
            return float(plain(value).replace(",", "."))
        if isinstance(value, int | float) and not isinstance(value, bool):
            return float(value)
    except (ValueError, OverflowError):
        pass
    raise BadInput(f"{quoted(value)} is not a number. Write one such as {example}.")


def per_cent(value: object) -> float:
    chance = number(plain(value).removesuffix("%") if isinstance(value, str) else value, example=90)
    if not 1 <= chance <= 100:
        raise BadInput(f"{quoted(value)} is not a chance in per cent, from 1 to 100. Write 90 for nine in ten.")
    return chance


def whole_per_cent(value: object) -> int:
    """Read a whole number of per cent, with or without its sign."""
    return whole(plain(value).removesuffix("%") if isinstance(value, str) else value)


def reader_of_whole(key: str) -> Callable[[object], int]:
    """Return the function that reads the whole number under this key."""
    return whole_per_cent if key == "break_off_below" else whole


def fraction(value: object) -> float:
    """Read a number that may be written in per cent: 0.25 or 25%."""
    if isinstance(value, str) and re.search(r"[0-9]\s*%$", plain(value)):
        return number(plain(value).removesuffix("%")) / 100
    return number(value)


def tolerance(value: object) -> float:
    if not 0 <= (allowed := fraction(value)) < float("inf"):
        raise BadInput("a tolerance is 0 or more. Use one such as 0.001.")
    return allowed


def seconds(value: object) -> float:
    if not 0 < (time := number(value, example=5)) < float("inf"):
        raise BadInput(f"{quoted(value)} is no time to search in. Give the seconds, such as 5.")
    return time


def truth(value: object) -> bool:
    if isinstance(value, bool):
        return value
    word = plain(value).lower() if isinstance(value, str) else ""
    if word not in _TRUE and word not in _FALSE:
        raise BadInput(f"{quoted(value)} is neither true nor false. Write true or false.")
    return word in _TRUE


def choice(value: object, choices: Sequence[str]) -> str:
    word = key_of(value) if isinstance(value, str) else ""
    word = word if word in choices else _SYNONYMS.get(word, word)
    if word not in choices:
        raise BadInput(f"{quoted(value)} is not a choice here. {suggestion(word, choices)}")
    return word


def wholes(value: object) -> list[int]:
    """Read whole numbers from a list, or from text such as 2,5 or 2 5."""
    if isinstance(value, str):
        value = re.findall(r"[^\s,;/\[\]]+", plain(value))
    return [whole(item) for item in (value if isinstance(value, list) else [value])]


def faces(text: str) -> tuple[int, ...]:
    """Read dice as they are typed at a prompt: 256, 2 5 6 or 2,5,6."""
    digits = re.sub(r"[\s,]", "", text)
    return tuple(wholes(list(digits) if digits.isdecimal() else text))


def total(text: str) -> int:
    """Read an amount as it is reckoned at the table: 35, 33+2 or 30 + 5 - 3."""
    terms = re.split(r"(?<=[0-9])\s*(?=[+-]\s*[0-9])", plain(text).replace("\u2212", "-"))
    return sum(whole(re.sub(r"^([+-])\s+", r"\1", term)) for term in terms)


def count_or_all(value: object) -> int | str:
    if isinstance(value, str) and key_of(value) == "all":
        return "all"
    with suppress(BadInput):
        if (number := whole(value)) >= 0:
            return number
    raise BadInput(f"{quoted(value)} is no count. Write a whole number, such as 10, or all.")


def count_or_army(text: str) -> int | str:
    return text if any(map(str.isalpha, text)) else whole_between(0)(text)


def amount_between(least: int, most: int = 10**9) -> Callable[[str], int]:
    return whole_between(least, most, total)


def whole_between(least: int, most: int = 10**9, value_of: Callable[[str], int] = whole) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not least <= (value := value_of(text.strip())) <= most:
            raise BadInput(f"{value} is out of range. Use a number from {least} to {most:,}.")
        return value

    return read


def build_limit(text: str) -> Literal["none"] | int:
    return "none" if text.strip().lower() == "none" else whole_between(0)(text)


def starting_cash(words: Sequence[str]) -> list[tuple[str, int]]:
    """Read each power and its cash from words such as germany=32, or the pieces of 'USSR 24, Germany 32'."""
    pairs = [word.rpartition("=")[::2] for word in words]
    if not all(name and amount and not re.search("[=,]", name) for name, amount in pairs):
        pairs = _treasuries_in(" ".join(words))
    powers = []
    for name, amount in pairs:
        with inside(name):
            powers.append((name, amount_between(0)(amount.rstrip(","))))
    return powers


def _treasuries_in(text: str) -> list[tuple[str, str]]:
    pairs = []
    while text := text.strip(" ,;"):
        if not (pair := re.match(_TREASURY, text)):
            name = re.split("[,;]", text)[0].strip()
            raise BadInput(f"{quoted(name)} has no treasury. Write it like germany=32, or Germany 32.")
        pairs.append((pair[1], pair[2]))
        text = text[pair.end() :]
    return pairs
