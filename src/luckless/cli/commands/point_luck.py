"""luckless point-luck."""

import sys

from luckless.cli import flags
from luckless.cli.console import on_terminal
from luckless.cli.flags import UNIT_COUNT, Flag, one_of, with_flags
from luckless.cli.output import Output
from luckless.cli.request import Request
from luckless.errors import BadInput
from luckless.files import values
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.report.page import GAP
from luckless.resolving import described, resolved
from luckless.rules.forces.army import MOST_UNITS
from luckless.rules.point_luck.card import BASE_GAME_ATTACKS, CARD_ATTACKS

_ATTACKS = (*CARD_ATTACKS, *BASE_GAME_ATTACKS)


@with_flags(
    one_of("attack", f"One of {', '.join(_ATTACKS)}.", _ATTACKS, "KIND"),
    Flag("units", "The battleship's battle units, or the squadrons.", "N", UNIT_COUNT),
    Flag("moves", "The battleship's moves this turn.", "N", whole_between(0, MOST_UNITS)),
    Flag("target", "The defender's battle units.", "N", UNIT_COUNT),
    Flag("ship", "Whether the target is a ship, for victory points."),
    Flag("placement", "Units in each section, as in 1,1,1.", "LIST", values.wholes),
    Flag("stop_after", "Stop after this many attacks.", "N", whole_between(0, MOST_UNITS)),
    flags.DICE,
    flags.SEED,
    *flags.house_rules("point_luck"),
    *flags.CHECKS,
    *flags.OUTPUT,
)
def point_luck(spec: Spec, output: Output) -> None:
    """Run the Point Luck card of Pacific 1942.

    On a terminal it asks for what is missing: the defender places, then the attacker rolls a die at a time.

    \b
    Examples:
      luckless point-luck
      luckless point-luck --attack bombers --units 5 --target 3 --seed 7
      luckless point-luck --attack battleship --units 3 --moves 1 \\
          --target 3 --placement 1,1,1 --dice 2,5
    """
    request = Request("point_luck", spec)
    if on_terminal():
        from luckless.cli.interactive.point_luck import CardGuide, ask_attack
        from luckless.report.pages.point_luck import closing

        ask_attack(request.spec)
        scenario = request.scenario()
        if request.spec["attack"] in CARD_ATTACKS and not _is_settled(request.spec):
            fight = CardGuide(scenario).play()
            brief = output.form == "text" and sys.stdout.isatty()
            output.finish(described(scenario, fight), output.drawn([GAP, *closing(fight)]) if brief else None)
            return
    for key, example in (("attack", "battleship"), ("units", "3"), ("target", "2")):
        if key not in request.spec and request.spec.get("attack") not in BASE_GAME_ATTACKS:
            raise BadInput(f"this is missing. Add it, as in --{key} {example}.", key)
    output.finish(resolved(request.scenario()))


def _is_settled(spec: Spec) -> bool:
    return "placement" in spec and ("dice" in spec or "stop_after" in spec)
