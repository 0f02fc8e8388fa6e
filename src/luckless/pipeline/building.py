"""From a well-typed scenario, whether from a file or from flags, to one that is ready to resolve."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from luckless.errors import BadInput
from luckless.files.battles import armies_in, battle_of, dice_of, needed, read_side, rules_of, swapped, with_shared_keys
from luckless.files.card import attack_of
from luckless.files.editions import edition_of
from luckless.files.merging import Spec, merged, with_settings
from luckless.files.sides import checked_name
from luckless.files.values import HERE, path_in
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import NO_BEST_PLAY_WITH_LUCK, RaidTarget
from luckless.rules.operation.invasion import FLEETS
from luckless.rules.operation.operation import Operation
from luckless.rules.operation.raid import set_up_raid, usual_bomber
from luckless.rules.point_luck.card import Attack
from luckless.rules.protocol import Luck
from luckless.rules.turn import Stakes
from luckless.scenario import Campaign, Question, Scenario

_WITH_DICE: tuple[Luck, ...] = ("low", "dice")


def scenario_from(
    spec: Spec, folder: Path = HERE, settings: Mapping[str, Any] | None = None, source: Path | None = None
) -> Scenario:
    """`source` is a file that can lend a group's own edition to a printed command."""
    if "logged" in spec:
        return _from_a_log(spec, folder, settings or {})
    spec, from_settings = with_settings(spec, settings) if settings else (spec, ())
    kind = spec.get("kind", "battle")
    notices: tuple[str, ...] = ()
    if spec.get("format") == 1 and kind in ("battle", "odds") and spec.keys().isdisjoint(FLEETS):
        from luckless.files.format_1 import upgraded

        rules = rules_of(spec, folder)
        spec, notices = upgraded(spec, rules, *armies_in(rules.edition, spec, folder))
    if spec.get("swap") and kind == "odds":
        spec, left_out = swapped(spec, folder)
        notices += left_out
    if spec.get("best_play") and spec.get("luck", "none") != "none":
        raise BadInput(NO_BEST_PLAY_WITH_LUCK, "best_play")
    subject = _BUILDERS[kind](spec, folder) if kind in _BUILDERS else _question(spec, folder, settings or {}, source)
    if settings and "luck" in settings and isinstance(subject, Campaign):
        subject = subject._replace(leading=settings["luck"])
    if (dice := dice_of(spec)) and isinstance(subject, Operation) and subject.rules.luck == "none":
        raise BadInput("a luckless fight rolls no dice. Set the luck to low or dice, or leave them out.", "dice")
    name, answers = checked_name(str(spec.get("name", ""))) or None, tuple(spec.get("answers", ()))
    as_they_are: Spec = {
        key: spec[key] for key in ("seed", "unfinished", "expect", "tolerance", "note", "time_limit") if key in spec
    }
    if kind not in ("raid", "raid_odds") and not spec.keys().isdisjoint(Stakes._fields):
        as_they_are["stakes"] = Stakes(**{key: spec[key] for key in Stakes._fields if key in spec})
    notices += _onlookers(subject)
    if isinstance(subject, Attack) and spec.get("ship") and not subject.ship:
        notices += ("An un-armed fighter is not a ship, so it is worth no victory points. Leave out 'ship'.",)
    as_they_are |= {"dice": dice, "answers": answers, "notices": notices, "from_settings": from_settings}
    return Scenario(name, kind, subject, **as_they_are)


def _from_a_log(spec: Spec, folder: Path, settings: Mapping[str, Any]) -> Scenario:
    """Its heading says more of its edition than the group's settings do."""
    from luckless.files import logged

    battle, flags = spec["logged"], {key: value for key, value in spec.items() if key != "logged"}
    if isinstance(battle, BadInput):
        raise battle
    for key in (key for key in ("swap", *FLEETS, "then", "counter", "reinforce") if flags.get(key)):
        raise BadInput("a logged battle is judged as it was fought. Leave this out.", key)
    if named := flags.get("edition") or logged.edition_named(battle):
        flags["edition"] = named
    elif "edition" not in settings:
        raise logged.no_edition(battle)
    forces, what_happened = logged.scenario_of(battle, edition_of(named or settings["edition"], folder))
    return scenario_from(merged(forces, flags), folder, settings)._replace(logged=what_happened)


def _question(spec: Spec, folder: Path, settings: Mapping[str, Any], source: Path | None) -> Question:
    from luckless.files.plans import question_of

    edition = spec.get("edition")
    is_the_groups = edition is settings.get("edition")
    flag = path_in(edition, folder) if isinstance(edition, str) else None if is_the_groups else source
    return question_of(spec, folder)._replace(edition_flag=flag, settings=settings)


def _onlookers(subject: Operation | Attack | Campaign | Question) -> tuple[str, ...]:
    if isinstance(subject, Question):
        return _onlookers(subject.battle) if subject.battle else ()
    if isinstance(subject, Attack):
        return ()
    first = subject.operations[0] if isinstance(subject, Campaign) else subject
    notices: tuple[str, ...] = ()
    for army in (*first.armies.values(), *(subject.then + subject.counters if isinstance(subject, Campaign) else ())):
        if army.onlookers:
            notices += (
                f"An ally's units do not join an attack. Left out: {first.rules.edition.spell(army.onlookers)}.",
            )
    return notices


def _raid(spec: Spec, folder: Path) -> Operation:
    rules, bombers = rules_of(spec, folder), needed(spec, "bombers")
    if isinstance(bombers, int):
        raiders = Army({usual_bomber(rules.edition).name: bombers})
    else:
        raiders = read_side(rules.edition, bombers, "attacker", folder, "bombers")
    raiders = raiders.with_keys(**{key: spec[key] for key in ("repair", "fly_over", "cash") if key in spec})
    return set_up_raid(rules, raiders, RaidTarget(**{key: spec[key] for key in RaidTarget._fields if key in spec}))


def _for_each_luck(spec: Spec, first: Operation) -> tuple[Operation, ...]:
    if "luck" in spec:
        return (first,)
    # Only luckless knows DP and best play, so the other two start with the same units whole.
    return first, *(first.under(first.rules._replace(luck=luck), damage={}, best_play=False) for luck in _WITH_DICE)


def _raid_odds(spec: Spec, folder: Path) -> Campaign:
    return Campaign(_for_each_luck(spec, _raid(spec, folder)))


def _odds(spec: Spec, folder: Path) -> Campaign:
    first = battle_of(spec, folder)
    edition = first.rules.edition

    def armies(key: str, role: str = "attacker") -> tuple[Army, ...]:
        if not isinstance(typed := spec.get(key, []), list):
            return (with_shared_keys(spec, read_side(edition, typed, role, folder, key)),)
        return tuple(
            with_shared_keys(spec, read_side(edition, side, role, folder, key, i)) for i, side in enumerate(typed)
        )

    campaign, joining = (
        Campaign(_for_each_luck(spec, first), armies("then"), armies("counter"), spec.get("sample")),
        armies("reinforce", "defender"),
    )
    if len(joining) > len(campaign.then + campaign.counters):
        raise BadInput("no battle follows for these to join. Add a wave or a counter-attack after them.", "reinforce")
    is_listed = isinstance(spec.get("reinforce", []), list)
    return campaign._replace(reinforcements=joining) if is_listed else campaign._replace(relief=joining[0])


_BUILDERS: dict[str, Any] = {"battle": battle_of, "raid": _raid, "odds": _odds}
_BUILDERS |= {"raid_odds": _raid_odds, "point_luck": lambda spec, _: attack_of(spec)}
