"""The command that gives a battle of a plan."""

from luckless.plan.result import Pick
from luckless.play.fight import Fight
from luckless.report.commands import battle_command
from luckless.scenario import Question


def command_for(question: Question, pick: Pick) -> str:
    """The answers are spelt out for a line that is not simply best play's."""
    battle = pick.battle
    answers: tuple[str, ...] = ()
    if isinstance(battle, Fight) and battle.departures is not None and (question.hold or not battle.proven):
        answers = battle.answers
    return battle_command(battle.operation, question.edition_flag, question.settings, answers)
