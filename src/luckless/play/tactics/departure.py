"""A choice of best play's that is not the standing order's."""

from typing import NamedTuple

from luckless.rules.battle.state import State
from luckless.rules.forces.lineup import Health
from luckless.rules.protocol import Decision


class Departure(NamedTuple):
    """For casualties, it is all the picks for one shot."""

    state: State  # in which it was made
    chosen: str | Health
    usual: str | Health
    decides: bool  # it wins or saves the place
    gain: float | None  # IPC in the trade, for the side that chose, if the search counted them
    chance: float | None = None  # with luck: what it adds to that side's chance, if that is the aim

    @property
    def who(self) -> int:
        assert isinstance(self.state.waiting, Decision)
        return self.state.waiting.who
