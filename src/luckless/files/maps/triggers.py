"""What a map changes during play by triggers. They are only reported, but for a support that a technology brings."""

from collections import defaultdict

from luckless.files.maps.draft import Draft, in_words
from luckless.files.maps.game_file import GameFile, Options

_CHANGES = {
    "support": "supports",
    "territoryEffectProperty": "territory effects",
    **dict.fromkeys(("frontier", "productionRule"), "prices or what is on sale"),
    **dict.fromkeys(("tech", "availableTech"), "technology"),
    **dict.fromkeys(("placement", "removeUnits", "purchase"), "the units on the board"),
    "resource": "cash",
    "changeOwnership": "owners",
    "territoryProperty": "territories",
    "playerProperty": "the rules for a power",
    **dict.fromkeys(("relationshipChange", "relationshipTypeProperty"), "who is at war"),
}


def note_triggers(draft: Draft) -> None:
    triggers = _triggers(draft.file)
    for_units = [it for it in triggers if "unitProperty" in it]
    units = [draft.units[name].name for it in for_units for name in it.names("unitType") if name in draft.units]
    options = [setting.value.rpartition(":")[2] for it in for_units for setting in it.settings["unitProperty"]]
    if units:
        draft.notes.append(f"Triggers change {in_words(options)} for {in_words(units)}. Here they stay as they start.")
    granted = {name for names in supports_by_technology(draft.file).values() for name in names}
    others = [it for it in triggers if not ("support" in it and granted.issuperset(it.names("support")))]
    changed = dict.fromkeys(words for option, words in _CHANGES.items() if any(option in it for it in others))
    if changed:
        draft.notes.append(f"Triggers, which are not followed, change {'; '.join(changed)}.")
    if draft.properties.truth("National Objectives"):
        draft.notes.append("Incomes leave out the national objectives.")


def supports_by_technology(file: GameFile) -> dict[str, list[str]]:
    """Return, for each technology, the supports that a trigger gives to whoever has it."""
    granted: dict[str, list[str]] = defaultdict(list)
    if triggers := [it for it in _triggers(file) if "support" in it]:
        needs = {
            it.name: [name for name in it.names("techs") if not name.isdecimal()] for it in file.attachments("Rules")
        }
        for trigger in triggers:
            conditions = trigger.names("conditions") + trigger.names("trigger")
            if len(conditions) == 1 and len(technologies := needs.get(conditions[0], [])) == 1:
                granted[technologies[0]] += trigger.names("support")
    return {technology: list(dict.fromkeys(names)) for technology, names in granted.items()}


def _triggers(file: GameFile) -> list[Options]:
    return file.attachments("Trigger") if file.properties.truth("Use Triggers") else []
