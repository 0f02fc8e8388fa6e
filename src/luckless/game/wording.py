"""The words in which a ledger shows a fight. They are for people: no rule reads them."""

from collections.abc import Mapping, Sequence

from luckless.rules.aftermath import CLEARED, Aftermath
from luckless.rules.counts import without
from luckless.rules.forces.setup import StageKind
from luckless.rules.production import Power
from luckless.rules.turn import Capture


def in_brief(result: Aftermath) -> str:
    if result.setup.kind == StageKind.RAID:
        return f"{result.ipc_damage} IPC of damage"
    text = result.outcome.replace("_", " ")
    if result.setup.at_sea or result.outcome not in CLEARED:
        return text
    return f"{text}, {'captured' if result.captured else 'no capture'}"


def fight_entry(
    name: str, result: Aftermath, attacker: str, defenders: Sequence[str], changes: Mapping[str, tuple[Power, Power]]
) -> str:
    verb = {StageKind.RAID: "raids", StageKind.LANDING: "invades"}.get(result.setup.kind, "attacks")
    text = f"{attacker} {verb} {' and '.join(defenders)}: {in_brief(result)}"
    text = f"{attacker} flies over AA" if result.setup.is_a_flight else text
    for power, (old, new) in changes.items():
        effects = [f"pays {old.ipc - new.ipc}"] if old.ipc != new.ipc else []
        if rebuilding := without(new.rebuilding, old.rebuilding):
            effects.append(f"rebuilds {result.setup.edition.spell(rebuilding)}")
        text += f"; {power} {' and '.join(effects)}" if effects else ""
    return f"{name}: {text}" if name else text


def capture_entry(capture: Capture, captor: str, holder: str) -> str:
    parts = [f"{capture.moved} of income goes from {holder} to {capture.gainer}"] if capture.moved else []
    if capture.capital_of and capture.plunder is None:
        parts.append(f"the capital of {capture.capital_of} is freed")
    elif capture.capital_of:
        parts.append(f"{captor} takes the capital of {capture.capital_of} and its {capture.plunder} IPC")
    return "; ".join(parts)
