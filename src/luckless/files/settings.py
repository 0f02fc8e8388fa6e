"""A group's house rules, edition and kind of luck, set once in the working folder."""

from pathlib import Path
from typing import Any

from luckless.files.editions import edition_of

SETTINGS_FILE = "luckless.yaml"


def group_settings() -> dict[str, Any]:
    path = Path(SETTINGS_FILE)
    if not path.exists():
        return {}
    from luckless.files import checking, models

    with checking.checked_file(path, models.Settings, may_be_empty=True) as settings:
        return {key: edition_of(value, path.parent) if key == "edition" else value for key, value in settings.items()}
