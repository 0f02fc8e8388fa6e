"""Plans, as pages and as data. Each says what "best" means and ends with the command that reproduces it."""

from typing import Any, NamedTuple

from luckless.plan.attack import AttackPlan, NoAttack
from luckless.plan.defence import DefencePlan, NoDefence
from luckless.plan.losses import LossesPlan
from luckless.plan.split import SplitPlan
from luckless.plan.strafe import NoStrafe, StrafePlan
from luckless.play.fight import Fight
from luckless.report.commands import battle_command
from luckless.report.json import fight as data
from luckless.report.page import GAP, Command, Grid, Line, Page
from luckless.report.pages.battle import fight_page
from luckless.report.pages.board import in_brief, rulings
from luckless.report.words import counted, listed
from luckless.rules.editions.edition import Edition
from luckless.rules.protocol import ROLES

Plan = AttackPlan | NoAttack | DefencePlan | NoDefence | SplitPlan | StrafePlan | NoStrafe | LossesPlan


class Report(NamedTuple):
    summary: Page
    data: dict[str, Any]
    fights: list[Fight]
    commands: list[str]
    found: bool = True

    def page(self, explain: bool = False, brief: bool = False) -> Page:
        page = list(self.summary)
        if len(self.fights) == 1 and not brief:
            page += [GAP, *fight_page(None, self.fights[0], explain)]
        else:
            page += [line for fight in self.fights for line in rulings(fight)[1:]]
        return [*page, GAP, *map(Command, self.commands)] if self.commands else page


def report(plan: Plan, edition: Edition, edition_flag: str, extra_flags: str = "") -> Report:
    kind, summary, fields, fights = _DESCRIBE[type(plan)](plan, edition)
    proven = getattr(plan, "proven", True)
    if not proven and fights:
        summary = [
            Line("Stopped early. This is the best so far, and a better answer may exist.", "bold yellow"),
            *summary,
        ]
    commands = [battle_command(fight.result.setup, edition_flag) + extra_flags for fight in fights]
    head = {"name": None, "kind": f"plan_{kind}", "format": data.FORMAT, "found": bool(fights), "proven": proven}
    if kind == "split":
        for entry, command in zip((entry for entry in fields["battles"] if entry["force"]), commands, strict=True):
            entry["command"] = command
    else:
        fields |= {"result": _battle(fights[0]) if fights else None, "command": commands[0] if fights else None}
    return Report(summary, head | fields, fights, commands, bool(fights))


def _battle(fight: Fight) -> dict[str, Any]:
    return {"name": None, "kind": "battle", "format": data.FORMAT, **data.battle(fight)}


Described = tuple[str, Page, dict[str, Any], list[Fight]]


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


def _attack(plan: AttackPlan, edition: Edition) -> Described:
    best, goal = plan.best, _goal(plan.fight.result.setup.at_sea, plan.hold)
    aim = (
        "the least cost committed, then the least loss"
        if plan.least == "cost"
        else "the least loss, then the least cost"
    )
    page: Page = [
        _says("Send", f"{edition.spell(best.force)}: costs {best.cost} IPC, loses {best.loss}", "bold"),
        _says("At home", listed(edition, plan.home)),
        *_meaning(plan, f"{aim}, of every force in the pool that {goal}", _follows_orders("defender")),
    ]
    if plan.alternatives:
        rows = [(edition.spell(other.force), str(other.cost), str(other.loss)) for other in plan.alternatives]
        page += [GAP, Grid(("Other trades of cost against loss", "Cost", "Loss"), rows, "lrr")]
    others = [{"force": other.force, "cost": other.cost, "ipc_lost": other.loss} for other in plan.alternatives]
    return (
        "attack",
        page,
        {"force": best.force, "cost": best.cost, "home": plan.home, "alternatives": others},
        [plan.fight],
    )


def _no_attack(plan: NoAttack, edition: Edition) -> Described:
    page: Page = [Line(f"No force in the pool {_goal(plan.at_sea, plan.hold)}.", "bold")]
    if plan.add is None:
        page.append(Line("No addition of one unit type would do, within these orders and the limit of units."))
    else:
        lead = "The least that would have to be added" if plan.proven else "One addition that would do"
        doubt = "" if plan.proven else " The search was too large to finish, so a cheaper one may exist."
        page.append(Line(f"{lead}: {edition.spell(plan.add)} ({plan.cost} IPC).{doubt}"))
    page.append(Line(f"This assumes that {_follows_orders('defender')}."))
    return (
        "attack",
        page,
        {"force": None, "cost": None, "add": plan.add, "add_cost": plan.cost if plan.add else None},
        [],
    )


def _stops(at_sea: bool) -> str:
    return "stops the attacker from winning" if at_sea else "stops the capture"


def _defence(plan: DefencePlan, edition: Edition) -> Described:
    add = f"{edition.spell(plan.force)}: costs {plan.cost} IPC" if plan.force else "nothing: the defence is enough"
    best = f"the cheapest addition that {_stops(plan.fight.result.setup.at_sea)}, then the least loss"
    assumes = f"the whole attack comes, and {_follows_orders('attacker')}"
    if plan.fight.result.setup.at_sea and any(edition.units[name].needs_deck for name in plan.force):
        assumes += ". Added aircraft need a deck or an island, which is not counted"
    page = [_says("Add", add, "bold"), *_meaning(plan, best, assumes)]
    return "defence", page, {"force": plan.force, "cost": plan.cost}, [plan.fight]


