"""luckless point-luck."""

from luckless.cli import flags
from luckless.cli.console import has_a_screen, on_terminal
from luckless.cli.flags import flags_of, with_flags
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput
from luckless.files.merging import Spec
from luckless.pipeline.resolving import resolve_scenario, to_result
from luckless.rules.point_luck.card import BASE_GAME_ATTACKS, CARD_ATTACKS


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
    is_for_players = output.form == "text" and has_a_screen() and "expect" not in spec
    uses_the_card = spec.get("attack") not in BASE_GAME_ATTACKS
    if is_for_players and uses_the_card and not _is_settled(spec):
        from luckless.cli.table.opening import on_the_screen
        from luckless.cli.table.point_luck.loop import CardTable

        on_the_screen(lambda prompter: CardTable(prompter, request))
        return
    if on_terminal():
        from luckless.cli.table.form import Form
        from luckless.cli.table.inline import InlinePrompter
        from luckless.cli.table.point_luck.attack import CardGuide
        from luckless.cli.table.point_luck.questions import ask_kind, ask_units

        form = Form(InlinePrompter())
        request.spec = ask_units(form, request.spec | {"attack": spec.get("attack") or ask_kind(form)})
        if request.spec["attack"] in CARD_ATTACKS and not _is_settled(request.spec):
            scenario = request.scenario()
            output.finish(to_result(scenario, CardGuide.begin(form.prompter, scenario).play()))
            return
    for key, example in (("attack", "battleship"), ("units", "3"), ("target", "2")):
        if key not in request.spec and request.spec.get("attack") not in BASE_GAME_ATTACKS:
            raise BadInput(f"this is missing. Add it, as in --{key} {example}.", key)
    output.finish(resolve_scenario(request.scenario()))


def _is_settled(spec: Spec) -> bool:
    return "placement" in spec and ("dice" in spec or "stop_after" in spec)
