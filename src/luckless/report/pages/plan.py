"""Plans. Each says what "best" means and ends with the command that reproduces it."""

from collections.abc import Callable
from typing import Any

from luckless.plan.attack import AttackPlan, NoAttack
from luckless.plan.defence import DefencePlan, NoDefence
from luckless.plan.losses import LossesPlan
from luckless.plan.split import SplitPlan
from luckless.plan.strafe import NoStrafe, StrafePlan
from luckless.play.fight import Fight
from luckless.report.json.plan import Plan, fights_in
from luckless.report.page import GAP, Command, Grid, Line, Page
from luckless.report.pages.battle import fight_page
from luckless.report.pages.board import in_brief, rulings
from luckless.report.words import counted, listed, losses_line
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.owners import spelt
from luckless.rules.invasion import armies_of
from luckless.rules.protocol import DEFENDER, ROLES


def plan_summary(plan: Plan, edition: Edition) -> Page:
    page: Page = _DESCRIBE[type(plan)](plan, edition)
    if fights_in(plan) and not getattr(plan, "proven", True):
        return [Line("Stopped early. This is the best so far, and a better answer may exist.", "bold notice"), *page]
    return page


def plan_fights(plan: Plan, command: Callable[[Fight], str], explain: bool = False, brief: bool = False) -> Page:
    fights = fights_in(plan)
    if len(fights) == 1 and not brief:
        page = [GAP, *fight_page(None, fights[0], explain, with_losses=True)]
    else:
        page = []
        for fight in fights:
            setup = fight.result.setup
            page += [Line(f"Against {setup.edition.spell(setup.armies[DEFENDER].units)}")] if len(fights) > 1 else []
            page += [line for role, name in enumerate(ROLES) for line in losses_line(setup, role, name.title())]
            page += rulings(fight)
    return [*page, GAP, *(Command(command(fight)) for fight in fights)] if fights else page


def _goal(at_sea: bool, hold: int = 0) -> str:
    if at_sea:
        return "wins the sea battle"
    return f"captures the territory{f' with {hold} or more ground units left' if hold else ''}"


def _says(label: str, text: str, style: str = "") -> Line:
    return Line(text, style, label.ljust(10))


def _meaning(plan: Any, best: str, assumes: str) -> Page:
    proof = f" Proven, with {counted(plan.battles, 'battle')} fought." if plan.proven else ""
    return [_says("Best is" if plan.proven else "Sought", f"{best}.{proof}"), _says("Assumes", f"{assumes}.")]


def _follows_orders(role: str) -> str:
    return f"the {role} keeps to its standing orders and order of loss"


def _attack(plan: AttackPlan, edition: Edition) -> Page:
    best, goal = plan.best, _goal(plan.fight.result.setup.at_sea, plan.hold)
    first, then = ("cost committed", "loss") if plan.least == "cost" else ("loss", "cost")
    setup, is_added = plan.fight.result.setup, bool(plan.fight.opening.invasion)
    sent = spelt(edition, armies_of(setup)[-2]) if best.force else "nothing"
    sent += " beside the fleet" if is_added else ""
    aim = f"the least {first}, then the least {then}"
    page: Page = [
        _says("Send", f"{sent}: costs {best.cost} IPC, loses {best.loss}{' ashore' * is_added}", "bold"),
        _says("At home", listed(edition, plan.home)),
        *_meaning(plan, f"{aim}, of every force in the pool that {goal}", _follows_orders("defender")),
    ]
    if plan.alternatives:
        rows = [(listed(edition, other.force), str(other.cost), str(other.loss)) for other in plan.alternatives]
        page += [GAP, Grid(("Other trades of cost against loss", "Cost", "Loss"), rows, "lrr")]
    return page


def _no_attack(plan: NoAttack, edition: Edition) -> Page:
    page: Page = [Line(f"No force in the pool {_goal(plan.at_sea, plan.hold)}.", "bold")]
    if plan.add is None:
        page.append(Line("No addition of one unit type would do, within these orders and the limit of units."))
    else:
        lead = "The least that would have to be added" if plan.proven else "One addition that would do"
        doubt = "" if plan.proven else " The search was too large to finish, so a cheaper one may exist."
        page.append(Line(f"{lead}: {edition.spell(plan.add)} ({plan.cost} IPC).{doubt}"))
    return [*page, Line(f"This assumes that {_follows_orders('defender')}.")]


