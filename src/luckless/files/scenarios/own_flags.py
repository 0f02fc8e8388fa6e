"""Standing orders within an army's own text: '4 inf, 1 ftr --keep-land'. So a wave or a fleet can have its own."""

import re
from typing import Any

from luckless.errors import BadInput, flag_for, suggestion
from luckless.files import checking, models
from luckless.files.values import our_key
from luckless.rules.forces.army import SIDE_KEYS

_EXAMPLE = "Write it like '4 inf, 1 ftr --keep-land --break-off-after 2'."


def split_flags(text: str) -> tuple[str, dict[str, Any]]:
    army, *flags = re.split(r"\s--(?=[^\W\d])", text)
    keys: dict[str, Any] = {}
    for flag in flags:
        typed, value = (*re.split(r"[\s=]", flag.strip(), maxsplit=1), "")[:2]
        key = our_key(re.sub("^(no-)?((attacker|defender)-)?", "", typed))
        key = "order_of_loss" if key == "order" else key
        if key not in SIDE_KEYS or key == "units":
            fix = suggestion(f"--{typed}", map(flag_for, SIDE_KEYS.keys() - {"units"}))
            raise BadInput(f"--{typed[:40]} is no standing order. {fix if 'mean' in fix else _EXAMPLE}")
        value = value.strip(" \"'")
        if key in keys or not (value or SIDE_KEYS[key].kind is bool):
            raise BadInput(f"{flag_for(key)} {'is there twice' if key in keys else 'has no value'}. {_EXAMPLE}")
        keys[key] = value or not typed.startswith("no-")
    return army, checking.checked(models.SideModel, keys)
