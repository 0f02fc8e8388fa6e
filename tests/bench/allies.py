"""What naming the owners costs the odds."""

from functools import partial

from timing import in_turns, report

from luckless import resolve

BATTLES = {
    "land": ("60 inf, 20 art, 21 tank, 8 ftr", {"inf": 24, "tank": 3, "ftr": 3, "aa": 1}),
    "sea": ("10 sub, 6 dd, 3 cv, 8 ftr, 3 bb", {"sub": 3, "dd": 2, "cv": 1, "ftr": 2, "bb": 1, "trn": 2}),
}

for name, (attacker, each) in BATTLES.items():
    defences = {"owners": dict.fromkeys(("ussr", "uk", "usa"), each)}, {unit: 3 * count for unit, count in each.items()}
    spec = {"kind": "odds", "edition": "1942", "luck": "dice", "attacker": attacker}
    report(f"{name}: three owners / none", *in_turns([partial(resolve, spec | {"defender": d}) for d in defences], 15))