def _stops(at_sea: bool) -> str:
    return "stops the attacker from winning" if at_sea else "stops the capture"


def _defence(plan: DefencePlan, edition: Edition) -> Page:
    add = f"{edition.spell(plan.force)}: costs {plan.cost} IPC" if plan.force else "nothing: the defence is enough"
    best = f"the cheapest addition that {_stops(plan.fight.result.setup.at_sea)}, then the least loss"
    assumes = f"the whole attack comes, and {_follows_orders('attacker')}"
    if plan.fight.result.setup.at_sea and any(edition.units[name].needs_deck for name in plan.force):
        assumes += ". Added aircraft need a deck or an island, which is not counted"
    return [_says("Add", add, "bold"), *_meaning(plan, best, assumes)]


def _no_defence(plan: NoDefence, edition: Edition) -> Page:
    source = "from the pool" if plan.from_pool else "of one unit type, within the limit of units,"
    page: Page = [Line(f"No addition {source} {_stops(plan.at_sea)}.", "bold")]
    if plan.from_pool:
        page.append(Line("Leave out --from to see what would have to be bought."))
    return page


def _split(plan: SplitPlan, edition: Edition) -> Page:
    rows = []
    for number, (defender, choice, _) in enumerate(plan.shares, 1):
        sent = (edition.spell(choice.force), choice.cost, choice.loss) if choice else ("not attacked", "-", "-")
        rows.append((str(number), edition.spell(defender.units, defender.cargo), *map(str, sent)))
    taken = f"{len(fights_in(plan))} of {counted(len(plan.shares), 'target')}"
    best = "the most targets taken, earlier ones first, then the least loss in all, then the least cost"
    return [
        Line(f"Takes {taken}: costs {plan.cost} IPC, loses {plan.loss}", "bold"),
        Grid(("", "Target", "Send", "Cost", "Loss"), rows, "rllrr"),
        _says("At home", listed(edition, plan.home)),
        *_meaning(plan, best, "every unit can reach every target, and each defender keeps to its standing orders"),
    ]


def _strafe(plan: StrafePlan, edition: Edition) -> Page:
    counters = ", then with ".join(edition.spell(counter.units) for counter in plan.counters)
    after = f" and then attacks with {counters} if that pays" if counters else ""
    assumes = f"the defender concedes whenever that suits it{after}"
    if not counters:
        assumes += ". That pays only with a counter-attack: name one with --counter"
    answer = "concedes" if plan.concedes else "lets go"
    trade = f"{plan.if_held:+} IPC if the defender lets go, {plan.if_conceded:+} if it concedes: it {answer}"
    return [
        _says("Send", f"{edition.spell(plan.force)}, and break off after round {plan.rounds}", "bold"),
        _says("Trade", trade if plan.trade > 0 else f"{trade}. This does not pay"),
        _says("At home", listed(edition, plan.home)),
        *_meaning(plan, "the defender's IPC lost less the attacker's, of every force and round to break off", assumes),
    ]


def _no_strafe(plan: NoStrafe, edition: Edition) -> Page:
    text = "No force in the pool gets the chance to break off: each battle ends in its first round, or is a landing."
    return [Line(text, "bold")]


def _losses(plan: LossesPlan, edition: Edition) -> Page:
    side, other = ROLES[plan.role], ROLES[1 - plan.role]
    order = ", then ".join(edition.units[name].plural for name in plan.order) or "in the default order"
    order += ", but keep a ground unit to the last" if plan.keep_land else ""
    result, default = plan.fight.result, plan.default
    is_default = not plan.order and not plan.keep_land
    gain = "no order does better" if is_default else f"{plan.gain:+} IPC in the trade over the default order"
    if in_brief(result) != in_brief(default):
        gain = f"'{in_brief(result)}' instead of '{in_brief(default)}'; {gain}"
    best = f"for the {side}, of every order of its unit types: the capture first, then the win, then the IPC trade"
    return [_says("Lose", order, "bold"), _says("Gain", gain), *_meaning(plan, best, _follows_orders(other))]


_DESCRIBE: dict[type, Any] = {AttackPlan: _attack, DefencePlan: _defence, SplitPlan: _split, StrafePlan: _strafe}
_DESCRIBE |= {LossesPlan: _losses, NoAttack: _no_attack, NoDefence: _no_defence, NoStrafe: _no_strafe}
