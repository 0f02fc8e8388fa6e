"""A group's house rules, edition and kind of luck, set once in the working folder."""

from pathlib import Path
from typing import Any

from luckless.errors import rewording
from luckless.files.editions import edition_of

SETTINGS_FILE = "luckless.yaml"


def group_settings() -> dict[str, Any]:
    path = Path(SETTINGS_FILE)
    if not path.exists():
        return {}
    from luckless.files import models
    from luckless.files.checking import checked
    from luckless.files.formats.detect import only_document

    document = only_document(path, may_be_empty=True)
    with rewording(document.placed):
        settings: dict[str, Any] = checked(models.Settings, document.data)
        if "edition" in settings:
            settings["edition"] = edition_of(settings["edition"], path.parent)
    return settings
