"""One side of a scenario: shorthand, counts, the long form or a roster file, made into an army."""

import re
from collections.abc import Mapping
from operator import attrgetter
from pathlib import Path
from typing import Any

from luckless.errors import BadInput, flag_for, inside, quoted, rewording, suggestion
from luckless.files.armies.forms import SHEET_ENDINGS, is_file_name, long_form, path_and_pick
from luckless.files.armies.names import unit_named
from luckless.files.armies.owner_names import split_outside_names
from luckless.files.armies.shorthand import read_army, read_order
from luckless.files.armies.technology import read_tech
from luckless.files.values import our_key, path_in
from luckless.game.names import power_named
from luckless.rules.counts import Counts, added
from luckless.rules.editions.edition import Edition
from luckless.rules.forces.army import SIDE_KEYS, Army, Share, check_key, united
from luckless.rules.forces.kamikaze import Strike
from luckless.rules.forces.owners import joined, made_of, renamed, shares_of
from luckless.rules.forces.scrambling import with_their_owners
from luckless.rules.orders import count_in
from luckless.rules.protocol import ROLES

LONGEST_NAME = 1000
_FLAG = re.compile(r"\s--(?=[^\W\d])")
_OWN_FLAGS = "Write it like '4 inf, 1 ftr --keep-land --break-off-after 2'."


