"""The names by which players and game logs know the powers."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from luckless.errors import BadInput, either, quoted, suggestion
from luckless.text import plain

USUAL_NAMES = {
    "ussr": ("soviet union", "soviets", "soviet", "russians", "russian", "russia"),
    "germany": ("germans", "german"),
    "uk_pacific": ("uk pacific",),
    "uk": ("united kingdom", "great britain", "britain", "british", "uk_europe", "uk europe", "england"),
    "japan": ("japanese",),
    "usa": ("united states", "americans", "american", "america", "us"),
    "italy": ("italians", "italian"),
    "china": ("chinese",),
    "france": ("french",),
    "anzac": ("anzacs",),
    "canada": ("canadians", "canadian"),
    "dutch": (),
    **{f"neutral_{side}": (f"neutral {side}",) for side in ("true", "axis", "allies")},
    "neutrals": ("neutral",),
    "": ("allies", "allied", "axis"),  # a whole side, which owns nothing
}
_POWERS = {name: power for power, names in USUAL_NAMES.items() for name in (power, *names) if name}
POWER = f"(?:{'|'.join(sorted(_POWERS, key=len, reverse=True))})"
_INITIALS = ("uk", "usa", "ussr", "anzac")


def power_title(power: str) -> str:
    """Spell a power's name as it is shown: USSR, Germany, UK Pacific."""
    words = re.split(r" |(?<=[^\W_])_(?=[^\W_])", power)
    return " ".join(word.upper() if word in _INITIALS else word[:1].upper() + word[1:] for word in words)


def split_at_powers(text: str, powers: Iterable[str]) -> list[str]:
    """Cut a text at each of these names. The names are every second part. A file's name is left whole."""
    names = "|".join(map(re.escape, sorted(filter(None, powers), key=len, reverse=True)))
    return re.split(rf"(?<![\w/\\])({names})(?!\w|[./\\]\w)", text) if names else [text]


def with_titles(text: str, powers: Iterable[str]) -> str:
    return "".join(power_title(part) if i % 2 else part for i, part in enumerate(split_at_powers(text, powers)))


def power_named(typed: str) -> str:
    """Return our name for one of the usual powers, or any other name as it was typed, in lower case."""
    name = re.sub(r"^(the )+", "", " ".join(plain(typed).lower().split()))
    return _POWERS.get(name, _POWERS.get(name.replace(".", ""), name))


@lru_cache(maxsize=256)
def spelling(typed: str) -> str:
    """Return a power's name in the form in which names are compared: lower case, with spaces between words."""
    return " ".join(re.sub("['\u2018\u2019]", "", plain(typed).casefold()).replace("_", " ").replace("-", " ").split())


def power_among(typed: str, known: Collection[str]) -> str:
    """Return the known power that was typed: by its own name, by a usual one, or by a beginning that only it has."""
    if typed in known:
        return typed
    word, usual = spelling(typed), power_named(typed)

    def begins(name: str) -> bool:
        others = USUAL_NAMES.get(power_named(name), ()) if len(word) > 2 else ()
        return bool(word) and any(spelling(other).startswith(word) for other in (name, *others))

    for fits in (lambda name: spelling(name) == word, lambda name: usual and power_named(name) == usual, begins):
        found = [name for name in known if fits(name)]
        if len(found) > 1:
            raise BadInput(f"{quoted(typed)} could be {either(found)}. Type more of the name.")
        if found and not (fits is begins and usual in USUAL_NAMES):  # 'uk' is no beginning of 'ukraine'
            return found[0]
    raise BadInput(f"the game has no power {quoted(typed)}. {suggestion(typed, known)}")
