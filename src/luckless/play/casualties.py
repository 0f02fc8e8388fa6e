"""Casualties that are named all at once, as an army, and the answers that take just those."""

from collections import Counter

from luckless.errors import BadInput, either
from luckless.play.fight import FightSession
from luckless.play.tactics.casualty_options import choosing_in
from luckless.rules.battle.choosing import BY_ORDER
from luckless.rules.battle.events import DamageTaken
from luckless.rules.battle.state import State
from luckless.rules.counts import added, without
from luckless.rules.forces.army import Army, Share
from luckless.rules.forces.lineup import Health, Lineup, Load, Stack, units_in
from luckless.rules.forces.owners import made_of, shares_of
from luckless.rules.protocol import Decision


def _aboard(stack: Stack) -> Load:
    return () if stack.first_hit else stack.cargo


def _hit(lineup: Lineup, before: Health, after: Health) -> list[Stack]:
    """Return the stack of each hit."""
    pairs = zip(lineup.stacks, before, after, strict=True)
    return [stack for stack, was, left in pairs for _ in range(units_in(was) - units_in(left))]


def _hit_by_the_order(state: State) -> list[Stack]:
    assert state.taking
    choosing = choosing_in(state)
    return _hit(choosing.lineup, state.taking[1], choosing.follow_the_order())


def by_the_order(state: State) -> Army:
    """Return what the order of loss gives up to the shot that is being taken."""
    return given_up(state, choosing_in(state).follow_the_order())


def given_up(state: State, left: Health) -> Army:
    """Return the casualties that leave this health after the shot. A first hit is a damaged ship."""
    assert state.taking
    shares = []
    for stack, count in Counter(_hit(choosing_in(state).lineup, state.taking[1], left)).items():
        units, cargo = {stack.unit.name: count}, added(*({unit.name: count} for unit in _aboard(stack)))
        shares.append(Share(stack.owner, units, cargo, units if stack.first_hit else {}))
    army = made_of(Army(), shares)
    return army if any(share.power for share in shares) else army._replace(owners=())


class _Wanted:
    """The hits that an army names. One without an owner may fall on any owner's unit."""

    def __init__(self, army: Army) -> None:
        self.cargo, self.hits = Counter(army.cargo), Counter[tuple[str, str, bool]]()
        for share in shares_of(army):
            self.hits.update({(share.power, name, True): count for name, count in share.first_hits.items()})
            self.hits.update(
                {(share.power, name, False): n for name, n in without(share.units, share.first_hits).items()}
            )

    def fit_two_hit_ships(self, lineup: Lineup, health: Health, hits: int) -> None:
        """Read a ship as the hits that it can take: '1 bb' may be its first or both, and '1 damaged bb' its last."""
        for power, name in dict.fromkeys(key[:2] for key in list(self.hits)):
            own = lineup.seen_by(power) if power else lineup
            afloat = own.counts(health) if any(s.first_hit and s.unit.name == name for s in lineup.stacks) else {}
            damaged = own.hit_once(afloat, health).get(name, 0)
            whole, first, last = afloat.get(name, 0) - damaged, (power, name, True), (power, name, False)
            if (too_many := min(damaged, self.hits[first] - whole)) > 0:
                self.hits.update({first: -too_many, last: too_many})
            both = min(hits - self.hits.total(), self.hits[last], whole - self.hits[first])
            self.hits[first] += max(0, both)
            while self.hits[last] > damaged + self.hits[first] and self.hits[first] < whole:
                self.hits.update({first: 1, last: -1})

    def key_for(self, stack: Stack) -> tuple[str, str, bool] | None:
        keys = ((power, stack.unit.name, stack.first_hit) for power in (stack.owner, ""))
        return next((key for key in keys if self.hits[key] > 0), None)

    def take(self, stack: Stack) -> bool:
        if key := self.key_for(stack):
            self.hits[key] -= 1
            self.cargo -= Counter(unit.name for unit in _aboard(stack))
        return bool(key)

    def cargo_named(self, stack: Stack) -> int:
        """Return how much of the cargo that is named this stack has. It counts as none if it has any other."""
        aboard = Counter(unit.name for unit in stack.cargo)
        return aboard.total() if aboard <= self.cargo else -1


def answers_for(session: FightSession, army: Army) -> list[str]:
    """Return the answers by which the shot that is waiting takes these casualties. The session is left as it is."""
    state, decision = session.state, session.waiting
    assert isinstance(decision, Decision) and state.taking
    if shares_of(army) == shares_of(by_the_order(state)):
        return [decision.default]
    wanted, hits, lineup = _Wanted(army), len(_hit_by_the_order(state)), state.setup.lineups[decision.who]
    wanted.fit_two_hit_ships(lineup, state.taking[1], hits)
    if (named := wanted.hits.total()) != hits:
        raise BadInput(f"that takes {named} of the {hits} hits. Name {'more' if named < hits else 'fewer'} units.")
    answers, health, ended = list[str](), state.taking[1], None
    while True:
        now = ended.after if ended else session.state.health[decision.who]
        for stack in _hit(lineup, health, now):  # with those that the rules took unasked
            if not wanted.take(stack):
                raise BadInput(f"the rules leave no choice but to hit a {stack.label} here. Name that too.")
        if ended and wanted.cargo:
            loads = either(dict.fromkeys(stack.label for stack in lineup.stacks if stack.unit.transport or stack.cargo))
            raise BadInput(f"the transports are not loaded like that. Name a {loads}.")
        if ended:
            return answers
        answers.append(_next_answer(session.state, wanted))
        session, health = session.after(answers[-1]), now
        ended = next((event for event in session.events if isinstance(event, DamageTaken)), None)


def _next_answer(state: State, wanted: _Wanted) -> str:
    assert isinstance(state.waiting, Decision)
    choosing = choosing_in(state)
    stacks = choosing.lineup.stacks
    fitting = {i: option for i, option in choosing.options().items() if wanted.key_for(stacks[i])}
    if legal := [i for i, option in fitting.items() if not option.barred]:
        best = max(legal, key=lambda i: wanted.cargo_named(stacks[i]) if wanted.cargo else 0)
        return fitting[best].key + state.waiting.default.removeprefix(BY_ORDER)
    if fitting:
        raise BadInput(f"{next(iter(fitting.values())).barred}. Name another unit.")
    missing = next(name for (_, name, _), count in wanted.hits.items() if count > 0)
    raise BadInput(f"there are not so many {state.setup.edition.units[missing].plural} to hit. Name others.")