def checked_name(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise BadInput(f"a name is at most {LONGEST_NAME:,} characters long. Put the rest under note.", "name")
    return name


def army_of(edition: Edition, side: Any, role: str, folder: Path) -> Army:
    """Turn a checked side, in any of its forms, into an army. A roster's path is relative to `folder`."""
    keys = dict(long_form(side))
    units = keys.pop("units", None)
    if isinstance(units, str) and "--" in units:
        units, own = _split_flags(units)
        keys |= own
    owners = keys.pop("owners", None)
    if units is None and owners is None:
        raise BadInput("this side has no units. Add some, as in 'units: 3 inf', or write none.")
    army = Army() if units is None else _listed(edition, units, keys, role, folder)
    for key, value in keys.items():
        if SIDE_KEYS[key].kind == Counts:
            keys[key] = _counts(edition, value, key)
        elif key == "tech":
            keys[key] = united(army.tech, read_tech(edition, value))
        elif key == "kamikaze":
            with inside(key):
                keys[key] = _strikes(edition, value)
        elif key in ("scramble", "scrambled"):
            keys[key] = _aircraft(edition, value, key)
        elif key == "name":
            checked_name(value)
        check_key(key, keys[key], ROLES.index(role))
    order, tech = keys.pop("order_of_loss", None), keys.pop("tech", ())
    army = army.with_keys(**keys) if keys else army
    if owners is not None:
        with inside("owners"):
            army = _with_owners(edition, army, owners, role, folder)
    army = army._replace(tech=tech) if tech else army  # now it holds for the owners too
    army = with_their_owners(army)
    return army if order is None else army.with_keys(order_of_loss=_order(edition, order, army))


def _split_flags(text: str) -> tuple[str, dict[str, Any]]:
    """Split '4 inf, 1 ftr --keep-land' into the army and its keys. This is how a wave or a fleet gets its own."""
    from luckless.files import checking, models

    army, *flags = split_outside_names(_FLAG, text)
    keys: dict[str, Any] = {}
    for flag in flags:
        typed, value = (*re.split(r"[\s=]", flag.strip(), maxsplit=1), "")[:2]
        key = our_key(re.sub("^(no-)?((attacker|defender)-)?", "", typed))
        key = "order_of_loss" if key == "order" else key
        if key not in SIDE_KEYS or key == "units":
            fix = suggestion(f"--{typed}", map(flag_for, SIDE_KEYS.keys() - {"units"}))
            raise BadInput(f"--{typed[:40]} is no standing order. {fix if 'mean' in fix else _OWN_FLAGS}")
        value = re.sub(r"""^(["'])((?:(?!\1).)*)\1$""", r"\2", value.strip())
        if key in keys or not (value or SIDE_KEYS[key].kind is bool):
            raise BadInput(f"{flag_for(key)} {'is there twice' if key in keys else 'has no value'}. {_OWN_FLAGS}")
        keys[key] = value or not typed.startswith("no-")
    return army, checking.checked(models.SideModel, keys)


def _listed(edition: Edition, units: Any, keys: Mapping[str, Any], role: str, folder: Path) -> Army:
    if not isinstance(units, str):
        return Army(_counts(edition, units, "units"))
    if is_file_name(units):
        return _roster(edition, units, role, folder)
    army = read_army(edition, units, role == "attacker")
    if army.cargo and keys.get("cargo"):
        raise BadInput("the cargo is given in brackets too. Keep one of the two.", "cargo")
    if army.first_hits and keys.get("first_hits"):
        raise BadInput("the army lists damaged ships too. Keep one of the two.", "first_hits")
    return army


def _with_owners(edition: Edition, army: Army, owners: Any, role: str, folder: Path) -> Army:
    if isinstance(owners, str) and not owners.lstrip().startswith("{"):
        return joined(army, read_army(edition, owners, role == "attacker"))
    if isinstance(owners, str):
        from luckless.files import checking, models
        from luckless.files.formats.yaml import documents

        data = next(documents(owners, "the text")).data
        if isinstance(data, BadInput):
            raise BadInput(data.why)
        owners = checking.checked(models.OwnersModel, data)
    parts = []
    for typed, entry in owners.items():
        with inside(typed):
            parts.append(_owned(edition, power_named(checked_name(typed)), long_form(entry), role, folder))
    shares = [*(shares_of(army) if army.units else army.owners), *(share for part in parts for share in part.owners)]
    # The side's own cargo, first hits and overland units may be any owner's.
    totals = {
        key: added(*map(attrgetter(key), (army, *parts))) for key in ("cargo", "first_hits", "onlookers", "riders")
    }
    return made_of(army, shares).with_keys(**totals, overland=army.orders.overland)


def _owned(edition: Edition, power: str, keys: Mapping[str, Any], role: str, folder: Path) -> Army:
    if not power:
        raise BadInput("this names a whole side. Name the power that owns the units.")
    units = keys.get("units", {})
    if is_file_name(units):
        listed = renamed(_roster(edition, units, role, folder), {"": power})
    else:
        listed = read_army(edition, units, role == "attacker", power) if isinstance(units, str) else Army()
    counts: Any = {key: _counts(edition, keys.get(key, {}), key) for key in ("cargo", "first_hits")}
    counts["units"] = {} if isinstance(units, str) else _counts(edition, units, "units")
    tech = read_tech(edition, keys.get("tech", ()))
    carrier = power_named(keys["carried_by"]) if "carried_by" in keys else None
    return made_of(listed, [Share(power, **counts, cash=keys.get("cash"), carrier=carrier, tech=tech), *listed.owners])


def _counts(edition: Edition, typed: str | Mapping[str, int], key: str) -> Counts:
    if isinstance(typed, str):
        with inside(key):
            return read_army(edition, typed).units
    if typed.keys() <= edition.units.keys() and all(typed.values()):
        return typed
    counts: dict[str, int] = {}
    for word, count in typed.items():
        with inside(key, word):
            name = unit_named(edition, word).name
        if name in counts:
            raise BadInput(f"{quoted(word)} names the {name} a second time. Keep one count.", key, word)
        counts[name] = count
    return {name: count for name, count in counts.items() if count}


def _aircraft(edition: Edition, typed: str | Mapping[str, int], key: str) -> tuple[Share, ...]:
    if not isinstance(typed, str):
        return tuple(share for share in [Share("", _counts(edition, typed, key))] if share.units)
    with inside(key):
        if typed.strip().isdecimal() and int(typed):
            raise BadInput(f"say which aircraft, as in '{typed.strip()} ftr'.")
        return tuple(share for share in shares_of(read_army(edition, typed)) if share.units)


def _strikes(edition: Edition, typed: str | list[str]) -> tuple[Strike, ...]:
    """Read '2 on bb, 1 on damaged cv'."""
    strikes = []
    entries = re.split("[,;]", typed if isinstance(typed, str) else ",".join(typed))
    for entry in (entry.strip() for entry in entries if entry.strip().lower() not in ("", "none")):
        if not (found := re.fullmatch(r"(?i)([0-9]{1,3}) *(?:tokens? +)?(?:on|at) +(?:an? |the )?(\D+)", entry)):
            raise BadInput(
                f"{quoted(entry)} does not say how many tokens go on which ship. Write it like '2 on bb, 1 on cv'."
            )
        ship = read_army(edition, found[2])
        if ship.size != 1:
            raise BadInput(f"{quoted(entry)} should name one ship. Give each its own entry, as in '1 on dd, 1 on dd'.")
        strikes += [Strike(int(found[1]), next(iter(ship.units)), bool(ship.first_hits))] if int(found[1]) else []
    return tuple(strikes)


def _order(edition: Edition, typed: str | list[str], army: Army) -> tuple[str, ...]:
    if isinstance(typed, list) and edition.units.keys() >= set(typed):
        order = typed
    else:
        owners = [share.power for share in army.owners if share.power]
        with inside("order_of_loss"):
            texts = [typed] if isinstance(typed, str) else typed
            order = [entry for text in texts for entry in read_order(edition, text, owners)]
    if len(set(order)) < len(order) and (twice := [n for n in order if order.count(n) > 1 and not count_in(n)[0]]):
        why = f"{twice[0]} is named twice. Give all but one a count, as in '3 inf, art, inf'."
        raise BadInput(why, "order_of_loss")
    return tuple(order)


def _roster(edition: Edition, text: str, role: str, folder: Path) -> Army:
    typed, pick = path_and_pick(text)
    path = path_in(typed, folder)
    try:
        if path.suffix.lower() not in SHEET_ENDINGS:
            return _side_in_file(edition, path, role)
        from luckless.files.scenarios.rosters import army_in_sheet

        return army_in_sheet(edition, path, typed.strip(), pick, role == "attacker")
    except BadInput as error:
        # A missing roster, or a missing pick, is a fault of the scenario that names it.
        raise (BadInput(f"{path}: {error.why}") if error.where == str(path) else error) from None


def _side_in_file(edition: Edition, path: Path, role: str) -> Army:
    from luckless.files import checking, models
    from luckless.files.formats.detect import only_document

    document = only_document(path)
    with rewording(document.placed):
        if isinstance(document.data, dict) and {"attacker", "defender"} & document.data.keys():
            raise BadInput("this file holds a whole scenario, not one side. Give it as the only argument.")
        side = checking.checked(models.AnySide, document.data)
        if is_file_name(long_form(side).get("units")):
            raise BadInput("a roster cannot name another roster. List its units.", "units")
        return army_of(edition, side, role, path.parent)
