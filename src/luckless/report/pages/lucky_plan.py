"""Plans under dice and Low Luck."""

from collections.abc import Sequence

from luckless.plan.questions.shortfall import Price
from luckless.plan.with_luck import plans
from luckless.plan.with_luck.plans import LuckyPlan, Outlook
from luckless.report.page import GAP, Grid, Line, Page
from luckless.report.pages.plan_words import goal, how_often, meaning, order_in_words, says
from luckless.report.pages.tactics import advice_page
from luckless.report.words import LUCK, listed, losses_line, percent
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.owners import spelt
from luckless.rules.operation.invasion import armies_of
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES

_BY_ORDERS = "both sides keep to their standing orders and orders of loss"


def _chance(chance: float) -> str:
    return percent(chance, 1 - chance, exact=False)


def _losses(found: Outlook) -> str:
    own, theirs = (found.odds.ipc_lost(role) for role in (ATTACKER, DEFENDER))
    return f"the attacker loses {own:.1f} IPC and the defender {theirs:.1f}, on average"


def _odds(found: Outlook, what: str) -> Page:
    setup = found.odds.setup
    page: Page = [says("Chance", f"{_chance(found.chance)} {what}, with {LUCK[setup.luck]}; {_losses(found)}")]
    return page + (advice_page(setup, found.odds.advice) if found.odds.advice else [])


def prices_page(edition: Edition, prices: Sequence[Price]) -> Page:
    rows = [
        (f"{price.wanted:.0%}", "beyond the pool", "-", "-")
        if price.force is None
        else (
            f"{price.wanted:.0%}",
            edition.spell(price.force, short=True),
            str(price.cost),
            _chance(price.chance or 0),
        )
        for price in prices
    ]
    return [GAP, Grid(("For", "Send", "Cost", "Chance"), rows, "rlrr")] if rows else []


def lucky_summary(plan: LuckyPlan, edition: Edition) -> Page:
    if isinstance(plan, plans.LuckySplit):
        return _split(plan, edition)
    best, setup = plan.best, plan.best.odds.setup
    sent = spelt(edition, armies_of(best.opening)[-2]) if best.force else "nothing"
    takes = "to win" if setup.at_sea else "to capture"
    if isinstance(plan, plans.LuckyAttack):
        first = (
            "the least cost, then the best chance"
            if plan.least == "cost"
            else "the least mean loss, then the least cost"
        )
        aim = f"{first}, of every force in the pool that {goal(setup.at_sea, plan.hold)}{how_often(plan.wanted)}"
        page: Page = [
            says("Send", f"{sent}{' beside the fleet' * bool(setup.invasion)}: costs {best.cost} IPC", "bold")
        ]
        page += [
            *_odds(best, takes),
            says("At home", listed(edition, plan.home)),
            *meaning(plan.proven, aim, _BY_ORDERS),
        ]
        return page + prices_page(edition, plan.prices)
    if isinstance(plan, plans.LuckyDefence):
        aim = f"the best chance that {plan.budget} IPC buy, then the least cost"
        aim = aim if plan.wanted is None else f"the cheapest addition that holds{how_often(plan.wanted)}"
        add = f"{edition.spell(best.force)}: costs {best.cost} IPC" if best.force else "nothing"
        return [
            says("Add", add, "bold"),
            *_odds(best, "to hold"),
            *meaning(plan.proven, aim, f"the whole attack comes, and {_BY_ORDERS}"),
        ]
    if isinstance(plan, plans.LuckyStrafe):
        trade, prize = best.odds.first.mean_trade, setup.armies[ATTACKER].prize
        with_the_prize = f", with {prize} IPC for the capture" * bool(prize)
        aim = f"the best mean trade{with_the_prize}, of every force at its best break-off"
        pays = "" if trade + prize * best.odds.first.captured > 0 else ". This does not pay"
        page = [says("Send", sent, "bold"), says("Trade", f"{trade:+z.1f} IPC on average{pays}"), *_odds(best, takes)]
        return [*page, says("At home", listed(edition, plan.home)), *meaning(plan.proven, aim, _BY_ORDERS)]
    default, sign = plan.default, 1 if plan.role == ATTACKER else -1
    gain = f"{_chance(best.chance)} instead of {_chance(default.chance)}; "
    gain += f"{sign * (best.odds.first.mean_trade - default.odds.first.mean_trade):+z.1f} IPC in the mean trade"
    aim = f"for the {ROLES[plan.role]}, of every order of its unit types: the best chance, then the best mean trade"
    page = [says("Lose", order_in_words(edition, plan.order, plan.keep_land), "bold")]
    page += [says("Gain", gain if plan.order or plan.keep_land else "no order does better")]
    return (
        page
        + _odds(best, (takes, "to hold")[plan.role])
        + meaning(plan.proven, aim, f"the {ROLES[1 - plan.role]} keeps to its order")
    )


def _split(plan: plans.LuckySplit, edition: Edition) -> Page:
    rows = []
    for number, (defender, share) in enumerate(plan.shares, 1):
        sent = (
            (edition.spell(share.force), str(share.cost), _chance(share.chance))
            if share
            else ("not attacked", "-", "-")
        )
        rows.append((str(number), edition.spell(defender.units, defender.cargo), *sent))
    is_whole = all(share for _, share in plan.shares)
    headline = f"Wins every battle {_chance(plan.chance)} of the time" if is_whole else "Not every battle can be won"
    aim = "the best chance that every battle is won, then the least cost"
    page: Page = [Line(headline, "bold"), Grid(("", "Target", "Send", "Cost", "Chance"), rows, "rllrr")]
    return [*page, says("At home", listed(edition, plan.home)), *meaning(plan.proven, aim, _BY_ORDERS)]


def orders_page(outlooks: Sequence[Outlook]) -> Page:
    """The orders of loss that were used, where there is only one battle."""
    setups = [found.odds.setup for found in outlooks] if len(outlooks) == 1 else []
    return [
        line for setup in setups for role, name in enumerate(ROLES) for line in losses_line(setup, role, name.title())
    ]
