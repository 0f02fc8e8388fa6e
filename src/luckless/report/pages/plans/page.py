"""The page of a plan, and the summary of each kind."""

from collections.abc import Sequence
from contextlib import nullcontext
from itertools import zip_longest

from luckless.game.wording import in_brief
from luckless.hints import has_a_shell, hint, hinting
from luckless.plan.remarks import PlanRemarks
from luckless.plan.result import Pick, Plan
from luckless.play.fight import Fight
from luckless.remarks import Remarks
from luckless.report.commands import Replay
from luckless.report.page import GAP, Command, Grid, Line, Page
from luckless.report.pages.battle import fight_page
from luckless.report.pages.board import rulings
from luckless.report.pages.odds.casualties import casualties_page
from luckless.report.pages.plans.move import move_page, target_name
from luckless.report.pages.plans.parts import (
    assumed_of,
    at_home_line,
    beside,
    checked,
    force_in_words,
    how_often,
    meaning,
    net_line,
    prospects,
    reach_in_words,
    says,
)
from luckless.report.pages.tactics import stopped_page
from luckless.report.words import chance_in_words, counted, hint_line, listed, losses_line, name_lines, settings_line
from luckless.rules.aftermath import Outcome
from luckless.rules.forces.owners import payer, treasuries
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.rules.threat import prize_of
from luckless.scenario import Least, PlanKind, Question, Scenario

_STOPPED = Line("Stopped early. This is the best so far, and a better answer may exist.", "bold notice")
_WORTH_A_WARNING = 0.05  # a chance


def plan_page(
    scenario: Scenario,
    plan: Plan,
    remarks: PlanRemarks,
    replays: Sequence[Replay],
    explain: bool = False,
    brief: bool = False,
) -> Page:
    """Return the report of a plan. There are `replays` of what it sends."""
    page = name_lines(scenario) + plan_summary(plan) + settings_line(scenario.from_settings)
    if not plan.sent:
        return page
    page += _fights(plan.fights, remarks.fights, explain, brief or plan.question.is_a_move)
    if not plan.fights and len(plan.sent) == 1 and (orders := _orders_of_loss(plan.best.battle.operation)):
        page += [GAP, *orders]
    page += _waves(plan) + _on_the_battles(plan, remarks)
    if not brief and (doubts := _doubts(plan)):
        page += [GAP, *doubts]
    return [*page, GAP, *_commands(replays)] if replays else page


def _waves(plan: Plan) -> Page:
    battle = plan.sent[0].battle
    later = [] if isinstance(battle, Fight) else battle.odds.later
    return [line for number, wave in enumerate(later, 2) for line in losses_line(wave, ATTACKER, f"Wave {number}")]


def _on_the_battles(plan: Plan, remarks: PlanRemarks) -> Page:
    page: Page = []
    for number, remark in remarks.casualties.items():
        what = f" at {target_name(plan.question, number)}" if len(plan.picks) > 1 else ""
        with hinting(flags=None) if what and has_a_shell() else nullcontext():  # for that battle's own command
            page += casualties_page(remark._replace(summaries=(), better=remark.better[:1]) if what else remark, what)
    for number, net in remarks.conceded.items():
        text = f"If {target_name(plan.question, number)} is conceded, the net there is {net:+}: the force must stay."
        page.append(Line(text, "bold notice"))
    return [GAP, *(block for block in page if block != GAP)] if page else []


def _commands(replays: Sequence[Replay]) -> Page:
    page: Page = [Command(replay.command) for replay in replays if replay.command]
    reasons = dict.fromkeys(replay.why_not for replay in replays if not replay.command)
    return page + [Line(f"No command can reproduce {'the rest' if page else 'this'}: {why}.", "dim") for why in reasons]


def plan_summary(plan: Plan) -> Page:
    if not (plan.proven or plan.picks or plan.purchase):
        return [Line("Stopped early, before any answer was found. One may still exist.", "bold notice")]
    page = move_page(plan) if plan.question.is_a_move else _DESCRIBE[plan.question.kind](plan)
    return [_STOPPED, *page] if plan.sent and not plan.proven else page


def _doubts(plan: Plan) -> Page:
    """Repeat any doubts at the foot, since a plan's first lines scroll off a small screen."""
    page: Page = [] if plan.proven else [_STOPPED]
    enemy = {PlanKind.ATTACK: DEFENDER, PlanKind.DEFENCE: ATTACKER}.get(plan.question.kind)
    if enemy is not None and plan.fights and not plan.sure:
        page += checked(plan.best, enemy, "this plan")
    return page