def _no_defence(plan: NoDefence, edition: Edition) -> Described:
    source = "from the pool" if plan.from_pool else "of one unit type, within the limit of units,"
    page: Page = [Line(f"No addition {source} {_stops(plan.at_sea)}.", "bold")]
    if plan.from_pool:
        page.append(Line("Leave out --from to see what would have to be bought."))
    return "defence", page, {"force": None, "cost": None}, []


def _split(plan: SplitPlan, edition: Edition) -> Described:
    choices = [share.choice for share in plan.shares if share.choice]
    loss, cost = sum(choice.loss for choice in choices), sum(choice.cost for choice in choices)
    rows, battles = [], []
    for number, (defender, choice, fight) in enumerate(plan.shares, 1):
        sent = (
            (edition.spell(choice.force), str(choice.cost), str(choice.loss)) if choice else ("not attacked", "-", "-")
        )
        rows.append((str(number), edition.spell(defender.units, defender.cargo), *sent))
        entry = {"force": choice.force, "cost": choice.cost} if choice else {"force": None, "cost": None}
        battles.append({"against": dict(defender.units), **entry, "result": fight and _battle(fight), "command": None})
    best = "the most targets taken, earlier ones first, then the least loss in all, then the least cost"
    page: Page = [
        Line(f"Takes {len(choices)} of {counted(len(plan.shares), 'target')}: costs {cost} IPC, loses {loss}", "bold"),
        Grid(("", "Target", "Send", "Cost", "Loss"), rows, "rllrr"),
        _says("At home", listed(edition, plan.home)),
        *_meaning(plan, best, "every unit can reach every target, and each defender keeps to its standing orders"),
    ]
    fields = {"taken": len(choices), "cost": cost, "ipc_lost": loss, "home": plan.home, "battles": battles}
    return "split", page, fields, [share.fight for share in plan.shares if share.fight]


def _strafe(plan: StrafePlan, edition: Edition) -> Described:
    concedes = plan.if_conceded < plan.if_held
    after = f" and then attacks with {edition.spell(plan.counter.units)} if that pays" if plan.counter else ""
    assumes = f"the defender concedes whenever that suits it{after}"
    if not plan.counter:
        assumes += ". That pays only with a counter-attack: name one with --counter"
    answer = "concedes" if concedes else "lets go"
    trade = f"{plan.if_held:+} IPC if the defender lets go, {plan.if_conceded:+} if it concedes: it {answer}"
    page: Page = [
        _says("Send", f"{edition.spell(plan.force)}, and break off after round {plan.rounds}", "bold"),
        _says("Trade", trade if plan.trade > 0 else f"{trade}. This does not pay"),
        _says("At home", listed(edition, plan.home)),
        *_meaning(plan, "the defender's IPC lost less the attacker's, of every force and round to break off", assumes),
    ]
    fields = {
        "force": plan.force,
        "cost": plan.cost,
        "home": plan.home,
        "break_off_after": plan.rounds,
        "trade": plan.trade,
    }
    fields |= {"defender_concedes": concedes, "trade_if_held": plan.if_held, "trade_if_conceded": plan.if_conceded}
    return "strafe", page, fields, [plan.fight]


def _no_strafe(plan: NoStrafe, edition: Edition) -> Described:
    text = "No force in the pool gets the chance to break off: each battle ends in its first round, or is a landing."
    return "strafe", [Line(text, "bold")], {"force": None, "cost": None}, []


def _losses(plan: LossesPlan, edition: Edition) -> Described:
    side, other = ROLES[plan.role], ROLES[1 - plan.role]
    order = ", then ".join(edition.units[name].plural for name in plan.order) or "in the default order"
    order += ", but keep a ground unit to the last" if plan.keep_land else ""
    result, default = plan.fight.result, plan.default
    gain = (
        f"{plan.gain:+} IPC in the trade over the default order"
        if plan.order or plan.keep_land
        else "no order does better"
    )
    if in_brief(result) != in_brief(default):
        gain = f"'{in_brief(result)}' instead of '{in_brief(default)}'; {gain}"
    best = f"for the {side}, of every order of its unit types: the capture first, then the win, then the IPC trade"
    page = [_says("Lose", order, "bold"), _says("Gain", gain), *_meaning(plan, best, _follows_orders(other))]
    before = {"outcome": default.outcome, "captured": default.captured, "trade": default.trade}
    fields = {
        "side": side,
        "order_of_loss": list(plan.order),
        "keep_land": plan.keep_land,
        "gain": plan.gain,
        "default": before,
    }
    return "losses", page, fields, [plan.fight]


_DESCRIBE: dict[type, Any] = {
    AttackPlan: _attack,
    NoAttack: _no_attack,
    DefencePlan: _defence,
    NoDefence: _no_defence,
    SplitPlan: _split,
    StrafePlan: _strafe,
    NoStrafe: _no_strafe,
    LossesPlan: _losses,
}
