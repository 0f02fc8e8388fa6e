"""The last steps of a battle or a raid."""

from luckless.rules.aftermath import Aftermath, SideResult
from luckless.rules.events import Barred
from luckless.rules.protocol import ATTACKER, DEFENDER, Decision, Finished, Option
from luckless.rules.settlement import bills_due
from luckless.rules.state import Table


def settle(t: Table) -> Decision | None:
    for role in (ATTACKER, DEFENDER):
        army = t.setup.armies[role]
        for bill in bills_due(t.setup.lineups[role], t.health[role], t.away[role])[len(t.bills[role]) :]:
            pay = army.orders.repair
            if bill.aboard is not None and t.bills[role][bill.aboard].action == "sacrifice":
                pay = False  # cargo goes with its transport
            elif army.cash is not None and bill.cost > (left := army.cash - sum(paid.cost for paid in t.bills[role])):
                t.events.append(
                    Barred(role, f"the {bill.unit.label}'s bill is {bill.cost} IPC, and the treasury has {left}")
                )
                pay = False
            elif "settle" in t.asks and bill.cost:  # a free repair is no decision
                answer = t.take_answer()
                if answer is None:
                    options = (Option(bill.action), Option("sacrifice"))
                    return Decision(role, "settle", options, bill.action if pay else "sacrifice", bill)
                pay = answer != "sacrifice"
            settled = (*t.bills[role], bill if pay else bill._replace(action="sacrifice", cost=0))
            t.bills = (t.bills[0], settled) if role else (settled, t.bills[1])
    return None


def finish(t: Table) -> Finished[Aftermath]:
    lineups, start = t.setup.lineups, t.setup.health
    attacker = SideResult(lineups[0], start[0], t.health[0], t.away[0], t.bills[0])
    defender = SideResult(lineups[1], start[1], t.health[1], t.away[1], t.bills[1])
    return Finished(Aftermath(t.setup, t.outcome, (attacker, defender), t.ipc_damage))
