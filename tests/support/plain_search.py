"""The judges of best play and of the break-off: every answer and every roll, through the engine itself."""

from luckless.rules.battle.engine import ASK_EVERYTHING
from luckless.rules.protocol import Chance, Decision, Finished


class TooLarge(Exception):
    """For a quick test."""


class Minimax:
    """A value is whether the place is taken, and the trade."""

    def __init__(self, operation, choosers=(True, True), hold=0, most=float("inf")):
        self.operation, self.choosers, self.hold, self.most, self.values = operation, choosers, hold, most, {}

    def answers(self, asked):
        """The standing order first, so that it wins a tie."""
        return [asked.default, *(asked.legal if self.choosers[asked.who] and asked.topic != "settle" else ())]

    def best(self, state):
        values = {key: self.value(self.operation.apply(state, key)[0]) for key in self.answers(state.waiting)}
        return (min if state.waiting.who else max)(values.items(), key=lambda entry: entry[1])

    def value(self, state):
        if isinstance(state.waiting, Finished):
            result = state.waiting.result
            return result.taken and result.sides[0].holding >= self.hold, result.trade
        if len(self.values) > self.most:
            raise TooLarge
        if (value := self.values.get(key := state.key)) is None:
            value = self.values[key] = self.best(state)[1]
        return value

    def line(self):
        """The answers, and the result."""
        state, answers = self.operation.start(ASK_EVERYTHING)[0], []
        while isinstance(state.waiting, Decision):
            answers.append(self.best(state)[0])
            state, _ = self.operation.apply(state, answers[-1])
        return answers, state.waiting.result


def with_break_offs(operation, prize=0, below=None):
    """The chance of taking the place and the mean trade, at the best break-off or at one below a chance."""
    numbers, values, unsettled = {}, [], []  # a state goes by its number, since its key is slow to hash

    def visit(state):
        number, waiting = numbers.setdefault(state.key, len(values)), state.waiting
        if number < len(values):
            return number
        if isinstance(waiting, Finished):
            values.append((float(waiting.result.taken), waiting.result.trade))
            return number
        values.append((1.0, 0.0))
        if isinstance(waiting, Chance):
            onward = [(visit(operation.apply(state, faces)[0]), part) for faces, part in waiting.outcomes()]
        else:
            answers = waiting.legal if waiting.default == "fight on" else [waiting.default]
            onward = [(visit(operation.apply(state, answer)[0]), None) for answer in answers]
        unsettled.append((number, waiting, onward))
        return number

    first, change = visit(operation.start(frozenset({"break off", "retreat"}))[0]), 1
    # A round in which nobody is hit leads back to itself, so the values are improved until they stand still.
    while change > 1e-13:
        change = 0
        for number, waiting, onward in unsettled:
            if isinstance(waiting, Chance):
                taken = trade = 0
                for after, part in onward:
                    taken, trade = taken + part * values[after][0], trade + part * values[after][1]
            else:
                on, off = values[onward[0][0]], values[onward[-1][0]]
                pays = off[1] + prize * off[0] > on[1] + prize * on[0] + 1e-10
                taken, trade = off if (pays if below is None else on[0] < below / 100 - 1e-10) else on
            change = max(change, abs(taken - values[number][0]), abs(trade - values[number][1]))
            values[number] = taken, trade
    return values[first]


class Expectiminimax:
    """Best play with luck. A value is the chance of taking the place, and the net.

    `worth` gives the net of a result. A state's value is linear in that of the round's start, which a round without a
    hit leads back to, so the values are improved until they stand still.
    """

    def __init__(self, operation, choosers, aim="capture", worth=lambda result: result.trade, most=float("inf")):
        self.operation, self.choosers, self.aim, self.worth, self.most = operation, choosers, aim, worth, most
        self.numbers, self.values, self.unsettled = {}, [], []
        first, change = self.visit(operation.start(ASK_EVERYTHING)[0]), 1
        while change > 1e-14:
            change = max([self.improve(*entry) for entry in self.unsettled], default=0)
        self.value = self.values[first]

    def answers(self, state):
        asked, orders = state.waiting, state.setup.armies[0].orders
        if asked.topic == "casualty":
            return asked.legal if self.choosers[asked.who] else [asked.default]
        may_choose = orders.break_off_best or (self.choosers[0] and self.aim == "trade")
        return asked.legal if asked.default == "fight on" and may_choose else [asked.default]

    def visit(self, state):
        number, waiting = self.numbers.setdefault(state.key, len(self.values)), state.waiting
        if number < len(self.values):
            return number
        if number > self.most:
            raise TooLarge
        if isinstance(waiting, Finished):
            self.values.append((float(waiting.result.taken), self.worth(waiting.result)))
            return number
        self.values.append((0.0, 0.0))
        ways = waiting.outcomes() if isinstance(waiting, Chance) else ((key, None) for key in self.answers(state))
        onward = [(self.visit(self.operation.apply(state, answer)[0]), part) for answer, part in ways]
        self.unsettled.append((number, waiting, onward))
        return number

    def improve(self, number, waiting, onward):
        options, before = [self.values[after] for after, _ in onward], self.values[number]
        if isinstance(waiting, Chance):
            value = tuple(sum(it[i] * part for it, (_, part) in zip(options, onward, strict=True)) for i in (0, 1))
        elif waiting.topic != "casualty":
            value = options[-1] if options[-1][1] > options[0][1] + 1e-10 else options[0]
        else:
            sign, (first, second) = -1 if waiting.who else 1, (1, 0) if self.aim == "trade" else (0, 1)
            most = max(sign * it[first] for it in options)
            value = max((it for it in options if sign * it[first] > most - 1e-12), key=lambda it: sign * it[second])
        self.values[number] = value
        return max(abs(value[0] - before[0]), abs(value[1] - before[1]) / 100)
