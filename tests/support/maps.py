"""Small TripleA game files of our own."""

from xml.sax.saxutils import quoteattr

UNITS = {
    "infantry": "3 attack=1 defense=2 transportCost=2 artillerySupportable=true",
    "artillery": "4 attack=2 defense=2 transportCost=3 artillery=true",
    "armour": "5 attack=3 defense=3 transportCost=3 canBlitz=true",
    "fighter": "10 isAir=true attack=3 defense=4 carrierCost=1",
    "bomber": "12 isAir=true attack=4 defense=1 isStrategicBomber=true",
    "transport": "7 isSea=true transportCapacity=5",
    "submarine": "6 isSea=true isSub=true attack=2 defense=1",
    "destroyer": "8 isSea=true isDestroyer=true attack=2 defense=2",
    "cruiser": "12 isSea=true attack=3 defense=3 canBombard=true",
    "carrier": "14 isSea=true attack=1 defense=2 carrierCapacity=2",
    "battleship": "20 isSea=true attack=4 defense=4 canBombard=true hitPoints=2",
    "aaGun": "6 isAA=true transportCost=3",
    "factory": "15 isFactory=true",
}
ANNIVERSARY_RULES = (
    "WW2V3",
    "WW2V3 Tech Model",
    "Two hit battleship",
    "Units Repair Hits End Turn",
    "Defending Subs Sneak Attack",
    "Air Attack Sub Restricted",
    "Sub Retreat Before Battle",
    "Ignore Sub In Movement",
    "Ignore Transport In Movement",
    "Transport Casualties Restricted",
    "Shore Bombard Per Ground Unit Restricted",
    "Naval Bombard Casualties Return Fire",
    "Partial Amphibious Retreat",
    "AA Territory Restricted",
    "Damage From Bombing Done To Units Instead Of Territories",
    "Use Triggers",
)
# Each has its owner, its options, and its units as (owner, type, count).
PLACES = {
    "Highland": ("Reds", "production=8 capital=Reds", [("Reds", "infantry", 3), ("Reds", "factory", 1)]),
    "Ford": ("Blues", "production=2 originalOwner=Reds", [("Blues", "infantry", 1)]),
    "Lowland": ("Blues", "production=5 capital=Blues", [("Blues", "armour", 2)]),
    "Peak": ("", "isImpassable=true", []),
    "1 Sea Zone": ("", "", [("Blues", "transport", 1), ("Blues", "infantry", 2)]),
}


def tag(name, inside="", /, **attributes):
    start = " ".join([name, *(f"{key}={quoteattr(str(value))}" for key, value in attributes.items())])
    return f"<{start}>\n{''.join(inside)}</{name}>\n" if inside else f"<{start}/>\n"


def attachment(sort, owner, options, name="it", **more):
    """`options` is written as 'attack=1 defense=2'."""
    inside = [tag("option", name=key, value=value) for key, value in (word.split("=") for word in options.split())]
    java_class = f"games.strategy.triplea.attachments.{sort}Attachment"
    return tag("attachment", inside, name=name, attachTo=owner, javaClass=java_class, **more)


def support(giver, takers, changes="", name="lift"):
    plain = "faction=allied side=offence dice=strength bonus=1 number=1 bonusType=" + name
    players = "" if "players" in changes else "players=Reds:Blues"
    return attachment("UnitSupport", giver, f"unitType={takers} {plain} {players} {changes}", name)


def game_file(units=None, properties=None, attachments=(), places=None, more="", players=("Blues", "Reds")):
    """A map that fights as Anniversary does, with these changes. A unit is its price and then its options."""
    units = {name: it.partition(" ")[::2] for name, it in (UNITS | (units or {})).items() if it}
    places, properties = PLACES | (places or {}), dict.fromkeys(ANNIVERSARY_RULES, "true") | (properties or {})
    attached = [attachment("Unit", name, options) for name, (_, options) in units.items()]
    attached += [attachment("Territory", name, options) for name, (_, options, _) in places.items()]
    parts = [
        tag("info", name="River War"),
        more,
        tag("map", [tag("territory", name=name, water=str("Sea" in name).lower()) for name in places]),
        tag(
            "playerList", [tag("player", name=it) + tag("alliance", player=it, alliance=f"{it} Pact") for it in players]
        ),
        tag("unitList", [tag("unit", name=name) for name in units]),
        _turns(players),
        _production({name: price for name, (price, _) in units.items() if price != "-"}, players),
        tag("attachmentList", [*attached, *attachments]),
        _start(places, players),
        tag("propertyList", [tag("property", name=name, value=value) for name, value in properties.items()]),
    ]
    return '<?xml version="1.0"?>\n<!DOCTYPE game SYSTEM "game.dtd">\n' + tag("game", parts)


def _turns(players):
    delegates = [tag("delegate", name=it, javaClass=f"a.{it}Delegate") for it in ("Purchase", "EndTurn")]
    steps = [tag("step", delegate=it, player=player) for player in players for it in ("Purchase", "EndTurn")]
    return tag("gamePlay", [*delegates, tag("sequence", steps)])


def _production(prices, players):
    def rule(name):
        sale = tag("cost", resource="PUs", quantity=prices[name]) + tag("result", resourceOrUnit=name, quantity=1)
        return tag("productionRule", sale, name=f"buy{name}")

    frontier = tag("productionFrontier", [tag("frontierRules", name=f"buy{it}") for it in prices], name="all")
    users = [tag("playerProduction", player=player, frontier="all") for player in players]
    return tag("production", [*map(rule, prices), frontier, *users])


def _start(places, players):
    owners = [tag("territoryOwner", territory=name, owner=it[0]) for name, it in places.items() if it[0]]
    units = [
        tag("unitPlacement", territory=name, owner=owner, unitType=unit, quantity=count)
        for name, (_, _, army) in places.items()
        for owner, unit, count in army
    ]
    cash = [tag("resourceGiven", player=it, resource="PUs", quantity=20 + 10 * i) for i, it in enumerate(players)]
    parts = {"ownerInitialize": owners, "unitInitialize": units, "resourceInitialize": cash}
    return tag("initialize", [tag(name, inside) for name, inside in parts.items()])
