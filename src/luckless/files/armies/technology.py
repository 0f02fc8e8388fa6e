"""The names of technologies, alone and in front of a unit, as in '2 heavy bombers'."""

import re
from collections.abc import Sequence

from luckless.errors import BadInput, either
from luckless.files.armies.names import table, words_of
from luckless.rules.editions.edition import BUILT_IN, Edition, built_in
from luckless.rules.editions.unit import Unit
from luckless.rules.forces.army import united

_OTHER_NAMES = {
    "jets": ("jet power", "jet fighters"),
    "super_subs": ("super submarines",),
    "radar": ("aa radar",),
    "advanced_artillery": ("improved artillery", "improved artillery support"),
    "improved_mech": ("improved mech inf", "improved mech infantry", "improved mechanized infantry"),
    "destroyer_bombardment": ("destroyer bombard", "combined bombardment"),
    "shipyards": ("improved shipyards",),
    "long_range_aircraft": ("long range", "long range air"),
}
# Words that stand before a unit, with their technology and that unit.
_IN_AN_ARMY = {
    **dict.fromkeys(("heavy", "hvy", "hb"), ("heavy_bombers", "bomber")),
    "jet": ("jets", "fighter"),
    "super": ("super_subs", "submarine"),
    "radar": ("radar", "aa_gun"),
    "advanced": ("advanced_artillery", "artillery"),
    "improved": ("improved_mech", "mech_infantry"),
}
_MAY_STAND_ALONE = ("hb", "jet")


def _squeezed(name: str) -> str:
    return words_of(name).replace(" ", "").removesuffix("s")


def tech_named(edition: Edition, typed: str) -> str | None:
    """Return the edition's name for a technology, whatever its spaces, case or plural."""
    known = {_squeezed(form): name for name in edition.technology for form in (*_OTHER_NAMES.get(name, ()), name)}
    return known.get(_squeezed(typed))


def read_tech(edition: Edition, typed: str | Sequence[str]) -> tuple[str, ...]:
    """Read 'jets, heavy bombers', or a list of such names."""
    parts = (part.strip() for text in ([typed] if isinstance(typed, str) else typed) for part in re.split("[,;]", text))
    tech = united(tech_named(edition, part) or part for part in parts if part and part.lower() != "none")
    edition.with_tech(tech)  # which refuses a name that it lacks
    return tech


def improved_unit(edition: Edition, words: Sequence[str]) -> tuple[Unit, str, int] | None:
    """Read such words as 'heavy bombers'. Return the unit, its technology and the number of words, or None."""
    word = words[0] if words[0] in _IN_AN_ARMY else words[0].removesuffix("s")
    if word not in _IN_AN_ARMY:
        return None
    tech, name = _IN_AN_ARMY[word]
    phrases = ((used, table(edition).get(" ".join(words[1:used]))) for used in range(len(words), 1, -1))
    used = next((used for used, unit in phrases if unit and unit.name == name), int(word in _MAY_STAND_ALONE))
    if not used:
        return None
    if name not in edition.technology.get(tech, ()):
        others = either([other for other in BUILT_IN if tech in built_in(other).technology], "and")
        why = f"{tech.replace('_', ' ')} is a technology of {others}, and not of {edition.title}"
        raise BadInput(f"{why}. Use the ordinary {name.replace('_', ' ')}.")
    return edition.units[name], tech, used
