"""Battles, raids and card attacks as data. types.py holds their types."""

from collections.abc import Callable
from typing import Any

from luckless.play.fight import CardFight, Fight
from luckless.report.words import choice_in_words, owner_key
from luckless.rules.aftermath import Action, Aftermath, SideResult
from luckless.rules.battle.bombing import damage_to_disable
from luckless.rules.battle.events import AaSetAside, Bombed, DamageTaken, RoundBegan, RoundEnded
from luckless.rules.battle.fire import PoolName, shots_in
from luckless.rules.counts import Counts, added
from luckless.rules.forces.army import HIT, Army
from luckless.rules.forces.lineup import Health, Lineup
from luckless.rules.forces.owners import made_of, shares_of, spelt_in_full
from luckless.rules.forces.scrambling import counts_of
from luckless.rules.forces.setup import Setup, StageKind
from luckless.rules.operation.scramble import scrambled_in
from luckless.rules.protocol import ATTACKER, DEFENDER, ROLES
from luckless.solver.card import CardOdds

Data = dict[str, Any]


def head(kind: str, name: str | None = None) -> Data:
    """Return the fields that every result starts with. The format is that of results, not of stored files."""
    return {"name": name, "kind": kind, "format": 1}


def orders_of_loss(setup: Setup) -> Data:
    return {name: setup.order_of_loss(role) for role, name in enumerate(ROLES)}


def battle_data(fight: Fight) -> Data:
    result = fight.result
    body: Data = {
        "outcome": result.outcome.value,
        "captured": result.captured,
        "rounds": _rounds(fight),
        "attacker": _side(result.sides[ATTACKER], result.setup.armies[ATTACKER], ATTACKER),
        "defender": _side(result.sides[DEFENDER], result.setup.armies[DEFENDER], DEFENDER),
    }
    for role, name in enumerate(ROLES):
        body[name]["army"] = _still_there(result, role, body[name]["survivors"])
    if result.setup.kind == StageKind.LANDING:
        body |= {"sea": None, "total": total(result.ipc_lost)}
    if fight.before:
        body[fight.before.result.setup.kind.value] = head("battle") | battle_data(fight.before)
    if (scrambled := scrambled_in(fight.operation)) is not None and len(fight.stages) == len(fight.operation.stages):
        body["scrambled"] = counts_of(scrambled)
    if fight.departures is not None:
        body |= {"answers": list(fight.answers), "departures": _departures(fight)}
    if fight.departures is not None or not fight.proven:
        body["proven"] = fight.proven
    if fight.threats_gain is not None:
        body |= {"net": fight.net, "threat": {"strikes_back": fight.threats_gain > 0, "gain": fight.threats_gain}}
    return _fight(fight, body)


def _still_there(result: Aftermath, role: int, survivors: Counts) -> str:
    """Return a side as shorthand that gives it again. For most, that is just their survivors."""
    setup, army = result.setup, result.setup.armies[role]
    has_fixtures = role == DEFENDER and not result.taken and len(army.units) > len(setup.lineups[role].units)
    if not (survivors or has_fixtures):
        return "none"
    stacks = zip(setup.lineups[role].stacks, result.sides[role].health, strict=True)
    may_differ = setup.at_sea and any(
        it.cargo or it.unit.hits > 1 or it.unit.kind == "air" for it, left in stacks if left
    )
    if not (may_differ or army.owners or has_fixtures):
        return setup.edition.spell(survivors, short=True)
    left = result.still_there(role)
    if left.owners:
        left = made_of(left, (share for share in shares_of(left) if share.units or share.cargo))
    return spelt_in_full(setup.edition, left, short=True) if left.units else "none"


def _departures(fight: Fight) -> list[Data]:
    return [
        {"round": each.state.round, "side": ROLES[each.who], "chosen": choice_in_words(each, each.chosen)}
        | {"usual": choice_in_words(each, each.usual), "decides": each.decides, "gain": each.gain}
        | ({} if each.chance is None else {"chance": each.chance})
        for each in fight.departures or ()
    ]


def total(ipc_lost: Callable[[int], float]) -> Data:
    return {f"{name}_ipc_lost": ipc_lost(role) for role, name in enumerate(ROLES)}


def raid_data(fight: Fight) -> Data:
    result, needed = fight.result, damage_to_disable(fight.result.setup)
    body: Data = {"ipc_damage": result.ipc_damage, "attacker": _own(result.sides[ATTACKER])}
    body["defender"] = _side(result.sides[DEFENDER], result.setup.armies[DEFENDER], DEFENDER)
    body |= {} if needed is None else {"disabled": result.ipc_damage >= needed}
    if fight.result.setup.luck != "none":
        body["rolls"] = [face for event in fight.events if isinstance(event, Bombed) for face in event.faces]
    return _fight(fight, body)


