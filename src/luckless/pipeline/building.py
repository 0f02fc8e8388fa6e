"""From a well-typed scenario, whether from a file or from flags, to one that is ready to resolve."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from luckless.errors import BadInput, rewording
from luckless.files.editions import edition_of
from luckless.files.merging import Spec, merged, picked, with_settings
from luckless.files.values import HERE
from luckless.kinds.kind import Origin, kind_named
from luckless.pipeline.lending import with_a_true_lender
from luckless.pipeline.older_files import build_scenario
from luckless.rules.house_rules import rules_for
from luckless.rules.operation.invasion import FLEETS
from luckless.scenario import LeftOut, Question, Scenario, Site

if TYPE_CHECKING:
    from luckless.game.parties import InGame


def scenario_from(
    spec: Spec,
    folder: Path = HERE,
    settings: Mapping[str, Any] | None = None,
    source: Path | None = None,
    game: "InGame | None" = None,
) -> Scenario:
    """Build a scenario from checked keys. Its printed commands name `source` where they need a group's own edition.

    Places and cash are those of the `game`, if one is given.
    """
    if "logged" in spec:
        return _from_a_log(spec, folder, settings or {})
    if "targets" in spec:
        from luckless.files.scenarios.targets import within_targets, without_targets

        listed = without_targets(spec)
        with rewording(within_targets):
            return scenario_from(listed, folder, settings, source, game)
    kind = kind_named(spec.get("kind", "battle"))
    spec, used = with_settings(spec, settings, (*kind.settings, *rules_for(kind.rulings))) if settings else (spec, ())
    sites: tuple[Site | None, ...] = ()
    if "at" in spec or "start" in spec:
        from luckless.files.scenarios.places import placed

        spec, sites = placed(spec, folder, game)
    scenario = build_scenario(kind, spec, Origin(folder, settings or {}, source))
    if sites:
        scenario = _at(scenario, sites, spec)
    if game:
        from luckless.game.funding import funded

        scenario = funded(game, scenario)
    if isinstance(scenario.subject, Question):
        scenario = scenario._replace(subject=with_a_true_lender(scenario.subject))
    return scenario._replace(from_settings=used) if used else scenario


def _at(scenario: Scenario, sites: tuple[Site | None, ...], spec: Spec) -> Scenario:
    if isinstance(subject := scenario.subject, Question):
        subject = subject._replace(places=tuple(site and site.place for site in sites))
    return scenario._replace(subject=subject, sites=sites, start=str(spec["start"]) if "start" in spec else None)


def _from_a_log(spec: Spec, folder: Path, settings: Mapping[str, Any]) -> Scenario:
    """Build the scenario of a logged battle. The edition in the log's heading wins over the group's settings."""
    from luckless.files.triplea.maps import map_named, no_edition
    from luckless.files.triplea.scenarios import notices_of, scenario_of

    battle, flags = spec["logged"], {key: value for key, value in spec.items() if key != "logged"}
    if isinstance(battle, BadInput):
        raise battle
    for key in (key for key in ("swap", "at", *FLEETS, "then", "counter", "reinforce") if flags.get(key)):
        raise BadInput("a logged battle is judged as it was fought. Leave this out.", key)
    game_map = map_named(battle.game.map)
    if named := flags.get("edition") or (game_map and game_map.edition):
        flags["edition"] = named
    elif "edition" not in settings:
        raise no_edition(battle.game.map)
    edition = edition_of(named or settings["edition"], folder)
    forces, logged = scenario_of(battle, edition, flags.get("luck"), settings.get("luck"))
    try:
        scenario = scenario_from(merged(forces, flags), folder, settings)
    except BadInput:
        _check_is_allowed(forces | picked(flags, "kind", "luck") | {"edition": edition})  # or another flag is at fault
        raise
    return scenario._replace(logged=logged, notices=(*notices_of(battle), *scenario.notices))


def _check_is_allowed(logged: Spec) -> None:
    """Raise `LeftOut` if our rules refuse the armies of a log, as they do those of some of TripleA's options."""
    try:
        scenario_from(logged)
    except BadInput as error:
        raise LeftOut(f"our rules do not allow it: {error.why.partition('. ')[0].rstrip('.')}") from None
