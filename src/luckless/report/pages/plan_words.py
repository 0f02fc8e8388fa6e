"""What the pages of plans share: what best means, and how a plan fares against best play."""

from collections.abc import Sequence

from luckless.plan.judges.sure import Check
from luckless.report.departures import choice_in_words, when
from luckless.report.page import Line, Page
from luckless.report.words import listed
from luckless.rules.editions.edition import Edition
from luckless.rules.protocol import ATTACKER, ROLES

_MOST_REPLIES = 3


def goal(at_sea: bool, hold: int = 0) -> str:
    if at_sea:
        return "wins the sea battle"
    return f"captures the territory{f' with {hold} or more ground units left' if hold else ''}"


def how_often(chance: float | None) -> str:
    return "" if chance is None else f" at least {100 * chance:.10g}% of the time"


def says(label: str, text: str, style: str = "") -> Line:
    return Line(text, style, label.ljust(10))


def meaning(proven: bool, best: str, assumes: str, proof: str = "Proven.") -> Page:
    return [
        says("Best is", f"{best}. {proof}") if proven else says("Sought", f"{best}."),
        says("Assumes", f"{assumes}."),
    ]


def checked(check: Check, edition: Edition, enemy: int, at_sea: bool, what: str = "it") -> Page:
    """`enemy` is the side that the plan is against."""
    does = ("holds", "wins" if at_sea else "captures")[enemy]
    whatever = f"{does} whatever the {ROLES[enemy]} does"
    if check.sure:
        return [says("Sure", f"{what} {whatever}, if you choose well too.", "bill")]
    if check.sure is None:
        return [
            says("Unchecked", f"best play may beat {what}: the quick check ran out. --best-play goes on.", "notice")
        ]
    replies = [each for each in (check.reply.departures or () if check.reply else ()) if each.who == enemy]
    how = "; ".join(f"{when(each)} it {choice_in_words(each, each.chosen)}" for each in replies[:_MOST_REPLIES])
    how = f": {how}{', and so on' * (len(replies) > _MOST_REPLIES)}" if replies else ""
    page: Page = [
        says(
            "Beatable",
            f"{'an attacker' if enemy == ATTACKER else 'a defender'} who chooses well beats {what}{how}.",
            "bold notice",
        )
    ]
    if check.instead is None:
        text = f"no force at hand {whatever}." if check.is_cheapest else "--best-play searches for a force that is."
        return [*page, says("Sure", text)]
    cheapest = "the cheapest that" if check.is_cheapest else "perhaps not the cheapest, but it"
    return [
        *page,
        says("Sure", f"{listed(edition, check.instead)}: costs {check.cost} IPC, {cheapest} {whatever}.", "bill"),
    ]


def order_in_words(edition: Edition, order: Sequence[str], keep_land: bool) -> str:
    words = ", then ".join(edition.units[name].plural for name in order) or "in the default order"
    return words + ", but keep a ground unit to the last" * keep_land
