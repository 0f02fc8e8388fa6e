"""Plans. Each says what "best" means and ends with the command that reproduces it."""

from typing import Any

from luckless.game.wording import in_brief
from luckless.plan.judges.sure import Check
from luckless.plan.planner import NothingYet, Plan
from luckless.plan.questions.attack import AttackPlan
from luckless.plan.questions.defence import DefencePlan, NoDefence
from luckless.plan.questions.losses import LossesPlan
from luckless.plan.questions.shortfall import NoAttack
from luckless.plan.questions.split import SplitPlan
from luckless.plan.questions.strafe import NoStrafe, StrafePlan
from luckless.play.fight import Fight
from luckless.remarks import remark_on
from luckless.report.page import GAP, Command, Grid, Line, Page
from luckless.report.pages.battle import fight_page
from luckless.report.pages.board import rulings
from luckless.report.pages.plan_words import checked, goal, how_often, meaning, order_in_words, says
from luckless.report.planned import battles_in, command_for
from luckless.report.words import counted, listed, losses_line, settings_line
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.owners import spelt
from luckless.rules.operation.invasion import armies_of, is_on_best_play
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.scenario import Question, Scenario


def plan_page(scenario: Scenario, plan: Plan, explain: bool = False, brief: bool = False) -> Page:
    question, battles = scenario.subject, battles_in(plan)
    assert isinstance(question, Question)
    page: Page = [Line(scenario.name, "bold")] if scenario.name else []
    page += plan_summary(plan, question.rules.edition) + settings_line(scenario.from_settings)
    if fights := [battle for battle in battles if isinstance(battle, Fight)]:
        page += _fights(fights, explain, brief)
    elif battles:
        from luckless.report.pages.lucky_plan import orders_page

        orders = orders_page([battle for battle in battles if not isinstance(battle, Fight)])
        page += [GAP, *orders] if orders else []
    if not brief and (doubts := _doubts(plan, question.rules.edition)):
        page += [GAP, *doubts]
    return [*page, GAP, *(Command(command_for(question, battle)) for battle in battles)] if battles else page


def plan_summary(plan: Plan, edition: Edition) -> Page:
    if type(plan) in _DESCRIBE:
        page: Page = _DESCRIBE[type(plan)](plan, edition)
    else:
        from luckless.report.pages.lucky_plan import lucky_summary

        page = lucky_summary(plan, edition)  # type: ignore[arg-type]
    return _if_stopped(plan) + page


def _if_stopped(plan: Plan) -> Page:
    if battles_in(plan) and not getattr(plan, "proven", True):
        return [Line("Stopped early. This is the best so far, and a better answer may exist.", "bold notice")]
    return []


def _doubts(plan: Plan, edition: Edition) -> Page:
    """Said again at the foot, since a plan's first lines scroll off a small screen."""
    page = _if_stopped(plan)
    if isinstance(plan, AttackPlan | DefencePlan) and not plan.check.sure:
        enemy = DEFENDER if isinstance(plan, AttackPlan) else ATTACKER
        page += checked(plan.check, edition, enemy, plan.fight.result.setup.at_sea, "this plan")
    return page


def _fights(fights: list[Fight], explain: bool, brief: bool) -> Page:
    if len(fights) == 1 and not brief:
        return [GAP, *fight_page(None, fights[0], remark_on(fights[0]), explain, with_losses=True)]
    page: Page = []
    for fight in fights:
        setup = fight.result.setup
        page += [Line(f"Against {setup.edition.spell(setup.armies[DEFENDER].units)}")] if len(fights) > 1 else []
        page += [line for role, name in enumerate(ROLES) for line in losses_line(setup, role, name.title())]
        page += rulings(fight, remark_on(fight, with_advice=False))
    return page


def _meaning(plan: Any, best: str, assumes: str, sure: bool | None = True) -> Page:
    """A plan that best play may beat is never simply called proven."""
    proof = "Proven," if sure else "Best only against the standing orders,"
    return meaning(plan.proven, best, assumes, f"{proof} with {counted(plan.battles, 'battle')} fought.")


