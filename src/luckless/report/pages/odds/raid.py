"""The odds of a bombing raid."""

from luckless.odds.raid import RaidOdds
from luckless.odds.summary import Probability
from luckless.report.page import Page
from luckless.report.pages.odds.columns import Columns
from luckless.report.words import LUCK, heading, side_line
from luckless.rules.battle.bombing import within_limits
from luckless.scenario import Campaign, Scenario

_BANDS = 5
_ANY_DAMAGE = 10**12
_EVEN = 0.05  # IPC
_NEVER = Probability(0, 1)


def _worth_intercepting(odds: RaidOdds) -> str:
    gain = odds.intercepting_gains
    return "breaks even" if abs(gain) < _EVEN else f"{'gains' if gain > 0 else 'loses'} {abs(gain):.1f} IPC"


def raid_odds_page(scenario: Scenario, solved: list[RaidOdds], details: bool) -> Page:
    assert isinstance(scenario.subject, Campaign)
    columns, setup = Columns(solved, scenario.subject.leading), solved[0].setup
    damage = columns.means("Mean damage", lambda odds: odds.damage.mean)
    disabled = [columns.chances("Out of action", lambda odds: odds.disabled or _NEVER)] if solved[0].disabled else []
    rows = [*disabled, damage, columns.usual_range(lambda odds: odds.damage)]
    most = within_limits(setup, _ANY_DAMAGE)
    if any(most in odds.damage.chances for odds in solved):
        rows.append(columns.chances(f"  all {most} that it can take", lambda odds: odds.damage.within(most, most)))
    rows += [
        columns.chances("No bomber lost", lambda odds: odds.bombers_lost.within(0, 0)),
        columns.means("Mean bombers lost", lambda odds: odds.bombers_lost.mean),
        columns.means("Mean IPC lost", lambda odds: odds.ipc_lost),
    ]
    is_opposed = solved[0].trade_unopposed is not None
    rows += [columns.means("Interceptors' loss", lambda odds: odds.victims_loss)] if is_opposed else []
    rows.append(columns.row("IPC trade, mean", lambda odds: f"{odds.trade.mean:+z.1f}"))
    if is_opposed:
        rows.append(columns.row("  if nobody intercepts", lambda odds: f"{odds.trade_unopposed:+z.1f}"))
    what = "exact odds" if len(solved) > 1 else f"exact odds, {LUCK[setup.luck]}"
    limit = f"; takes at most {most} damage" if most < _ANY_DAMAGE else ""
    page = [columns.answer(rows[0]), *heading(scenario, scenario.subject.operations[0], what)]
    page += [side_line("Target", f"{'an' if setup.guns else 'no'} AA gun{limit}", "defender"), *columns.table("", rows)]
    if is_opposed:
        page.append(columns.answer(columns.row("By intercepting, the defender", _worth_intercepting), " "))
    page += columns.chart("Damage", columns.bars(lambda odds: odds.damage, _BANDS, "attacker"))
    if details:
        page += columns.chart("Bombers lost", columns.bars(lambda odds: odds.bombers_lost, _BANDS, "loss"))
        page += columns.chart("IPC trade", columns.bars(lambda odds: odds.trade, 2 * _BANDS, "attacker", "+"))
    return page
