"""What happened in a logged battle against its odds, and each power's luck in all."""

from collections import defaultdict
from collections.abc import Iterable

from luckless.errors import either
from luckless.game.names import power_title
from luckless.odds.audit import Audit, trade_of
from luckless.odds.headline import chance_of, headline_of
from luckless.odds.raid import RaidOdds
from luckless.report.page import GAP, Grid, Line, Page
from luckless.report.words import LUCK, OUTCOMES, counted, percent
from luckless.rules.aftermath import Outcome
from luckless.rules.forces.army import united
from luckless.rules.forces.kamikaze import spelt_strikes

HEADINGS = ["Battle", "Chance", "Result", "Trade", "Mean", "Luck", "Rank", "Luckless"]
LEGEND = (
    "Chance: of the capture, or the win at sea, in a fight to the end. Trade: the attacker's, as logged. "
    "Rank: the share of battles that go worse. Assumed throughout: the usual order of loss, "
    "and no older damage to ships."
)


def cells_of(past: Audit) -> list[str]:
    """Return a logged battle's cells, for all HEADINGS but the first."""
    before, logged, trade = past.beforehand, past.logged, past.logged.trade
    chance = "" if isinstance(before, RaidOdds) else percent(*chance_of(headline_of([before]), before), before.is_exact)
    mean = f"{past.expected.mean:+z.1f}"
    if trade is None:
        return [chance, logged.result, "", mean, "", "", _luckless(past)]
    rank = past.expected.rank(trade)
    ranked = "<1%" if rank < 0.005 else ">99%" if rank > 0.995 else f"{rank:.0%}"
    return [chance, logged.result, f"{trade:+}", mean, f"{past.luck:+z.1f}", ranked, _luckless(past)]


def _luckless(past: Audit) -> str:
    if not (odds := past.luckless):
        return ""
    trade = f"{trade_of(odds).mean:+z.0f}"
    if isinstance(odds, RaidOdds):
        return trade
    outcome = max(odds.first.outcomes, key=odds.first.outcomes.__getitem__)
    short = {Outcome.ATTACKER_WINS: "won", Outcome.DEFENDER_WINS: "lost", Outcome.BOTH_DESTROYED: "all die"}
    return f"{trade} {'taken' if odds.first.captured else short.get(outcome, OUTCOMES[outcome].split()[-1])}"


def besides_the_armies(past: Audit) -> str:
    """Name the technology and the kamikaze that had a part in a battle, to follow its armies in a row."""
    setup = past.beforehand.setup
    parts = [name.replace("_", " ") for name in united(*(army.all_tech for army in setup.armies))]
    parts += [f"kamikaze ({spelt_strikes(setup.strikes, setup.edition)})"] if setup.strikes else []
    return f", with {either(parts, 'and')}" if parts else ""


def assumed(past: Audit) -> str:
    return f"Assumed: {'; '.join(past.logged.assumed)}." if past.logged.assumed else ""


def left_out(why: str) -> str:
    return f"Left out of the luck: {why}."


def audit_page(past: Audit) -> Page:
    page: Page = [GAP, Grid(HEADINGS[1:], [cells_of(past)], "rlrrrrl")]
    return page + ([Line(assumed(past))] if assumed(past) else [])


def luck_page(battles: Iterable[Audit]) -> Page:
    """Sum up each power's luck. One side's good luck is the other's bad luck, even if the log does not name it."""
    luck: dict[str, list[tuple[float, float]]] = defaultdict(list)
    lucks = set()
    for past in battles:
        lucks.add(LUCK[past.beforehand.setup.luck])
        for power, sign in ((past.logged.power, 1), (past.logged.enemy, -1)):
            if past.logged.trade is not None and (power or past.luck or isinstance(past.beforehand, RaidOdds)):
                luck[power].append((sign * past.luck, past.expected.deviation**2))
    rows = []
    for power, own in sorted(luck.items(), key=lambda item: not item[0]):
        gain, variance = map(sum, zip(*own, strict=True))
        rows.append(
            [power_title(power) or "Not named", f"{gain:+z.1f}", f"{variance**0.5:.1f}", counted(len(own), "battle")]
        )
    page: Page = [GAP, Grid([f"Luck with {' and '.join(sorted(lucks))}", "IPC", "Usual swing", "In"], rows, "lrrl")]
    return [*(page if rows else []), GAP, Line(LEGEND, "dim")]
