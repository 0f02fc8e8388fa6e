"""The powers on a page: by their proper names, and each in its colour."""

from collections.abc import Iterable

from luckless.game.names import USUAL_NAMES, power_named, power_title, split_at_powers, with_titles
from luckless.report.page import Span
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import Army
from luckless.rules.forces.owners import spelt_in_full
from luckless.rules.forces.setup import Setup
from luckless.rules.protocol import ROLES

_WITH_AN_ARTICLE = ("uk", "usa", "ussr")
_LONGEST_LABEL = 16  # characters of a name that stands in a column


def power_style(power: str, otherwise: str = "") -> str:
    """Return the style of a usual power. One that the players have named has no colour of its own."""
    usual = power_named(power)
    return f"power_{usual}" if usual and usual in USUAL_NAMES else otherwise


def power_span(power: str, style: str = "") -> Span:
    return Span(power_title(power), f"{style} {power_style(power)}".strip())


def in_colour(text: str, powers: Iterable[str]) -> list[Span]:
    """Return the text with each of these powers spelt properly. It may have them so already."""
    names = {form: power for power in powers for form in (power, power_title(power))}
    return [power_span(names[part]) if i % 2 else Span(part) for i, part in enumerate(split_at_powers(text, names))]


def to_edit(edition: Edition, army: Army) -> str:
    """Write an army for a field, in shorthand that reads back as the same army."""
    return with_titles(spelt_in_full(edition, army, short=True), [it.power for it in army.owners if it.power])


def side_power(army: Army) -> str:
    """Return the power that leads a side, or "" if none is named. A plural, such as Allies, is no power's name."""
    name = next((share.power for share in army.owners[:1] if share.power), army.name)
    return name if power_style(name) or not name.lower().endswith("s") else ""


def whole_side(setup: Setup, role: int) -> str:
    """Name a side for a figure that includes its allies."""
    has_allies = len(setup.armies[role].owners) > 1 and side_power(setup.armies[role])
    return who(setup, role) + "'s side" * bool(has_allies)


def who(setup: Setup, role: int) -> str:
    """Name a side within a sentence: Germany, the USSR, or the attacker."""
    if not (power := side_power(setup.armies[role])):
        return f"the {ROLES[role]}"
    title = power_title(power_named(power) if power_style(power) and power.lower().endswith("s") else power)
    return f"the {title}" if title.lower() in _WITH_AN_ARTICLE else title


def side_label(setup: Setup, role: int) -> Span:
    """Name a side at the head of a line, in its colour."""
    title = who(setup, role).removeprefix("the ")
    title = title if title != ROLES[role] and len(title) <= _LONGEST_LABEL else ROLES[role].title()
    return Span(title, side_style(setup, role))


def side_style(setup: Setup, role: int) -> str:
    return power_style(side_power(setup.armies[role]), ROLES[role])
