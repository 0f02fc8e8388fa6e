"""Plans. Each says what "best" means and ends with the command that reproduces it."""

from collections.abc import Sequence
from itertools import zip_longest

from luckless.game.wording import in_brief
from luckless.hints import hint
from luckless.plan.result import Pick, Plan
from luckless.play.fight import Fight
from luckless.remarks import Remarks
from luckless.report.commands import Replay
from luckless.report.page import GAP, Command, Grid, Line, Page
from luckless.report.pages.battle import fight_page
from luckless.report.pages.board import rulings
from luckless.report.pages.tactics import advice_page, stopped_page
from luckless.report.words import (
    LUCK,
    chance_in_words,
    choice_in_words,
    counted,
    hint_line,
    listed,
    losses_line,
    name_lines,
    settings_line,
    when,
)
from luckless.rules.forces.owners import detached, payer, spelt, treasuries
from luckless.rules.forces.scrambling import counts_of
from luckless.rules.forces.setup import Setup
from luckless.rules.operation.invasion import Fleets, may_ignore
from luckless.rules.operation.scramble import scrambled_in
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.scenario import Least, PlanKind, Question, Scenario

_STOPPED = Line("Stopped early. This is the best so far, and a better answer may exist.", "bold notice")
_MOST_REPLIES = 3


def plan_page(
    scenario: Scenario,
    plan: Plan,
    remarks: Sequence[Remarks],
    replays: Sequence[Replay],
    explain: bool = False,
    brief: bool = False,
) -> Page:
    """Return the report of a plan. There are `remarks` for each of its `fights`, and `replays` of what it sends."""
    page = name_lines(scenario) + plan_summary(plan) + settings_line(scenario.from_settings)
    if not plan.sent:
        return page
    page += _fights(plan.fights, remarks, explain, brief)
    if plan.has_luck and len(plan.sent) == 1 and (orders := _orders_of_loss(plan.best.setup)):
        page += [GAP, *orders]
    if not brief and (doubts := _doubts(plan)):
        page += [GAP, *doubts]
    return [*page, GAP, *_commands(replays)] if replays else page


def _commands(replays: Sequence[Replay]) -> Page:
    page: Page = [Command(replay.command) for replay in replays if replay.command]
    reasons = dict.fromkeys(replay.why_not for replay in replays if not replay.command)
    return page + [Line(f"No command can reproduce {'the rest' if page else 'this'}: {why}.", "dim") for why in reasons]


def plan_summary(plan: Plan) -> Page:
    if not (plan.proven or plan.picks or plan.purchase):
        return [Line("Stopped early, before any answer was found. One may still exist.", "bold notice")]
    page = _DESCRIBE[plan.question.kind](plan)
    return [_STOPPED, *page] if plan.sent and not plan.proven else page


def _doubts(plan: Plan) -> Page:
    """Repeat any doubts at the foot, since a plan's first lines scroll off a small screen."""
    page: Page = [] if plan.proven else [_STOPPED]
    enemy = {PlanKind.ATTACK: DEFENDER, PlanKind.DEFENCE: ATTACKER}.get(plan.question.kind)
    if enemy is not None and not plan.has_luck and not plan.sure:
        page += _checked(plan.best, enemy, "this plan")
    return page


def _orders_of_loss(setup: Setup) -> Page:
    return [line for role, name in enumerate(ROLES) for line in losses_line(setup, role, name.title())]


def _fights(fights: Sequence[Fight], remarks: Sequence[Remarks], explain: bool, brief: bool) -> Page:
    """Show a single fight in full, and otherwise only the orders and rulings that were used."""
    if len(fights) == 1 and not brief:
        return [GAP, *fight_page(None, fights[0], remarks[0], explain, with_losses=True)]
    page: Page = []
    for fight, remark in zip(fights, remarks, strict=True):
        setup = fight.result.setup
        page += [Line(f"Against {setup.edition.spell(setup.armies[DEFENDER].units)}")] if len(fights) > 1 else []
        page += [*_orders_of_loss(setup), *stopped_page(fight), *rulings(fight, remark)]
    return page


