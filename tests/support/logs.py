"""Turn summaries for tests, and what the product makes of them."""

import re

from support import CASES

SUMMARIES = CASES / "summaries"
MAPS = {
    "classic": "World War II Classic",
    "revised": "World War II Revised",
    "anniversary": "World War II v3 1941",
    "1942": "World War II v5 1942 Second Edition",
    "global": "World War II Global 1940 2nd Edition",
    "balanced": "World War II Global 1940 Balanced Mod3",
    "1941": "World War II v6 1941",
    "tournament": "World War II Revised LHTR",
}


def case(name):
    return (SUMMARIES / f"{name}.txt").read_text()


def summary(edition, *lines, power="Germans", moves=(), before=()):
    """Return the summary of a turn whose combat step has these lines."""
    head = [f"TripleA Turn Summary for game: {MAPS[edition]}", *before, f"Combat Move - {power}", *moves]
    return "\n    ".join([*head, f"Combat - {power}", *lines]) + "\n"


def battle(attack, defence, *lines, place="Egypt"):
    return [f"Battle in {place}", f"Germans attack with {attack}", f"British defend with {defence}", *lines]


def rolled(power, units, dice, place="Egypt"):
    return f"{power} roll dice for {units} in {place}, round 2 : {dice}"


def raid(edition, *lines, **keys):
    return summary(edition, "Strategic bombing raid in Russia", *lines, **keys)


def bombs(faces, damage, target="factory"):
    return f"Bombing raid in Russia rolls: {faces} and causes: {damage} damage to unit: {target}"


def judged(luckless, text, *flags):
    """Return the results of a summary, which must run without an error."""
    ran = luckless("odds", "-", "--json", *flags, stdin=text)
    assert ran.status == 0, ran.err
    return ran.results


def luck_by_power(page):
    """Read the table of luck off a page."""
    table = page.partition("Luck with ")[2].partition("\n\n")[0]
    return {power: float(luck) for power, luck in re.findall(r"(?m)^(\S.*?) +([+-][0-9.]+) ", table)}
