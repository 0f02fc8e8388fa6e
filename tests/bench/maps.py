"""What a map of 1 MB adds to a one-line battle. Its parts are in the proportions of a large real map."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import ONE_LINE_BATTLE, in_turns, process, report

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.maps import attachment, game_file, tag

PLACES, BORDERS, SIZE = 330, 900, 2**20


def large_map():
    army = [("Reds", unit, 2) for unit in ("infantry", "artillery", "fighter")]
    places = {f"Province {n}": ("Reds", "production=2 victoryCity=0", army * (n % 2)) for n in range(PLACES)}
    borders = tag("map", [tag("connection", t1=f"Province {n % PLACES}", t2="Ford") for n in range(BORDERS)])
    condition = attachment("Rules", "Reds", "directOwnershipTerritories=Highland:Ford:Lowland invert=true")
    trigger = attachment("Trigger", "Reds", "conditions=it resource=PUs resourceCount=3 when=after:Purchase uses=1")
    rules = (SIZE - len(game_file(places=places, more=borders))) // len(condition + trigger)
    return game_file(places=places, more=borders, attachments=[condition, trigger] * rules)


with tempfile.TemporaryDirectory() as folder:
    (path := Path(folder, "large.xml")).write_text(large_map())
    battle = partial(subprocess.run, [*ONE_LINE_BATTLE, "--edition", path], check=True, capture_output=True)
    on_the_map, plain = in_turns([battle, process(ONE_LINE_BATTLE)], 21)
report("what a 1 MB map adds / battle process", on_the_map - plain, plain, "at most 1")
