"""The order of combat, and the three functions that drive it."""

from functools import cache

from luckless.rules import raid
from luckless.rules import steps_between as between
from luckless.rules import steps_closing as closing
from luckless.rules import steps_fire as firing
from luckless.rules.events import Event
from luckless.rules.fire import fires_early
from luckless.rules.lineup import Health
from luckless.rules.protocol import ATTACKER, DEFENDER, Answer, Finished
from luckless.rules.setup import Setup
from luckless.rules.state import Pending, Script, State, Step, Table

NOTHING: frozenset[str] = frozenset()
BREAK_OFF = frozenset({"break off", "concede"})
EVERYTHING = BREAK_OFF | {"casualty", "withdraw", "retreat", "settle"}

# Each step stands beside what a fight must have for it to matter. A fight runs only those that do.
_Steps = tuple[tuple[Step, str], ...]
OPENING: _Steps = ((firing.guns_fire, "aa"), (firing.roll, "aa luck"), (firing.land, "aa"))
BETWEEN_ROUNDS: _Steps = (  # also before the first
    (between.defenceless_defenders_die, "defenceless"),
    (between.end_round, ""),
    (between.judge, ""),
    (between.attacking_subs_leave, "subs after_round"),
    (between.defending_subs_leave, "subs after_round"),
    (between.break_off, "break_off"),
    (firing.land, "break_off aa"),
    (between.leave_or_concede, "break_off"),
    (between.attacking_subs_leave, "subs before_round"),
    (between.defending_subs_leave, "subs before_round"),
    (between.defenceless_die, "defenceless"),
)
ROUND: _Steps = (
    (firing.begin_round, ""),
    (firing.early_fire, "early"),
    (firing.roll, "early luck"),
    (firing.land, "early"),
    (firing.main_fire, ""),
    (firing.roll, "luck"),
    (firing.land, ""),
    (firing.aa_lands_if_unsupported, "aa"),
    (firing.land, "aa"),
    (between.next_round, ""),
)
CLOSING: _Steps = (
    (firing.aa_lands, "aa"),
    (firing.land, "aa"),
    (between.name_outcome, ""),
    (closing.settle, "dp"),
    (closing.finish, ""),
)
RAID = Script((firing.guns_fire, firing.roll, firing.land, raid.bombs_fall, closing.settle, closing.finish), 0, 0, 0)


@cache
def _script(submerge: str, **has: bool) -> Script:
    features = {submerge} | {feature for feature, present in has.items() if present}
    steps: list[Step] = []
    starts = []
    for part in (OPENING, BETWEEN_ROUNDS, ROUND, CLOSING):
        starts.append(len(steps))
        steps += [step for step, needs in part if features.issuperset(needs.split())]
    return Script(tuple(steps), *starts[1:])


def _opening_state(setup: Setup, asks: frozenset[str], health: tuple[Health, Health]) -> State:
    attack, defence = setup.lineups
    subs = bool(attack.subs or defence.subs)
    script = RAID
    if not setup.raid:
        script = _script(
            setup.edition.switches.submerge,
            aa=bool(attack.air and (setup.guns or defence.guns)),
            luck=setup.luck != "none",
            dp=setup.luck == "none",
            subs=subs,
            early=fires_early(setup, ATTACKER) or fires_early(setup, DEFENDER),
            defenceless=attack.has_defenceless or defence.has_defenceless,
            break_off="break off" in asks or setup.armies[ATTACKER].orders.may_break_off,
        )
    return State(setup, script, asks, health, (attack.empty, defence.empty))


def start(setup: Setup, asks: frozenset[str] = NOTHING) -> tuple[State, list[Event]]:
    """Run to the first thing that the fight must wait for.

    That includes each real decision on a topic in `asks`. Standing orders make the others.
    """
    return _advance(Table(_opening_state(setup, asks, setup.health)))


def pending(state: State) -> Pending:
    assert state.waiting is not None
    return state.waiting


def apply(state: State, answer: Answer) -> tuple[State, list[Event]]:
    waiting = pending(state)
    if isinstance(waiting, Finished):
        raise ValueError("the fight is over")
    return _advance(Table(state, waiting.check(answer)))


def _advance(table: Table) -> tuple[State, list[Event]]:
    steps = table.script.steps
    waiting = None
    while waiting is None:
        step = table.step
        table.step = step + 1
        waiting = steps[step](table)
    table.step, table.waiting = step, waiting  # the step runs again with the answer
    return table.frozen(), table.events


Force = tuple[Health, Health]  # in the battle, and away from it


def between_rounds(setup: Setup, rounds: int, attacker: Force, defender: Force) -> tuple[str, Force, Force]:
    """Under dice or Low Luck and standing orders, what follows so many rounds, up to the next roll.

    Returns the outcome, empty if the battle goes on, and the two forces.
    """
    t = Table(_opening_state(setup, NOTHING, (attacker[0], defender[0])))
    t.away, t.round, t.step = (attacker[1], defender[1]), rounds, t.script.between
    while t.step < t.script.round:
        t.step += 1
        t.script.steps[t.step - 1](t)
    if t.step == t.script.closing:
        between.name_outcome(t)
    return t.outcome, (t.health[ATTACKER], t.away[ATTACKER]), (t.health[DEFENDER], t.away[DEFENDER])
