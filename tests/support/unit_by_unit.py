"""Classic luckless once more, with an object for each unit and exact fractions. It shares no code with the product."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, floor

STATS = {
    "infantry": (3, 1, 2),
    "tank": (5, 3, 2),
    "fighter": (12, 3, 4),
    "bomber": (15, 4, 1),
    "transport": (8, 0, 1),
    "submarine": (8, 2, 2),
    "carrier": (18, 1, 3),
    "battleship": (24, 4, 4),
}
GROUND, AIR, SHIPS = {"infantry", "tank"}, {"fighter", "bomber"}, {"transport", "submarine", "carrier", "battleship"}
HALF = Fraction(1, 2)


@dataclass(eq=False)
class Piece:
    name: str
    dp: int = 0
    cargo: list = field(default_factory=list)


class Side:
    def __init__(self, spec, attacking, at_sea):
        self.spec, self.attacking = spec, attacking
        self.lost, self.gone = Counter(), []
        fighting = (name for name in spec["units"] if name in STATS and (at_sea or name not in SHIPS))
        self.pieces = [Piece(name) for name in fighting for _ in range(spec["units"][name])]
        cargo = Counter(spec.get("cargo", {}))
        loads = (
            [["tank"]] * cargo["tank"]
            + [["infantry"] * 2] * (cargo["infantry"] // 2)
            + [["infantry"]] * (cargo["infantry"] % 2)
        )
        for piece, load in zip(self.of({"transport"}), loads, strict=False):
            piece.cargo = load
        self.pieces.sort(key=self.rank)
        if spec.get("keep_land") and self.of(GROUND):
            self.pieces.append(self.pieces.pop(self.pieces.index(self.of(GROUND)[-1])))

    def rank(self, piece):
        named = self.spec.get("order_of_loss", [])
        price = sum(STATS[name][0] for name in [piece.name, *piece.cargo])
        price = 11 if piece.name == "bomber" and not self.attacking else price
        return [*named, piece.name].index(piece.name), price, self.value(piece)

    def value(self, piece):
        return STATS[piece.name][1 if self.attacking else 2]

    def of(self, names):
        return [piece for piece in self.pieces if piece.name in names]

    def is_effective(self, piece):
        return piece.dp < (3 if self.attacking else 4)

    def stands(self):
        return any(map(self.is_effective, self.pieces))

    def power(self, names):
        return sum(self.value(piece) for piece in self.of(names) if self.is_effective(piece))

    def suffer(self, dp, names=STATS):
        for _ in range(dp):
            for piece in self.of(names)[:1]:
                piece.dp += 1
                if piece.dp == 6:
                    self.destroy(piece)

    def destroy(self, piece):
        self.pieces.remove(piece)
        self.lost.update([piece.name, *piece.cargo])

    def snapshot(self, dealt, lost_before):
        return {
            "dealt": dealt,
            "lost": dict(self.lost - lost_before),
            "carryover": {piece.name: piece.dp for piece in self.pieces if piece.dp},
            "ineffective": sorted(piece.name for piece in self.pieces if not self.is_effective(piece)),
        }

    def settle(self):
        survivors, rebuilding, repairs = Counter(), Counter(), []
        for piece in self.pieces + self.gone:
            action = (
                "sacrifice"
                if not self.spec.get("repair", True)
                else "repair"
                if self.is_effective(piece)
                else "rebuild"
            )
            for name in [piece.name, *piece.cargo]:
                {"repair": survivors, "rebuild": rebuilding, "sacrifice": self.lost}[action if piece.dp else "repair"][
                    name
                ] += 1
                exact = Fraction(STATS[name][0] * piece.dp, 6)
                cost = 0 if action == "sacrifice" else floor(exact + HALF) if self.attacking else ceil(exact - HALF)
                repairs += [{"unit": name, "damage": piece.dp, "action": action, "cost": cost}] if piece.dp else []
        return {
            "survivors": dict(survivors),
            "rebuilding": dict(rebuilding),
            "lost": dict(self.lost),
            "repairs": sorted(repairs, key=lambda repair: (repair["unit"], repair["damage"])),
            "ipc_lost": sum(STATS[name][0] for name in self.lost.elements())
            + sum(repair["cost"] for repair in repairs),
        }


def fight(spec):
    orders, answer, rules = spec["attacker"], spec["defender"], spec["house_rules"]
    listed = {*orders["units"], *answer["units"]}
    at_sea = bool(listed & SHIPS) and not listed & {*GROUND, "aa_gun"}
    landing = not at_sea and (orders.get("amphibious") or SHIPS & {*orders["units"]})
    attacker, defender = Side(orders, True, at_sea), Side(answer, False, at_sea)
    aside = len(attacker.of(AIR)) if "aa_gun" in answer["units"] else 0
    if not attacker.of(GROUND):
        attacker.suffer(aside, AIR)
        aside = 0

    def main_power(side):
        air = side.power(AIR)
        if side is attacker and aside:
            air = max(0, air - 6) if rules["aa_reduction"] == "six" else ceil(Fraction(5 * air, 6) - HALF)
        return air + side.power(STATS.keys() - AIR - {"submarine"})

    def is_over():
        def can_damage(side, enemy):
            return (main_power(side) and enemy.pieces) or (side.power({"submarine"}) and enemy.of(SHIPS))

        if attacker.stands() and defender.stands():
            return False
        return not (rules["finish_off"] and (can_damage(attacker, defender) or can_damage(defender, attacker)))

    def leaves(number):
        for side, outcome in ((attacker, "attacker_broke_off"), (defender, "defender_withdrew")):
            if number >= side.spec.get("withdraw_subs_after", number + 1) and (subs := side.of({"submarine"})):
                side.gone += subs
                side.pieces = [piece for piece in side.pieces if piece not in subs]
                if is_over():
                    return outcome
        wants_out = number >= orders.get("break_off_after", number + 1) or len(attacker.pieces) <= orders.get(
            "break_off_at", 0
        )
        if landing or not (wants_out or (orders.get("save_air") and not at_sea and not attacker.of(GROUND))):
            return None
        while answer.get("concede") and defender.pieces:
            defender.destroy(defender.pieces[0])
        return "defender_conceded" if answer.get("concede") else "attacker_broke_off"

    rounds, outcome = [], None
    while not outcome and not is_over():
        before = Counter(attacker.lost), Counter(defender.lost)
        strike = attacker.power({"submarine"})
        defender.suffer(strike, SHIPS)
        attack = main_power(attacker) + (4 * orders["units"].get("battleship", 0) if landing and not rounds else 0)
        torpedoes, defence = defender.power({"submarine"}), main_power(defender)
        defender.suffer(attack)
        attacker.suffer(torpedoes, SHIPS)
        attacker.suffer(defence)
        if not attacker.of(GROUND):
            attacker.suffer(aside, AIR)
            aside = 0
        sides = attacker.snapshot(strike + attack, before[0]), defender.snapshot(torpedoes + defence, before[1])
        rounds.append({"number": len(rounds) + 1, "attacker": sides[0], "defender": sides[1]})
        outcome = None if is_over() else leaves(len(rounds))
    attacker.suffer(aside, AIR)
    outcome = outcome or (
        "attacker_wins" if attacker.stands() else "defender_wins" if defender.stands() else "both_destroyed"
    )
    settled = attacker.settle(), defender.settle()
    captured = (
        not at_sea
        and outcome in ("attacker_wins", "defender_conceded")
        and bool(GROUND & settled[0]["survivors"].keys())
    )
    return {"outcome": outcome, "captured": captured, "rounds": rounds, "attacker": settled[0], "defender": settled[1]}
