"""The steps in which units fire and damage lands."""

from luckless.rules import casualties, fire
from luckless.rules.army import HIT
from luckless.rules.events import AaSetAside, HouseRuleUsed, Landed, RoundBegan, Shot
from luckless.rules.fire import SetAside, Volley
from luckless.rules.lineup import AIRCRAFT, HAS_GROUND, NO_SUBMARINES, Health
from luckless.rules.luck import dice_for, hits_rolled
from luckless.rules.protocol import ATTACKER, DEFENDER, Chance, Decision, Option
from luckless.rules.quick import made
from luckless.rules.state import Table


def guns_fire(t: Table) -> None:
    volleys = fire.aa_volleys(t.setup, *t.health)
    if volleys and t.setup.luck == "none" and t.stance(ATTACKER) & HAS_GROUND:
        attack = t.setup.lineups[ATTACKER]
        t.aside = SetAside(volleys[0].power, attack.count(t.health[ATTACKER], attack.air))
        t.events.append(AaSetAside(*t.aside))
    else:
        _aim(t, volleys)


def begin_round(t: Table) -> None:
    t.round += 1
    t.events.append(made(RoundBegan, (t.round, t.health)))
    if t.aside and t.round == 1:
        t.events.append(HouseRuleUsed("aa_reduction"))


def early_fire(t: Table) -> None:
    first = t.round == 1
    volleys = fire.early_volleys(t.setup, ATTACKER, t.health[ATTACKER], t.stance(DEFENDER), first)
    _aim(t, volleys + fire.early_volleys(t.setup, DEFENDER, t.health[DEFENDER], t.stance(ATTACKER), first))


def main_fire(t: Table) -> None:
    # Only a side's own first strike can have hurt the enemy, so its destroyers are as the round found them.
    setup, first = t.setup, t.round == 1
    attack, defence = (t.stance(ATTACKER), t.stance(DEFENDER)) if setup.at_sea else (0, 0)
    volleys = fire.main_volleys(setup, ATTACKER, t.health[ATTACKER], defence, first, t.aside)
    _aim(t, volleys + fire.main_volleys(setup, DEFENDER, t.health[DEFENDER], attack, first))


def _aim(t: Table, volleys: list[Volley]) -> None:
    if t.setup.luck == "none":
        t.shots = tuple([made(Shot, (volley, volley.power, ())) for volley in volleys])
    else:
        t.unrolled = tuple(volleys)


def aa_lands_if_unsupported(t: Table) -> None:
    if t.aside and not t.stance(ATTACKER) & HAS_GROUND:
        aa_lands(t)


def aa_lands(t: Table) -> None:
    if t.aside:
        t.shots = (Shot(Volley(DEFENDER, "aa", AIRCRAFT, (), t.aside.dp), t.aside.dp),)
        t.aside = None


def roll(t: Table) -> Chance | None:
    while t.unrolled:
        volley = t.unrolled[0]
        enemy = 1 - volley.role
        if any(t.health[enemy][i] for i in t.setup.lineups[enemy].targets[volley.reach]):
            sure, dice = dice_for(t.setup.luck, volley)
        else:
            sure, dice = 0, ()
        faces = t.take_answer() if dice else ()
        if not isinstance(faces, tuple):
            return Chance(volley.role, volley.pool, dice)
        t.shots += (Shot(volley, (sure + hits_rolled(dice, faces)) * HIT, faces),)
        t.unrolled = t.unrolled[1:]
    return None


def land(t: Table) -> Decision | None:
    if "casualty" in t.asks:
        return _land_by_hand(t)
    for shot in t.shots:
        victim = 1 - shot.volley.role
        before = t.health[victim]
        after = casualties.take(before, t.setup.lineups[victim].targets[shot.volley.reach], shot.dp)
        t.set_health(victim, after)
        t.events.append(made(Landed, (shot, before, after)))
    t.shots = ()
    return None


def _land_by_hand(t: Table) -> Decision | None:
    while t.shots:
        shot = t.shots[0]
        victim, reach = 1 - shot.volley.role, shot.volley.reach
        health = t.health[victim]
        dp, before = t.landing or (shot.dp, health)
        while dp:
            options = casualties.choices(t.setup, victim, health, reach)
            legal = {option.key: i for i, option in options.items() if not option.barred}
            answer: object = casualties.BY_ORDER
            if not legal:
                break
            if not _choice_is_idle(t, victim, health, dp):
                answer = next(iter(legal)) if len(legal) == 1 else t.take_answer()
            if answer == casualties.BY_ORDER:
                health, dp = casualties.by_order(t.setup, victim, health, reach, dp), 0
            elif isinstance(answer, str):
                health, dp = casualties.hit_one(health, legal[answer], dp)
            else:
                t.set_health(victim, health)
                t.landing = (dp, before)
                offered = (Option(casualties.BY_ORDER), *options.values())
                return Decision(victim, "casualty", offered, casualties.BY_ORDER, Shot(shot.volley, dp, shot.faces))
        t.set_health(victim, health)
        t.events.append(Landed(shot, before, health))
        t.shots, t.landing = t.shots[1:], None
    return None


def _choice_is_idle(t: Table, victim: int, health: Health, dp: int) -> bool:
    """Whether every choice comes to the same: there is one sort of target, or all of them are doomed."""
    lineup = t.setup.lineups[victim]
    targets = [i for i in lineup.targets[t.shots[0].volley.reach] if health[i]]
    if len({lineup.stacks[i] for i in targets}) == 1:
        return True
    health = casualties.take(health, tuple(targets), dp)
    for later in t.shots[1:]:
        if later.volley.role != victim and later.volley.reach != NO_SUBMARINES:
            health = casualties.take(health, lineup.targets[later.volley.reach], later.dp)
    return not any(health[i] for i in targets)