def _orders_of_loss(operation: Operation, setup: Setup | None = None) -> Page:
    """With luck, a side on best play has no order to show."""
    roles = (
        role for role in (ATTACKER, DEFENDER) if operation.rules.luck == "none" or not operation.is_on_best_play(role)
    )
    return [line for role in roles for line in losses_line(setup or operation.last, role, ROLES[role].title())]


def _fights(fights: Sequence[Fight], remarks: Sequence[Remarks], explain: bool, brief: bool) -> Page:
    """Show a single fight in full, and otherwise only the orders and rulings that were used."""
    if len(fights) == 1 and not brief:
        return [GAP, *fight_page(None, fights[0], remarks[0], explain, with_losses=True)]
    page: Page = []
    for fight, remark in zip(fights, remarks, strict=True):
        setup = fight.result.setup
        page += [Line(f"Against {setup.edition.spell(setup.armies[DEFENDER].units)}")] if len(fights) > 1 else []
        page += [*_orders_of_loss(fight.operation, setup), *stopped_page(fight), *rulings(fight, remark)]
    return page


def _quotes_page(plan: Plan) -> Page:
    """Show what each chance costs. Where there is no plan, that is worth showing only if the pool gives any."""
    edition, rows = plan.question.rules.edition, []
    for wanted, force, cost, chance in plan.quotes:
        if force is None or chance is None:
            rows.append((f"{wanted:.0%}", "beyond the pool", "-", "-"))
        else:
            rows.append((f"{wanted:.0%}", edition.spell(force, short=True), str(cost), chance_in_words(chance)))
    is_shown = rows and (plan.picks or any(quote.force for quote in plan.quotes))
    return [GAP, Grid(("For", "Send", "Cost", "Chance"), rows, "rlrr")] if is_shown else []


def _attack(plan: Plan) -> Page:
    question, edition = plan.question, plan.question.rules.edition
    left = f" with {question.hold} or more ground units left" if question.hold else ""
    goal = ("wins the sea battle" if plan.at_sea else f"captures the territory{left}") + how_often(question)
    if not plan.picks:
        return _no_attack(plan, goal)
    best, is_by_cost = plan.best, question.least == Least.COST
    send = f"{beside(force_in_words(question, best.force), question.fleets)}: costs {best.cost} IPC"
    if plan.has_luck:
        aim = "the least cost, then the best chance" if is_by_cost else "the least mean loss, then the least cost"
    else:
        aim = "the least cost committed, then the least loss" if is_by_cost else "the least loss, then the least cost"
        send += f", loses {best.loss} ashore" if question.fleets else f", loses {best.loss}"
    if question.aims_at_the_trade:
        aim = "the best net, then the least cost"
    page: Page = [says("Send", send, "bold"), *prospects(best, ATTACKER), *net_line(best)]
    if best.has_a_net and not question.aims_at_the_trade:
        page += [says("", text)] if (text := hint("{} finds the force with the best net.", "aim", "trade")) else []
    page.append(at_home_line(plan))
    page += meaning(plan, f"{aim}, of every force in the pool that {goal}", assumed_of(plan, DEFENDER), plan.sure)
    if plan.alternatives:
        rows = [(listed(edition, force), str(cost), str(loss)) for force, cost, loss in plan.alternatives]
        page += [GAP, Grid(("Other trades of cost against loss", "Cost", "Loss"), rows, "lrr")]
    return page + _quotes_page(plan)


def _no_attack(plan: Plan, goal: str) -> Page:
    assert plan.purchase
    bought, cost = plan.purchase
    if bought is None and not plan.proven:
        hint = "The search for what to add was stopped before it had found any."
    elif bought is None:
        hint = "No addition of one unit type would do, within these orders and the limit of units."
    else:
        lead = "The least that would have to be added" if plan.proven else "One addition that would do"
        doubt = "" if plan.proven else " The search was too large to finish, so a cheaper one may exist."
        hint = f"{lead}: {plan.question.rules.edition.spell(bought)} ({cost} IPC).{doubt}"
    page: Page = [Line(f"No force in the pool {goal}.", "bold"), Line(hint)]
    return [*page, Line(f"This assumes that {assumed_of(plan, DEFENDER)}."), *_quotes_page(plan)]


