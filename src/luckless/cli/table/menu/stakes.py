"""What a capture was worth, where its place was not named."""

import re
from collections.abc import Sequence

from luckless.cli.table.menu.table import Leaders, Table
from luckless.cli.table.prompter import Typing
from luckless.errors import BadInput
from luckless.files.values import whole_between
from luckless.report.page import Page
from luckless.rules.forces.army import MOST_IPC
from luckless.rules.turn import Stakes
from luckless.scenario import Scenario, Site

_STAKES = re.compile(r"(?i)([0-9]+)?[ ,]*(capital)?[ ,]*(?:(?:for|of) +(.+))?")
_EXAMPLES = "Such as 3, or 8 capital, or 2 for uk"


def ask_stakes(table: Table, scenario: Scenario, powers: Leaders, pages: Sequence[Page]) -> Scenario:
    """Return the scenario with the place that was captured, or with what that was worth."""

    def read(text: str) -> Scenario:
        if typed := _STAKES.fullmatch(text.strip()):
            value = whole_between(0, MOST_IPC)(typed[1] or "0")
            staked = scenario._replace(
                stakes=Stakes(value, bool(typed[2]), table.game.find(typed[3]) if typed[3] else "")
            )
        elif table.has_a_board:
            place = table.game.territories().board.find(text)
            if place.at_sea:
                raise BadInput(f"{place.name} is at sea. Name a territory.")
            staked = scenario._replace(sites=(Site(place),), stakes=place.stakes)
        else:
            raise BadInput(f"type the territory's income. {_EXAMPLES}.")
        table.recorder(powers).fund(staked)  # which refuses a doubtful capital
        return staked

    hint = f"What the capture is worth. {_EXAMPLES}{'. Or name the place' if table.has_a_board else ''}"
    return read(table.prompter.answer(Typing("Income", read, hint=hint, enter="Record it"), *pages))
