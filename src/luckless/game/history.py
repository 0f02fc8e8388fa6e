"""A game as it went, worked out backward from how it stands: each entry's turn, and the incomes round by round."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from luckless.game.ledger import Entry, Ledger
from luckless.rules.production import Power
from luckless.rules.turn import Turn, collects


class Dated(NamedTuple):
    number: int
    turn: Turn | None  # in which it was made, if the game had turns then
    entry: Entry


def _backward(ledger: Ledger) -> Iterator[Dated]:
    turn = ledger.turn
    for number, entry in reversed(list(enumerate(ledger.entries, 1))):
        turn = entry.turn if entry.kind.moves_the_turn else turn
        yield Dated(number, turn, entry)


def dated_entries(ledger: Ledger) -> list[Dated]:
    """Return every entry with its turn, the oldest first."""
    return list(_backward(ledger))[::-1]


def incomes_by_round(ledger: Ledger) -> dict[int, dict[str, int]]:
    """Return each side's income as each round ended, or as it stands in the present one. Round 0 is the start."""
    sides = {name: power.side for name, power in ledger.powers.items() if power.side}

    def incomes(powers: Mapping[str, Power]) -> dict[str, int]:
        totals = dict.fromkeys(sides.values(), 0)
        for name, side in sides.items():
            totals[side] += collects(powers[name])
        return totals

    if not (ledger.turn and sides):
        return {}
    powers, by_round = dict(ledger.powers), {ledger.turn.round: incomes(ledger.powers)}
    for _, turn, entry in _backward(ledger):
        if not turn:  # the turns began here
            break
        if turn.round not in by_round:
            by_round[turn.round] = incomes(powers)
        powers |= entry.powers
    return dict(sorted((by_round | {min(by_round) - 1: incomes(powers)}).items()))
