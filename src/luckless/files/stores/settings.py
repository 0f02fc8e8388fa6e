"""A group's house rules, edition and kind of luck, set once in the working folder."""

from pathlib import Path
from typing import Any

from luckless.files.editions import edition_key, edition_of
from luckless.rules.editions.edition import DEFAULT_EDITION
from luckless.rules.forces.setup import Rules
from luckless.rules.house_rules import RULINGS

SETTINGS_FILE = "luckless.yaml"
SCORE_FILE = "luckless-score.yaml"  # of Point Luck, beside it


def group_settings() -> dict[str, Any]:
    path = Path(SETTINGS_FILE)
    if not path.exists():
        return {}
    from luckless.files import checking, models

    with checking.checked_file(path, models.SettingsModel, may_be_empty=True) as settings:
        return {key: edition_of(value, path.parent) if key == "edition" else value for key, value in settings.items()}


def save_settings(rules: Rules) -> None:
    """Write the rules that are unusual or that the file states already. An unchanged edition keeps its wording."""
    from luckless.files import checking, models
    from luckless.files.formats.write import write_data

    path, (edition, house_rules, luck), settings = Path(SETTINGS_FILE), rules, {}
    if path.exists():
        with checking.checked_file(path, models.SettingsModel, may_be_empty=True) as stated:
            settings = dict(stated)
    if not edition_of(settings.get("edition", DEFAULT_EDITION), path.parent).plays_like(edition):
        settings["edition"] = edition_key(edition)
    if luck != settings.get("luck", "none"):
        settings["luck"] = luck
    named = [rule for rule in RULINGS if rule in settings.get("house_rules", ()) or not house_rules.is_usual(rule)]
    if named:
        settings["house_rules"] = {rule: getattr(house_rules, rule) for rule in named}
    write_data(path, settings)
