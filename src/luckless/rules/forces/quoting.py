"""Writing an owner's name in shorthand, so that it cannot be taken for anything else."""

import re
import unicodedata
from functools import lru_cache

from luckless.rules.editions.edition import BUILT_IN, Edition, built_in

_LONGEST_BARE = 60  # characters
_WORD = r"[^\W\d_]+"
_MEANS_MORE = re.compile(
    r"v|vs|versus|against|a|and|plus|with|the|owned|by|damaged|dmg|none|nothing|empty|nobody|units"
    r"|allies|allied|axis|d|att|atk|def|(attack|defen|offen|loiter).*"
)


def written(edition: Edition, power: str, as_label: bool = True) -> str:
    """Return the name, in quotes if it needs them. Only a label, which its colon ends, may be several bare words."""
    is_whole = as_label or re.fullmatch(r"[^\W\d]+", power)
    return power if is_whole and is_bare(edition, power) else in_quotes(power)


def in_quotes(power: str) -> str:
    """Return the name in single quotes, since Windows' shells do not pass double ones on."""
    return "'" + power.replace("'", "''") + "'"


@lru_cache(maxsize=256)
def is_bare(edition: Edition, power: str) -> bool:
    """Tell whether a name has no sign, and no word, that means something in an army."""
    signs = (char for char in power if unicodedata.category(char)[0] not in "LMN")
    if not power[:1].isalpha() or len(power) > _LONGEST_BARE or not set(signs) <= set(" .'_-"):
        return False
    words = re.findall(_WORD, power.casefold().replace("'", ""))
    is_taken = any(_MEANS_MORE.fullmatch(word) or word in _unit_words(edition) for word in words)
    return not is_taken and not re.search(r"--|\.\.|[ _-]$|\W'|'(?!\w)", power)


@lru_cache(maxsize=32)
def _unit_words(edition: Edition) -> frozenset[str]:
    """Return each word of each name of a unit, in this edition or a built-in one, also as 'infs' and 'infx'."""
    units = (unit for each in (edition, *map(built_in, BUILT_IN)) for unit in each.units.values())
    names = (name for u in units for name in (u.name, u.label, u.plural, u.short, *u.names, *u.nicknames))
    words = set(re.findall(_WORD, " ".join(names).casefold().replace("'", "")))
    return frozenset(form for word in words for form in (word, f"{word}s", f"{word}x", f"x{word}"))
