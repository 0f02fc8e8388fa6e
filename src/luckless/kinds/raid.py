"""A strategic bombing raid."""

from pathlib import Path

from luckless.files.merging import Spec
from luckless.files.scenarios.battles import needed, read_side, rules_of
from luckless.kinds.battle import BattleKind, onlookers
from luckless.kinds.kind import Origin
from luckless.play.fight import Fight
from luckless.report.json.fight import Data, raid_data
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import RaidTarget
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.raid import set_up_raid, usual_bomber
from luckless.scenario import Scenario


class RaidKind(BattleKind):
    rulings = "raid"

    def build(self, spec: Spec, origin: Origin) -> Scenario:
        raid = raid_of(spec, origin.folder)
        return self._scenario(spec, raid, *onlookers(raid))

    def data(self, subject: Operation, result: Fight) -> Data:
        return raid_data(result)

    def in_brief(self, result: Fight, data: Data) -> str:
        return f"raid: {result.result.ipc_damage} damage"


def raid_of(spec: Spec, folder: Path) -> Operation:
    rules, bombers = rules_of(spec, folder), needed(spec, "bombers")
    if isinstance(bombers, int):
        raiders = Army({usual_bomber(rules.edition).name: bombers})
    else:
        raiders = read_side(rules.edition, bombers, "attacker", folder, "bombers")
    raiders = raiders.with_keys(**{key: spec[key] for key in ("repair", "fly_over", "cash") if key in spec})
    return set_up_raid(rules, raiders, RaidTarget(**{key: spec[key] for key in RaidTarget._fields if key in spec}))


KINDS = (RaidKind("raid", serves=("raid_odds",)),)
