"""The exact odds of a battle and of what follows it, or of a raid."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from luckless.errors import BadInput, NeedsLuck
from luckless.files.merging import Spec
from luckless.files.scenarios.battles import ScenarioReader, swapped
from luckless.kinds.battle import idle_parts, up_to_date
from luckless.kinds.kind import Origin, ScenarioKind
from luckless.progress import Watch
from luckless.report.json.fight import Data
from luckless.report.page import Page
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules
from luckless.rules.operation.operation import Operation
from luckless.rules.protocol import Luck
from luckless.scenario import USUAL_ENDINGS, Campaign, Scenario

if TYPE_CHECKING:
    from luckless.odds.audit import Audit
    from luckless.odds.forecast import Forecast
    from luckless.odds.raid import RaidOdds

_LATER = {"then": "attacker", "counter": "attacker", "reinforce": "defender"}  # the armies of later battles


class Solved(NamedTuple):
    odds: "list[Forecast] | list[RaidOdds]"  # for each kind of luck
    past: "Audit | None" = None  # if it was really fought


class OddsKind(ScenarioKind[Campaign, Solved]):
    def build(self, spec: Spec, origin: Origin) -> Scenario:
        spec, notices = up_to_date(spec, origin.folder)
        spec, left_out = swapped(spec, origin.folder) if spec.get("swap") else (spec, ())
        reader = ScenarioReader(spec, origin.folder)
        if spec.keys().isdisjoint(_LATER):
            first = _with_usual_luck(reader, ScenarioReader.battle)
            return self._scenario(spec, _campaign(spec, first, origin), *notices, *left_out, *idle_parts(first))
        then, counters, joining = (
            tuple(map(reader.with_shared_keys, reader.armies(key, role))) for key, role in _LATER.items()
        )
        first = _with_usual_luck(reader, ScenarioReader.battle, *then, *counters, *joining)
        then = tuple(wave._replace(threat=first.armies["attacker"].threat) for wave in then)
        campaign = _campaign(spec, first, origin)._replace(then=then, counters=counters)
        if len(joining) > len(then + counters):
            why = "no battle follows for these to join. Add a wave or a counter-attack after them."
            raise BadInput(why, "reinforce")
        is_listed = isinstance(spec.get("reinforce", []), list)
        campaign = campaign._replace(reinforcements=joining) if is_listed else campaign._replace(relief=joining[0])
        return self._scenario(spec, campaign, *notices, *left_out, *idle_parts(first, *then, *counters))

    def resolve(self, scenario: Scenario, subject: Campaign, watch: Watch) -> Solved:
        from luckless.odds.audit import audit
        from luckless.odds.forecast import odds_of

        odds = odds_of(subject, scenario.seed, watch)
        return Solved(odds, scenario.logged and audit(scenario.logged, subject, odds, watch))

    def data(self, subject: Campaign, result: Solved) -> Data:
        from luckless.report.json.odds import logged_data, odds_data

        return odds_data(subject, result.odds) | ({"logged": logged_data(result.past)} if result.past else {})

    def page(self, scenario: Scenario, result: Solved, explain: bool, details: bool) -> Page:
        from luckless.report.pages.odds.audit import audit_page

        assert isinstance(scenario.subject, Campaign)
        page = self._odds_page(scenario, result.odds, details or explain or scenario.subject.endings != USUAL_ENDINGS)
        return page + audit_page(result.past) if result.past else page

    def _odds_page(self, scenario: Scenario, odds: list[Any], details: bool) -> Page:
        from luckless.remarks import remark_on_odds
        from luckless.report.pages.odds.battle import odds_page

        assert isinstance(scenario.subject, Campaign)
        return odds_page(scenario, odds, remark_on_odds(scenario.subject, odds), details)

    def in_brief(self, result: Solved, data: Data) -> str:
        from luckless.report.pages.odds.many import in_a_few_words

        return in_a_few_words(result.odds)


class RaidOddsKind(OddsKind):
    rulings = "raid"

    def build(self, spec: Spec, origin: Origin) -> Scenario:
        raid = _with_usual_luck(ScenarioReader(spec, origin.folder), ScenarioReader.raid)
        return self._scenario(spec, _campaign(spec, raid, origin), *idle_parts(raid))

    def _odds_page(self, scenario: Scenario, odds: list[Any], details: bool) -> Page:
        from luckless.report.pages.odds.raid import raid_odds_page

        return raid_odds_page(scenario, odds, details)


def _with_usual_luck(reader: ScenarioReader, read: Callable[[ScenarioReader], Operation], *later: Army) -> Operation:
    """Read the first attack. Where no kind of luck is named, that is luckless or, where it refuses, dice."""
    try:
        if "luck" in reader.spec or not any(army.all_tech for army in later):
            return read(reader)
    except NeedsLuck:
        if "luck" in reader.spec:
            raise
    return read(ScenarioReader(reader.spec | {"luck": "dice"}, reader.folder))


def _campaign(spec: Spec, first: Operation, origin: Origin) -> Campaign:
    """Ask for all three kinds of luck, unless the scenario names one. Only luckless keeps DP.

    Best play counts with luck only if that or an aim is named, or if there is no luckless column for it.
    """
    is_luckless_only = first.first.luck == "none" and "aim" not in spec
    endings = spec.get("endings", USUAL_ENDINGS)
    return Campaign(
        (first,) if "luck" in spec else (first, *_with_other_luck(first, is_luckless_only)),
        sample=spec.get("sample"),
        leading=origin.settings.get("luck"),
        endings=None if endings == "all" else endings,
        plays_best_without_luck_only=is_luckless_only,
    )


def _with_other_luck(first: Operation, without_best_play: bool) -> list[Operation]:
    edition, house_rules, own = first.rules
    keys: Spec = {"damage": {}} if any(army.damage for army in first.armies.values()) else {}
    keys |= {"best_play": False} if without_best_play and first.has_best_play else {}
    lucks: tuple[Luck, ...] = "low", "dice"
    return [first.under(Rules(edition, house_rules, luck), **keys) for luck in lucks if luck != own]


KINDS = (OddsKind("odds", serves=("battle", "plan_losses")), RaidOddsKind("raid_odds", serves=("raid",)))