def _defence(plan: Plan) -> Page:
    question, edition = plan.question, plan.question.rules.edition
    stops = "stops the attacker from winning" if plan.at_sea else "stops the capture"
    stops += f" in {counted(len(question.then) + 1, 'wave')}" if question.then else ""
    if not plan.picks:
        return _no_defence(question, stops)
    best, assumes = (
        plan.best,
        f"{'every wave' if question.then else 'the whole attack'} comes, and {assumed_of(plan, ATTACKER)}",
    )
    if not plan.has_luck:
        aim = f"the cheapest addition that {stops}, then the least loss"
    elif question.chance is None:
        aim = f"the best chance that {question.budget} IPC buy, then the least cost"
    else:
        aim = f"the cheapest addition that holds{' against every wave' if question.then else ''}{how_often(question)}"
    if plan.at_sea and any(edition.units[name].needs_deck for name in best.force):
        assumes += ". Added aircraft need a deck or an island, which is not counted"
    nothing = "nothing" if plan.has_luck else "nothing: the defence is enough"
    add = f"{edition.spell(best.force)}: costs {best.cost} IPC" if best.force else nothing
    page = [says("Add", add, "bold"), *prospects(best, DEFENDER), *_standoff(best)]
    return [*page, *meaning(plan, aim, assumes, plan.sure)]


def _standoff(pick: Pick) -> Page:
    """A defence holds in a standoff too, though it may have lost every ship."""
    if isinstance(battle := pick.battle, Fight):
        chance, share = float(battle.result.outcome == Outcome.STANDOFF), ""
    else:
        chance = battle.odds.first.outcomes.get(Outcome.STANDOFF, 0.0)
        share = f" in {chance_in_words(chance)} of battles"
    text = f"It holds only by a standoff{share}: what is left of the two sides cannot hit each other."
    return [says("But", f"{text} Its ships may be lost all the same.", "notice")] if chance >= _WORTH_A_WARNING else []


def _no_defence(question: Question, stops: str) -> Page:
    limits = ["from the pool"] if question.pool else []
    limits += [] if question.budget is None else [f"for {question.budget} IPC"]
    source = " ".join(limits) or "of one unit type, within the limit of units,"
    page: Page = [Line(f"No addition {source} {stops}{how_often(question)}.", "bold")]
    if limits:
        page += hint_line(
            "Leave out {} to see what would have to be bought.", "from" if question.pool else "budget", None
        )
    return page


def _split(plan: Plan) -> Page:
    question, edition, rows, checks = plan.question, plan.question.rules.edition, [], Page()
    targets = zip_longest(question.against, question.fleets_by_target, plan.picks, question.places)
    for number, (defender, fleets, pick, place) in enumerate(targets, 1):
        sent = "not attacked", "-", "-"
        if pick:
            figure = chance_in_words(pick.chance) if plan.has_luck else str(pick.loss)
            sent = beside(edition.spell(pick.force) if pick.force else "nothing", fleets), str(pick.cost), figure
            checks += [] if plan.has_luck or pick.check.sure else checked(pick, DEFENDER, f"attack {number}")
        target = edition.spell(defender.units, defender.cargo)
        name = question.stake_at(number - 1).name or (place and place.name)
        rows.append((str(number), f"{name}: {target}" if name else target, *sent))
    assumes = assumed_of(plan, DEFENDER)
    if plan.has_luck:
        wins = f"Wins every battle {chance_in_words(plan.chance)} of the time"
        headline = wins if all(plan.picks) else "Not every battle can be won"
        aim = "the best chance that every battle is won, then the least cost"
    else:
        takes = f"Takes {len(plan.sent)} of {counted(len(plan.picks), 'target')}"
        headline = f"{takes}: costs {plan.cost} IPC, loses {plan.loss}"
        headline += ", apart from the fleets' battles" if any(question.fleets_by_target) else ""
        aim = "the most targets taken, earlier ones first, then the least loss in all, then the least cost"
        assumes = f"{reach_in_words(plan)}, and {assumes}"
        checks = checked(plan.sent[0], DEFENDER, "each") if plan.sent and plan.sure else checks
    checks += [line for number, pick in enumerate(plan.picks, 1) if pick for line in net_line(pick, f"Net {number}")]
    grid = Grid(("", "Target", "Send", "Cost", "Chance" if plan.has_luck else "Loss"), rows, "rllrr")
    return [
        Line(headline, "bold"),
        grid,
        *checks,
        *_overdrawn(plan),
        at_home_line(plan),
        *meaning(plan, aim, assumes, plan.sure),
    ]


