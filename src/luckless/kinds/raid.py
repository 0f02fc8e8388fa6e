"""A strategic bombing raid."""

from luckless.files.merging import Spec
from luckless.files.scenarios.battles import ScenarioReader
from luckless.kinds.battle import BattleKind, idle_parts
from luckless.kinds.kind import Origin
from luckless.play.fight import Fight
from luckless.report.json.fight import Data, raid_data
from luckless.rules.operation.operation import Operation
from luckless.scenario import Scenario


class RaidKind(BattleKind):
    rulings = "raid"

    def build(self, spec: Spec, origin: Origin) -> Scenario:
        raid = ScenarioReader(spec, origin.folder).raid()
        return self._scenario(spec, raid, *idle_parts(raid))

    def data(self, subject: Operation, result: Fight) -> Data:
        return raid_data(result)

    def in_brief(self, result: Fight, data: Data) -> str:
        return f"raid: {result.result.ipc_damage} damage"


KINDS = (RaidKind("raid", serves=("raid_odds",)),)