def _beside(sent: str, fleets: Fleets | None) -> str:
    return f"{sent} beside the fleet" if fleets else sent


def _sent(question: Question, force: dict[str, int]) -> str:
    assert question.pool
    return spelt(question.rules.edition, detached(question.pool, force)) if force else "nothing"


def _at_home(plan: Plan) -> Line:
    return _says("At home", listed(plan.question.rules.edition, plan.home))


def _how_often(question: Question) -> str:
    return "" if question.chance is None else f" at least {100 * question.chance:.10g}% of the time"


def _says(label: str, text: str, style: str = "") -> Line:
    return Line(text, style, label.ljust(10))


def _meaning(plan: Plan, best: str, assumes: str, sure: bool | None = True) -> Page:
    """Say what "best" means and assumes. A luckless plan that best play may beat is never simply called proven."""
    claim = "Proven" if sure else "Best only against the standing orders"
    proof = "Proven." if plan.has_luck else f"{claim}, with {counted(plan.battles, 'battle')} fought."
    aim = _says("Best is", f"{best}. {proof}") if plan.proven else _says("Sought", f"{best}.")
    return [aim, _says("Assumes", f"{assumes}.")]


def _assumed_of(plan: Plan, enemy: int) -> str:
    """Say how the side that the plan is against is taken to play."""
    if plan.has_luck and plan.picks:
        return "both sides keep to their standing orders and orders of loss"
    if plan.sent[0].battle.operation.is_on_best_play(enemy) if plan.sent else plan.question.against[0].orders.best_play:
        return f"the {ROLES[enemy]} makes every choice as well as it can"
    return f"the {ROLES[enemy]} keeps to its standing orders and order of loss"


def _prospects(pick: Pick, role: int) -> Page:
    """Say how far the side in `role` can rely on its battle: by the odds, or else by the check against best play."""
    if isinstance(pick.battle, Fight):
        return [*_scramble(pick), *_checked(pick, 1 - role)]
    odds, setup = pick.battle.odds, pick.setup
    what = "to hold" if role == DEFENDER else "to win" if setup.at_sea else "to capture"
    losses = f"the attacker loses {odds.ipc_lost(ATTACKER):.1f} IPC and the defender {odds.ipc_lost(DEFENDER):.1f}"
    chance = _says("Chance", f"{chance_in_words(pick.chance)} {what}, with {LUCK[setup.luck]}; {losses}, on average")
    return [chance, *_scramble(pick), *(advice_page(setup, odds.advice) if odds.advice else [])]


def _scramble(pick: Pick) -> Page:
    battle = pick.battle
    if (aircraft := scrambled_in(battle.operation) if isinstance(battle, Fight) else battle.odds.scrambled) is None:
        return []
    return [_says("Scramble", f"{listed(pick.setup.edition, counts_of(aircraft), 'none')}, in these figures")]


