"""Leftover damage and its bills."""

from collections.abc import Sequence

from luckless.rules.aftermath import Action, Bill, after_paying
from luckless.rules.battle.events import Barred
from luckless.rules.battle.state import Battlefield
from luckless.rules.counts import half_down, half_up
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.lineup import Health, Lineup, carryover
from luckless.rules.forces.owners import payer, treasuries
from luckless.rules.protocol import ATTACKER, Decision, Option, Topic


def repair_cost(role: int, price: int, dp: int) -> int:
    """Return the bill for so many DP. Halves are rounded against the attacker and in favour of the defender."""
    return (half_up if role == ATTACKER else half_down)(price * dp, HIT)


def bills_due(lineup: Lineup, health: Health, away: Health) -> list[Bill]:
    """Return a bill for each damaged unit, as if it were paid. The dearest come first, in case cash runs out."""
    damaged = []
    for i in lineup.real:
        if dp := carryover(health[i] + away[i]):  # a stack leaves whole, so only one of the two has units
            damaged.append((-lineup.prices[i], i, dp, away[i] > 0))
    bills: list[Bill] = []
    for _, i, dp, is_away in sorted(damaged):
        action = Action.REBUILD if dp >= lineup.ineffective_at else Action.REPAIR
        transport = len(bills)
        for place, (unit, owner) in enumerate(lineup.owned[i]):
            cost = repair_cost(lineup.role, unit.cost, dp)
            bills.append(Bill(unit, dp, action, cost, i, is_away, transport if place else None, owner))
    return bills


def most_billed(edition: Edition, armies: Sequence[Army]) -> int:
    """Return an amount that the bills of no part of these armies of one side can exceed, in any one operation."""
    units = [edition.units[name] for army in armies for name in army.units]
    bills = {unit: repair_cost(ATTACKER, unit.cost, HIT - 1) for unit in units if edition.fights(unit)}
    if any(unit.kind == "sea" for unit in units) or any(army.damage or army.orders.amphibious for army in armies):
        return sum(edition.cost(army.units) + edition.cost(army.cargo) for army in armies)
    # On land, a side has at most one damaged aircraft and one other damaged unit.
    aircraft = max((bill for unit, bill in bills.items() if unit.kind == "air"), default=0)
    return aircraft + max((bill for unit, bill in bills.items() if unit.kind != "air"), default=0)


def cash_left(army: Army, settled: Sequence[Bill], owner: str) -> int | None:
    """Return what these bills leave in the treasury that pays for this owner's units, or None if it is unknown."""
    if army.cash is None and not army.owners:
        return None
    cash = after_paying(treasuries(army), settled)
    return cash.get(payer(cash, owner))


def settle(battle: Battlefield) -> Decision | None:
    for role, army in enumerate(battle.setup.armies):
        due = bills_due(battle.setup.lineups[role], battle.health[role], battle.away[role])
        for bill in due[len(battle.bills[role]) :]:
            pay, settled = army.orders.repair, battle.bills[role]
            if bill.aboard is not None and settled[bill.aboard].action == Action.SACRIFICE:
                pay = False  # cargo goes with its transport
            elif (left := cash_left(army, settled, bill.owner)) is not None and bill.cost > left:
                whose = f"{bill.owner}'s" if bill.owner else "the"
                why = f"the {bill.unit.label}'s bill is {bill.cost} IPC, and {whose} treasury has {left}"
                battle.events.append(Barred(role, why))
                pay = False
            elif Topic.SETTLE in battle.asks and bill.cost:  # a free repair is no decision
                answer = battle.take_answer()
                if answer is None:
                    options = (Option(bill.action), Option(Action.SACRIFICE))
                    return Decision(role, Topic.SETTLE, options, bill.action if pay else Action.SACRIFICE, bill)
                pay = answer != Action.SACRIFICE
            settled += (bill if pay else bill._replace(action=Action.SACRIFICE, cost=0),)
            battle.bills = (battle.bills[0], settled) if role else (settled, battle.bills[1])
    return None