def _fight(fight: Fight, body: Data) -> Data:
    setup = fight.result.setup
    used = {rule: getattr(setup.house_rules, rule) for rule in fight.rules_used}
    data = {"edition": setup.edition.name, "luck": setup.luck, "house_rules": used, **body}
    has_guns = setup.guns or setup.lineups[DEFENDER].guns or setup.armies[ATTACKER].orders.fly_over
    if has_guns and (aa := _aa(fight))["shots"]:
        data["aa"] = aa
    if fight.seed is not None:
        data["seed"] = fight.seed
    return data


def _aa(fight: Fight) -> Data:
    aa: Data = {"shots": 0, "lost": {}, "rolls": []}
    for event in fight.events:
        if type(event) is AaSetAside:
            aa["shots"] += event.dp
        elif type(event) is DamageTaken and event.shot.volley.pool == PoolName.AA:
            aa["shots"] += shots_in(event.shot.volley)
            lineup = fight.result.setup.lineups[ATTACKER]
            aa["lost"] = added(aa["lost"], lineup.lost_between(event.before, event.after))
            aa["rolls"] += event.shot.faces or ()
    return aa


def _rounds(fight: Fight) -> list[Data]:
    setup = fight.result.setup
    attack, defence = setup.lineups
    listed = []
    began, dealt = setup.health, [0, 0]
    rolled: list[Data] = []
    for event in fight.events:
        if type(event) is RoundBegan:
            began, dealt = event.health, [0, 0]
            rolled = [{"hits": 0, "rolls": []} for _ in ROLES] if setup.luck != "none" else rolled
        elif type(event) is DamageTaken:
            volley, dp, faces = event.shot
            if volley.pool != PoolName.AA:
                dealt[volley.role] += volley.power
                if rolled:
                    rolled[volley.role]["hits"] += dp // HIT
                    rolled[volley.role]["rolls"] += faces or ()
        elif type(event) is RoundEnded:
            attacker = _round_side(attack, dealt[ATTACKER], began[ATTACKER], event.health[ATTACKER])
            defender = _round_side(defence, dealt[DEFENDER], began[DEFENDER], event.health[DEFENDER])
            if rolled:
                attacker |= rolled[ATTACKER]
                defender |= rolled[DEFENDER]
            listed.append({"number": event.number, "attacker": attacker, "defender": defender})
    return listed


def _round_side(lineup: Lineup, dealt: int, before: Health, after: Health) -> Data:
    carryover, ineffective = {}, []
    for stack, dp, silenced in lineup.damaged(after):
        carryover[stack.unit.name] = dp
        if silenced:
            ineffective.append(stack.unit.name)
    lost = lineup.lost_between(before, after)
    return {"dealt": dealt, "lost": lost, "carryover": carryover, "ineffective": sorted(ineffective)}


def _side(result: SideResult, army: Army, role: int) -> Data:
    data = _own(result)
    if army.owners:
        data["by_owner"] = {owner_key(army, role, share.power): _own(result.of(share.power)) for share in army.owners}
    return data


def _own(result: SideResult) -> Data:
    bills = sorted(result.bills, key=lambda bill: (bill.unit.name, bill.damage))
    data = {
        "survivors": result.survivors,
        "rebuilding": result.rebuilding,
        "lost": result.lost,
        "repairs": [
            {"unit": b.unit.name, "damage": b.damage, "action": b.action.value, "cost": b.cost}
            for b in bills
            if b.action != Action.STRANDED
        ],
        "ipc_lost": result.ipc_lost,
    }
    if len(result.lineup.real) < len(result.start):
        data["first_hits"] = result.remains().first_hits
    return data


def card_data(fight: CardFight, odds: CardOdds | None) -> Data:
    state = fight.result
    attack, placement = state.attack, state.placement
    data = {
        "card_used": attack.card_used,
        "house_rules": {"hit": attack.house_rules.hit} if max(placement or (0,)) > 1 else {},
        "attacks": attack.attacks if attack.card_used else 0,
        "row": attack.row if attack.card_used else None,
        "placement": list(placement or ()),
        "rolls": list(state.rolls),
        "automatic_hits": state.automatic_hits,
        "destroyed": state.destroyed,
        "remaining": state.remaining,
        "attacks_left": state.attacks_left if attack.card_used else 0,
        "victory_points": state.victory_points,
        "odds": odds.chances if odds else [],
    }
    return data if fight.seed is None else data | {"seed": fight.seed}
