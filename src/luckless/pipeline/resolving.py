"""Resolving a scenario of any kind, and checking what it expected."""

from contextlib import nullcontext
from typing import Any, NamedTuple

from luckless.hints import not_hinting
from luckless.kinds.kind import kind_named
from luckless.progress import UNWATCHED, Watch
from luckless.report.json.fight import head
from luckless.report.page import Page
from luckless.scenario import Campaign, Scenario


class Resolved(NamedTuple):
    scenario: Scenario
    result: Any  # of the type that its kind declares
    data: dict[str, Any]  # the JSON result

    def page(self, explain: bool = False, details: bool = False) -> Page:
        return kind_named(self.scenario.kind).page(self.scenario, self.result, explain, details)

    def in_brief(self) -> str:
        return kind_named(self.scenario.kind).in_brief(self.result, self.data)


def resolve_scenario(scenario: Scenario, watch: Watch = UNWATCHED) -> Resolved:
    watch = watch.for_at_most(scenario.time_limit)
    with nullcontext() if _may_be_sampled(scenario) else not_hinting("sample"):
        return to_result(scenario, kind_named(scenario.kind).resolve(scenario, scenario.subject, watch))


def _may_be_sampled(scenario: Scenario) -> bool:
    """Tell whether sampling would spare solving. An order that looks ahead needs the exact odds all the same."""
    if not isinstance(campaign := scenario.subject, Campaign) or campaign.sample:
        return False
    armies = *campaign.operations[0].armies.values(), *campaign.then, *campaign.counters
    return not any(army.orders.looks_ahead for army in armies)


def to_result(scenario: Scenario, result: Any) -> Resolved:
    """Add the JSON data to a result, however it was reached, and compare that with what was expected."""
    data = head(scenario.kind, scenario.name) | kind_named(scenario.kind).data(scenario.subject, result)
    for site, part in zip(scenario.sites, data.get("battles", [data]), strict=False):
        part |= {"at": site.place.name} | ({"last_seen": site.seen} if site.seen else {}) if site else {}
    if scenario.from_settings:
        data["from_settings"] = list(scenario.from_settings)
    if scenario.notices:
        data["notices"] = list(scenario.notices)
    if scenario.unfinished:
        data["unfinished"] = True
    if scenario.expect is not None:
        from luckless.pipeline.expect import mismatches

        data["mismatches"] = mismatches(scenario, data)
    return Resolved(scenario, result, data)
