"""A plan's battle as data."""

from typing import TYPE_CHECKING

from luckless.play.fight import Fight
from luckless.report.json.fight import Data, orders_of_loss
from luckless.rules.forces.setup import Setup
from luckless.scenario import Question

if TYPE_CHECKING:
    from luckless.plan.with_luck.plans import Outlook
from luckless.report.planned import command_for


def fought(question: Question, setup: Setup, battle: "Fight | Outlook", result: Data) -> Data:
    return {"result": result, "orders_of_loss": orders_of_loss(setup), "command": command_for(question, battle)}