def _follows_orders(role: str) -> str:
    return f"the {role} keeps to its standing orders and order of loss"


def _enemy(fight: Fight, role: int) -> str:
    on_best_play = is_on_best_play(fight.opening, role)
    return f"the {ROLES[role]} makes every choice as well as it can" if on_best_play else _follows_orders(ROLES[role])


def _attack(plan: AttackPlan, edition: Edition) -> Page:
    best, setup, is_added = plan.best, plan.fight.result.setup, bool(plan.fight.opening.invasion)
    first, then = ("cost committed", "loss") if plan.least == "cost" else ("loss", "cost")
    sent = spelt(edition, armies_of(setup)[-2]) if best.force else "nothing"
    sent += " beside the fleet" if is_added else ""
    aim = f"the least {first}, then the least {then}, of every force in the pool that {goal(setup.at_sea, plan.hold)}"
    page: Page = [
        says("Send", f"{sent}: costs {best.cost} IPC, loses {best.loss}{' ashore' * is_added}", "bold"),
        *checked(plan.check, edition, DEFENDER, setup.at_sea),
        says("At home", listed(edition, plan.home)),
        *_meaning(plan, aim, _enemy(plan.fight, DEFENDER), plan.check.sure),
    ]
    if plan.alternatives:
        rows = [(listed(edition, other.force), str(other.cost), str(other.loss)) for other in plan.alternatives]
        page += [GAP, Grid(("Other trades of cost against loss", "Cost", "Loss"), rows, "lrr")]
    return page


def _no_attack(plan: NoAttack, edition: Edition) -> Page:
    often = how_often(plan.wanted)
    page: Page = [Line(f"No force in the pool {goal(plan.at_sea, plan.hold)}{often}.", "bold")]
    if plan.add is None and not plan.proven:
        page.append(Line("The search for what to add was stopped before it had found any."))
    elif plan.add is None:
        page.append(Line("No addition of one unit type would do, within these orders and the limit of units."))
    else:
        lead = "The least that would have to be added" if plan.proven else "One addition that would do"
        doubt = "" if plan.proven else " The search was too large to finish, so a cheaper one may exist."
        page.append(Line(f"{lead}: {edition.spell(plan.add)} ({plan.cost} IPC).{doubt}"))
    assumes = "the defender makes every choice as well as it can" if plan.must_be_sure else _follows_orders("defender")
    page.append(Line(f"This assumes that {assumes}."))
    if any(price.force for price in plan.prices):
        from luckless.report.pages.lucky_plan import prices_page

        page += prices_page(edition, plan.prices)
    return page


def _stops(at_sea: bool) -> str:
    return "stops the attacker from winning" if at_sea else "stops the capture"


def _defence(plan: DefencePlan, edition: Edition) -> Page:
    at_sea = plan.fight.result.setup.at_sea
    add = f"{edition.spell(plan.force)}: costs {plan.cost} IPC" if plan.force else "nothing: the defence is enough"
    best = f"the cheapest addition that {_stops(at_sea)}, then the least loss"
    assumes = f"the whole attack comes, and {_enemy(plan.fight, ATTACKER)}"
    if at_sea and any(edition.units[name].needs_deck for name in plan.force):
        assumes += ". Added aircraft need a deck or an island, which is not counted"
    return [
        says("Add", add, "bold"),
        *checked(plan.check, edition, ATTACKER, at_sea),
        *_meaning(plan, best, assumes, plan.check.sure),
    ]


def _no_defence(plan: NoDefence, edition: Edition) -> Page:
    source = "from the pool" if plan.from_pool else "of one unit type, within the limit of units,"
    source = source if plan.budget is None else f"{'from the pool ' * plan.from_pool}for {plan.budget} IPC"
    often = how_often(plan.wanted)
    page: Page = [Line(f"No addition {source} {_stops(plan.at_sea)}{often}.", "bold")]
    if plan.from_pool or plan.budget is not None:
        page.append(
            Line(f"Leave out {'--from' if plan.from_pool else '--budget'} to see what would have to be bought.")
        )
    return page


