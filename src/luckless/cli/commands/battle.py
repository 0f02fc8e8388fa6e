"""luckless battle."""

from luckless.cli import flags
from luckless.cli.commands.army_arguments import Attacker, Defender, More, read_armies
from luckless.cli.commands.fighting import PLAYING, Fighting
from luckless.cli.flags import flags_of, with_flags
from luckless.cli.output import Output
from luckless.files.merging import Spec


@with_flags(*PLAYING, flags.EXPLAIN, *flags_of("battle"), *flags.OUTPUT)
def battle(spec: Spec, output: Output, attacker: Attacker = None, defender: Defender = None, more: More = None) -> None:
    """Resolve one battle, round by round.

    \b
    Examples:
      luckless battle "8 inf, 3 arm, 2 ftr" "3 inf, 2 arm, 1 ftr" --explain
      luckless battle "2 sub, ftr vs 1 bb, 1 trn (2 inf)" --play
      luckless battle "6 inf, 2 art" "5 inf" --edition 1942 --luck low
      luckless battle "9 inf, 3 arm" "ussr: 4 inf; uk: 1 ftr" --game war.yaml
      luckless battle none "2 inf" --fleet "2 trn (4 inf)" --enemy-fleet "1 sub"
    """
    fighting = Fighting("battle", spec)
    read_armies(fighting.request, attacker, defender, more)
    fighting.run(output)
