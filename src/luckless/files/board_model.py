"""The shape of the keys with which an edition's file names a board, and changes or adds places."""

from luckless.files import values
from luckless.files.checking import Label, Text, Truth, about, by_shape, choice, listed, named, record, whole
from luckless.rules.forces.army import MOST_IPC, MOST_UNITS

_Army = by_shape("'3 inf, 2 arm'", {"<text>": Text, "<mapping>": named(whole(0, MOST_UNITS, read=values.count))})
_AT_A_START = {
    "value": about(whole(0, MOST_IPC), "The income that it gives."),
    "owner": about(Text, "The power that holds it at the start, or none."),
    "first_owner": about(Text, "The power for which it is liberated, if that is not its owner."),
    "capital": about(Text, "The power whose capital it is, or none."),
    "units": about(_Army, "The set-up. Units that name no owner belong to the place's."),
    "owners": about(named(_Army), "The set-up of other powers there."),
    "max_damage": about(whole(0, MOST_IPC), "What its factory can take."),
}
_PLACE = {
    "new": about(Truth, "It is added to the inherited board."),
    "kind": about(choice("land", "sea", "impassable"), "By default, land."),
    "names": about(listed(Label), "Further names."),
    "unfollowed": about(listed(Text), "Options of a map that bar every fight there."),
    "unknown_set_up": about(Truth, "The units that start there are not known."),
    **_AT_A_START,
    "starts": about(named(record("PlaceAtAStart", _AT_A_START)), "What differs in one of the edition's starts."),
}
PlaceModel = record("Place", _PLACE)
BOARD_KEYS = {
    "board": about(Label, "The built-in edition whose board is used, or none. By default, the one that is extended."),
    "places": about(named(PlaceModel), "Places that are changed or added, by name."),
}
