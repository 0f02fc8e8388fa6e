"""An attack with the Point Luck card of Pacific 1942."""

from luckless.files.merging import Spec
from luckless.files.scenarios.battles import attack_of
from luckless.kinds.kind import Origin, ScenarioKind
from luckless.play.dice import Tape
from luckless.play.fight import CardFight, card_session
from luckless.progress import Watch
from luckless.report.json.fight import Data, card_data
from luckless.report.page import Page
from luckless.report.words import counted
from luckless.rules.point_luck.card import Attack
from luckless.scenario import Scenario
from luckless.solver.card import planned_odds


class CardKind(ScenarioKind[Attack, CardFight]):
    settings, rulings = (), "point_luck"

    def build(self, spec: Spec, origin: Origin) -> Scenario:
        attack = attack_of(spec)
        notice = "An un-armed fighter is not a ship, so it is worth no victory points. Leave out 'ship'."
        return self._scenario(spec, attack, *([notice] if spec.get("ship") and not attack.ship else []))

    def resolve(self, scenario: Scenario, subject: Attack, watch: Watch) -> CardFight:
        return card_session(subject, Tape(scenario.seed, scenario.dice)).finish()

    def data(self, subject: Attack, result: CardFight) -> Data:
        return card_data(result, planned_odds(result.result))

    def page(self, scenario: Scenario, result: CardFight, explain: bool, details: bool) -> Page:
        from luckless.remarks import remark_on_card
        from luckless.report.pages.point_luck import card_page

        return card_page(scenario, result, remark_on_card(result))

    def in_brief(self, result: CardFight, data: Data) -> str:
        return f"{counted(data['destroyed'], 'unit')} destroyed" if data["card_used"] else "card not used"


KINDS = (CardKind("point_luck"),)
