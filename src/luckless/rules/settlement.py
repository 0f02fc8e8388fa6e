"""Leftover damage and its bills."""

from luckless.rules.aftermath import Action, Bill
from luckless.rules.army import HIT
from luckless.rules.lineup import Health, Lineup
from luckless.rules.protocol import ATTACKER
from luckless.rules.rounding import half_down, half_up


def repair_cost(role: int, price: int, dp: int) -> int:
    """Halves go against the attacker and in favour of the defender."""
    return (half_up if role == ATTACKER else half_down)(price * dp, HIT)


def bills_due(lineup: Lineup, health: Health, away: Health) -> list[Bill]:
    """What paying for each damaged unit would mean. The dearest come first, in case cash runs out."""
    damaged = []
    for i in lineup.real:
        if health[i] % HIT or away[i] % HIT:  # a stack leaves whole, so only one of the two has units
            damaged.append((-lineup.prices[i], i, -(health[i] + away[i]) % HIT, away[i] > 0))
    bills: list[Bill] = []
    for _, i, dp, is_away in sorted(damaged):
        action: Action = "rebuild" if dp > lineup.slack else "repair"
        stack, aboard = lineup.stacks[i], len(bills)
        bills.append(Bill(stack.unit, dp, action, repair_cost(lineup.role, stack.unit.cost, dp), i, is_away))
        for unit in stack.cargo:
            bills.append(Bill(unit, dp, action, repair_cost(lineup.role, unit.cost, dp), i, is_away, aboard))
    return bills
