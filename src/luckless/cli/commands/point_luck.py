"""luckless point-luck."""

import sys

from luckless.cli import flags
from luckless.cli.console import on_terminal
from luckless.cli.flags import flags_of, with_flags
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput
from luckless.files.merging import Spec
from luckless.pipeline.resolving import resolve_scenario, to_result
from luckless.rules.point_luck.card import BASE_GAME_ATTACKS, CARD_ATTACKS
from luckless.terminals import is_a_terminal


@with_flags(*flags_of("point_luck"), *flags.OUTPUT)
def point_luck(spec: Spec, output: Output) -> None:
    """Run the Point Luck card of Pacific 1942.

    On a terminal it asks for what is missing, goes on to the next attack, and keeps the score.

    \b
    Examples:
      luckless point-luck
      luckless point-luck --attack bombers --units 5 --target 3 --seed 7
    """
    request = Request("point_luck", spec)
    is_for_players = output.form == "text" and is_a_terminal(sys.stdout) and "expect" not in spec
    uses_the_card = spec.get("attack") not in BASE_GAME_ATTACKS
    if on_terminal() and is_for_players and uses_the_card and not _is_settled(spec):
        from luckless.cli.table.point_luck.loop import CardTable
        from luckless.cli.table.terminal import TerminalPrompter

        CardTable(TerminalPrompter(), request, "Quit").run()
        return
    if on_terminal():
        from luckless.cli.table.point_luck.attack import CardGuide, ask_attack
        from luckless.cli.table.terminal import TerminalPrompter

        ask_attack(prompter := TerminalPrompter(), request.spec)
        if request.spec["attack"] in CARD_ATTACKS and not _is_settled(request.spec):
            scenario = request.scenario()
            output.finish(to_result(scenario, CardGuide.begin(prompter, scenario).play()))
            return
    for key, example in (("attack", "battleship"), ("units", "3"), ("target", "2")):
        if key not in request.spec and request.spec.get("attack") not in BASE_GAME_ATTACKS:
            raise BadInput(f"this is missing. Add it, as in --{key} {example}.", key)
    output.finish(resolve_scenario(request.scenario()))


def _is_settled(spec: Spec) -> bool:
    return "placement" in spec and ("dice" in spec or "stop_after" in spec)
