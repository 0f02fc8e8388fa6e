"""How the time for an entry grows with the ledger."""

import tempfile
from pathlib import Path

from timing import LUCKLESS, in_turns, process, report

from luckless.files.stores.ledger import create_ledger
from luckless.game.actions import pass_the_turn, start_game
from luckless.game.ledger import Entry, EntryKind, FightNotes, Payment
from luckless.rules.editions.edition import built_in
from luckless.rules.forces.army import Army, Share
from luckless.rules.territories import Holding


def with_entries(folder, count):
    path = Path(folder, f"{count}.yaml")
    ledger = start_game(path, built_in("classic"))
    for number in range(count):
        changed = {name: ledger.powers[name]._replace(ipc=number, lost=number) for name in ("uk", "japan")}
        what = f"Battle {number}: uk attacks japan: attacker wins, captured; uk pays 3"
        units = Army({"infantry": 1 + number % 40, "tank": 1 + number % 17}, owners=(Share("uk"),))
        armies, bill = {"attacker": f"{number} inf", "defender": "japan: 3 inf"}, Payment("uk", "tank", "repair", 3)
        notes = FightNotes("Manchuria", armies, "attacker_wins", True, {"uk": 6, "japan": 9}, (bill,))
        fight = Entry(EntryKind.FIGHT, "uk", what, changed, places={"Manchuria": Holding("uk", units, 1)}, fight=notes)
        ledger.record(fight if number % 4 else pass_the_turn(ledger))
    create_ledger(path, ledger)
    return process([*LUCKLESS, "game", "next", str(path)])


with tempfile.TemporaryDirectory() as folder:
    large, small = in_turns([with_entries(folder, 5000), with_entries(folder, 500)], 5)
    report("an entry in a ledger of 5,000 / of 500", large, small, "at most 12")