def _checked(pick: Pick, enemy: int, what: str = "it") -> Page:
    """Say how a luckless battle goes if the side in `enemy` chooses well. `what` names it."""
    check, does = pick.check, "holds" if enemy == ATTACKER else "wins" if pick.setup.at_sea else "captures"
    whatever = f"{does} whatever the {ROLES[enemy]} does"
    if enemy == ATTACKER and may_ignore(operation := pick.battle.operation) and operation.stage_of("fleet"):
        whatever += " once its fleet fights at sea"
    if check.sure:
        return [_says("Sure", f"{what} {whatever}, if you choose well too.", "bill")]
    if check.sure is None:
        onward = "" if pick.battle.operation.is_on_best_play(enemy) else hint(" {} goes on.", "best_play")
        doubt = f"best play may beat {what}: the quick check ran out.{onward}"
        return [_says("Unchecked", doubt, "notice")]
    replies = [each for each in (check.reply.departures or () if check.reply else ()) if each.who == enemy]
    how = "; ".join(f"{when(each)} it {choice_in_words(each, each.chosen)}" for each in replies[:_MOST_REPLIES])
    how += ", and so on" if len(replies) > _MOST_REPLIES else ""
    beats = f"{'an attacker' if enemy == ATTACKER else 'a defender'} who chooses well beats {what}"
    beatable = _says("Beatable", f"{beats}: {how}." if how else f"{beats}.", "bold notice")
    if check.instead is None:
        search = hint("{} searches for a force that is.", "best_play") or "none was found before the search stopped."
        text = f"no force at hand {whatever}." if check.is_cheapest else search
        return [beatable, _says("Sure", text)]
    cheapest = "the cheapest that" if check.is_cheapest else "perhaps not the cheapest, but it"
    text = f"{listed(pick.setup.edition, check.instead)}: costs {check.cost} IPC, {cheapest} {whatever}."
    return [beatable, _says("Sure", text, "bill")]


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
    goal = ("wins the sea battle" if plan.at_sea else f"captures the territory{left}") + _how_often(question)
    if not plan.picks:
        return _no_attack(plan, goal)
    best, is_by_cost = plan.best, question.least == Least.COST
    send = f"{_beside(_sent(question, best.force), question.fleets)}: costs {best.cost} IPC"
    if plan.has_luck:
        aim = "the least cost, then the best chance" if is_by_cost else "the least mean loss, then the least cost"
    else:
        aim = "the least cost committed, then the least loss" if is_by_cost else "the least loss, then the least cost"
        send += f", loses {best.loss} ashore" if question.fleets else f", loses {best.loss}"
    page: Page = [_says("Send", send, "bold"), *_prospects(best, ATTACKER), _at_home(plan)]
    page += _meaning(plan, f"{aim}, of every force in the pool that {goal}", _assumed_of(plan, DEFENDER), plan.sure)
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
    return [*page, Line(f"This assumes that {_assumed_of(plan, DEFENDER)}."), *_quotes_page(plan)]


def _defence(plan: Plan) -> Page:
    question, edition = plan.question, plan.question.rules.edition
    stops = "stops the attacker from winning" if plan.at_sea else "stops the capture"
    if not plan.picks:
        return _no_defence(question, stops)
    best, assumes = plan.best, f"the whole attack comes, and {_assumed_of(plan, ATTACKER)}"
    if not plan.has_luck:
        aim = f"the cheapest addition that {stops}, then the least loss"
    elif question.chance is None:
        aim = f"the best chance that {question.budget} IPC buy, then the least cost"
    else:
        aim = f"the cheapest addition that holds{_how_often(question)}"
    if plan.at_sea and any(edition.units[name].needs_deck for name in best.force):
        assumes += ". Added aircraft need a deck or an island, which is not counted"
    nothing = "nothing" if plan.has_luck else "nothing: the defence is enough"
    add = f"{edition.spell(best.force)}: costs {best.cost} IPC" if best.force else nothing
    return [_says("Add", add, "bold"), *_prospects(best, DEFENDER), *_meaning(plan, aim, assumes, plan.sure)]