def _overdrawn(plan: Plan) -> Page:
    """Warn if the battles of a split, each of which counts on all the cash, cannot all be paid for."""
    cash = treasuries(plan.question.pool) if plan.question.pool else {}
    bills = [bill for done in plan.fights for battle in done.result.battles for bill in battle.sides[ATTACKER].bills]
    paid = {power: sum(bill.cost for bill in bills if payer(cash, bill.owner) == power) for power in cash}
    text = (
        "Each battle counts on all {} IPC, but their bills come to {}. Some damaged units will have to be sacrificed."
    )
    short = [power for power in cash if paid[power] > cash[power]]
    return [Line(text.format(cash[power], paid[power]), "bold notice") for power in short]


def _strafe(plan: Plan) -> Page:
    if not plan.picks:
        why = "each battle ends in its first round, or is a landing"
        return [Line(f"No force in the pool gets the chance to break off: {why}.", "bold")]
    question, best, strafe = plan.question, plan.best, plan.strafe
    send, prize = force_in_words(question, best.force), prize_of(best.setup, best.setup.armies[ATTACKER])
    figure, pays = f"{best.trade:+z.1f} IPC on average" if plan.has_luck else f"{best.trade:+} IPC", plan.net > 0
    has_a_threat = bool(best.setup.armies[ATTACKER].threat)
    aim = f"the best {'net' if has_a_threat else 'mean trade'}{f', with {prize} IPC for the capture' if prize else ''}"
    if plan.has_luck:
        aim, assumes = f"{aim}, of every force at its best break-off", assumed_of(plan, DEFENDER)
    else:
        send += f", and break off after round {strafe.rounds}" if strafe else ", and fight to the end"
        aim = aim if has_a_threat else "the defender's IPC lost less the attacker's"
        aim, assumes = f"{aim}, of every force and round to break off", _concessions(question, has_a_threat)
    if strafe:
        figure = f"{strafe.if_held:+} IPC if the defender stands, {strafe.if_conceded:+} if it concedes: it "
        figure += "concedes" if strafe.concedes else "stands"
    page: Page = [says("Send", send, "bold"), says("Net" if strafe and has_a_threat else "Trade", figure)]
    page += net_line(best) if has_a_threat and not strafe else []
    page += [] if pays else [says("", "This does not pay.", "bold notice")]
    page += prospects(best, ATTACKER) if plan.has_luck else []
    return [*page, at_home_line(plan), *meaning(plan, aim, assumes)]


def _concessions(question: Question, has_a_threat: bool) -> str:
    assumes, edition = (
        "the defender keeps its order of loss, and concedes whenever that suits it",
        question.rules.edition,
    )
    if counters := ", then with ".join(edition.spell(counter.units) for counter in question.counters):
        return f"{assumes} and then attacks with {counters} if that pays"
    fix = hint(": name one with {}", "counter", None)
    return assumes if has_a_threat else f"{assumes}. That pays only with a counter-attack{fix}"


def _losses(plan: Plan) -> Page:
    role, order, best, default = plan.question.role, plan.order, plan.best, plan.by_default
    assert default
    lose = ", then ".join(best.setup.edition.units[name].plural for name in order.names) or "in the default order"
    lose += ", but keep a ground unit to the last" if order.keep_land else ""
    if isinstance(best.battle, Fight) and isinstance(default.battle, Fight):
        ending, usual = in_brief(best.battle.result), in_brief(default.battle.result)
        gain = "" if ending == usual else f"'{ending}' instead of '{usual}'; "
        gain += f"{plan.gain:+} IPC in the trade over the default order"
        aim = "its types: the capture, then the win, then the IPC trade"
        odds, assumes = Page(), assumed_of(plan, 1 - role)
    else:
        gain = f"{chance_in_words(best.chance)} instead of {chance_in_words(default.chance)}; "
        gain += f"{plan.gain:+z.1f} IPC in the mean trade"
        aim = "its unit types: the best chance, then the best mean trade"
        odds, assumes = prospects(best, role), f"the {ROLES[1 - role]} keeps to its order"
    gain = gain if order.names or order.keep_land else "no order does better"
    page: Page = [says("Lose", lose, "bold"), says("Gain", gain), *odds]
    return page + meaning(plan, f"for the {ROLES[role]}, of every order of {aim}", assumes)


_DESCRIBE = {
    PlanKind.ATTACK: _attack,
    PlanKind.DEFENCE: _defence,
    PlanKind.SPLIT: _split,
    PlanKind.STRAFE: _strafe,
    PlanKind.LOSSES: _losses,
}