def _split(plan: SplitPlan, edition: Edition) -> Page:
    rows, checks = [], []
    for number, (defender, choice, fight, check) in enumerate(plan.shares, 1):
        sent = (edition.spell(choice.force), choice.cost, choice.loss) if choice else ("not attacked", "-", "-")
        rows.append((str(number), edition.spell(defender.units, defender.cargo), *map(str, sent)))
        if fight and not check.sure:
            checks += checked(check, edition, DEFENDER, fight.result.setup.at_sea, f"attack {number}")
    fights = [share.fight for share in plan.shares if share.fight]
    best = "the most targets taken, earlier ones first, then the least loss in all, then the least cost"
    reach = "only the units named can reach a target" if plan.is_limited else "every unit can reach every target"
    enemy = _enemy(fights[0], DEFENDER) if fights else _follows_orders("defender")
    return [
        Line(
            f"Takes {len(fights)} of {counted(len(plan.shares), 'target')}: costs {plan.cost} IPC, loses {plan.loss}",
            "bold",
        ),
        Grid(("", "Target", "Send", "Cost", "Loss"), rows, "rllrr"),
        *(
            checked(Check(True), edition, DEFENDER, fights[0].result.setup.at_sea, "each")
            if fights and plan.sure
            else checks
        ),
        says("At home", listed(edition, plan.home)),
        *_meaning(plan, best, f"{reach}, and {enemy}", plan.sure),
    ]


def _strafe(plan: StrafePlan, edition: Edition) -> Page:
    counters = ", then with ".join(edition.spell(counter.units) for counter in plan.counters)
    after = f" and then attacks with {counters} if that pays" if counters else ""
    assumes = f"the defender keeps its order of loss, and concedes whenever that suits it{after}"
    if not counters:
        assumes += ". That pays only with a counter-attack: name one with --counter"
    answer = "concedes" if plan.concedes else "lets go"
    trade = f"{plan.if_held:+} IPC if the defender lets go, {plan.if_conceded:+} if it concedes: it {answer}"
    best = "the defender's IPC lost less the attacker's, of every force and round to break off"
    return [
        says("Send", f"{edition.spell(plan.force)}, and break off after round {plan.rounds}", "bold"),
        says("Trade", trade if plan.trade > 0 else f"{trade}. This does not pay"),
        says("At home", listed(edition, plan.home)),
        *_meaning(plan, best, assumes),
    ]


def _no_strafe(plan: NoStrafe, edition: Edition) -> Page:
    text = "No force in the pool gets the chance to break off: each battle ends in its first round, or is a landing."
    return [Line(text, "bold")]


def _nothing_yet(plan: NothingYet, edition: Edition) -> Page:
    return [Line("Stopped early, before any answer was found. One may still exist.", "bold notice")]


def _losses(plan: LossesPlan, edition: Edition) -> Page:
    result, default = plan.fight.result, plan.default
    is_default = not plan.order and not plan.keep_land
    gain = "no order does better" if is_default else f"{plan.gain:+} IPC in the trade over the default order"
    if in_brief(result) != in_brief(default):
        gain = f"'{in_brief(result)}' instead of '{in_brief(default)}'; {gain}"
    best = f"for the {ROLES[plan.role]}, of every order of its types: the capture, then the win, then the IPC trade"
    order = order_in_words(edition, plan.order, plan.keep_land)
    return [says("Lose", order, "bold"), says("Gain", gain), *_meaning(plan, best, _enemy(plan.fight, 1 - plan.role))]


_DESCRIBE: dict[type, Any] = {AttackPlan: _attack, DefencePlan: _defence, SplitPlan: _split, StrafePlan: _strafe}
_DESCRIBE |= {LossesPlan: _losses, NoAttack: _no_attack, NoDefence: _no_defence, NoStrafe: _no_strafe}
_DESCRIBE[NothingYet] = _nothing_yet