def _no_defence(question: Question, stops: str) -> Page:
    limits = ["from the pool"] if question.pool else []
    limits += [] if question.budget is None else [f"for {question.budget} IPC"]
    source = " ".join(limits) or "of one unit type, within the limit of units,"
    page: Page = [Line(f"No addition {source} {stops}{_how_often(question)}.", "bold")]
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
            sent = _beside(edition.spell(pick.force) if pick.force else "nothing", fleets), str(pick.cost), figure
            checks += [] if plan.has_luck or pick.check.sure else _checked(pick, DEFENDER, f"attack {number}")
        target = edition.spell(defender.units, defender.cargo)
        rows.append((str(number), f"{place.name}: {target}" if place else target, *sent))
    assumes = _assumed_of(plan, DEFENDER)
    if plan.has_luck:
        wins = f"Wins every battle {chance_in_words(plan.chance)} of the time"
        headline = wins if all(plan.picks) else "Not every battle can be won"
        aim = "the best chance that every battle is won, then the least cost"
    else:
        takes = f"Takes {len(plan.sent)} of {counted(len(plan.picks), 'target')}"
        headline = f"{takes}: costs {plan.cost} IPC, loses {plan.loss}"
        headline += ", apart from the fleets' battles" if any(question.fleets_by_target) else ""
        aim = "the most targets taken, earlier ones first, then the least loss in all, then the least cost"
        reach = "only the units named can reach a target" if plan.is_limited else "every unit can reach every target"
        assumes = f"{reach}, and {assumes}"
        checks = _checked(plan.sent[0], DEFENDER, "each") if plan.sent and plan.sure else checks
    grid = Grid(("", "Target", "Send", "Cost", "Chance" if plan.has_luck else "Loss"), rows, "rllrr")
    return [
        Line(headline, "bold"),
        grid,
        *checks,
        *_overdrawn(plan),
        _at_home(plan),
        *_meaning(plan, aim, assumes, plan.sure),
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
    question, best, strafe, edition = plan.question, plan.best, plan.strafe, plan.question.rules.edition
    if strafe:
        send, odds = f"{edition.spell(best.force)}, and break off after round {strafe.rounds}", Page()
        trade = f"{strafe.if_held:+} IPC if the defender lets go, {strafe.if_conceded:+} if it concedes: it "
        trade, pays = trade + ("concedes" if strafe.concedes else "lets go"), strafe.trade > 0
        aim = "the defender's IPC lost less the attacker's, of every force and round to break off"
        assumes = "the defender keeps its order of loss, and concedes whenever that suits it"
        if counters := ", then with ".join(edition.spell(counter.units) for counter in question.counters):
            assumes += f" and then attacks with {counters} if that pays"
        else:
            assumes += ". That pays only with a counter-attack" + hint(": name one with {}", "counter", None)
    else:
        assert not isinstance(best.battle, Fight)
        send, odds, prize = _sent(question, best.force), _prospects(best, ATTACKER), best.setup.armies[ATTACKER].prize
        trade, pays = f"{best.trade:+z.1f} IPC on average", best.trade + prize * best.battle.odds.first.captured > 0
        with_the_prize = f", with {prize} IPC for the capture" if prize else ""
        aim = f"the best mean trade{with_the_prize}, of every force at its best break-off"
        assumes = _assumed_of(plan, DEFENDER)
    page: Page = [_says("Send", send, "bold"), _says("Trade", trade if pays else f"{trade}. This does not pay")]
    return [*page, *odds, _at_home(plan), *_meaning(plan, aim, assumes)]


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
        odds, assumes = Page(), _assumed_of(plan, 1 - role)
    else:
        gain = f"{chance_in_words(best.chance)} instead of {chance_in_words(default.chance)}; "
        gain += f"{plan.gain:+z.1f} IPC in the mean trade"
        aim = "its unit types: the best chance, then the best mean trade"
        odds, assumes = _prospects(best, role), f"the {ROLES[1 - role]} keeps to its order"
    gain = gain if order.names or order.keep_land else "no order does better"
    page: Page = [_says("Lose", lose, "bold"), _says("Gain", gain), *odds]
    return page + _meaning(plan, f"for the {ROLES[role]}, of every order of {aim}", assumes)


_DESCRIBE = {
    PlanKind.ATTACK: _attack,
    PlanKind.DEFENCE: _defence,
    PlanKind.SPLIT: _split,
    PlanKind.STRAFE: _strafe,
    PlanKind.LOSSES: _losses,
}
