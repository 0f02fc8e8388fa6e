"""The rules in brief, for the table. docs/rules.md has them whole."""

from luckless.report.commands import rule_flag
from luckless.report.page import GAP, Line, Page
from luckless.report.words import capital
from luckless.rules.house_rules import RULINGS, HouseRules

_RULES = {
    "Luckless, by Roger Coop": {
        "Damage": "A side deals the summed values of its units as damage points (DP). Both fire at once. 6 DP destroy "
        "a unit, and the rest spill to the next in the order of loss, cheapest first.",
        "Carryover": "Fewer than 6 DP stay on their unit. An attacker with 3 or more, or a defender with 4 or more, is "
        "ineffective: it does not fire.",
        "AA": "1 DP for each aircraft. Aircraft that come alone take them at once. With ground support the DP wait, "
        "and cut the aircraft's attack meanwhile.",
        "At sea": "Attacking submarines fire first. Submarines hit ships only, and may withdraw after a round. Cargo "
        "shares its transport's fate.",
        "Breaking off": "Allowed after any round, but not from a landing. The defender may answer by conceding: it "
        "loses everything, and the attacker must stay.",
        "Bills": "Leftover damage costs price x DP / 6, halves against the attacker. An ineffective unit leaves the "
        "map until its owner builds. Either may be sacrificed instead.",
        "Raids": "Each bomber costs the victim 3 IPC, and takes 1 DP from a gun.",
        "Production": "Rebuilt units are placed first, within the limit. Technology is not used.",
    },
    "Point Luck, from Pacific 1942": {
        "Attacks": "One for each squadron, or a battleship's battle units less its moves. Three are dice; later ones "
        "always hit. The attacker may stop after any.",
        "Placement": "The defender places first, on the row for its battle units: 1 (1-4, 3-6), 2 (1-3, 4-6), or 3 and "
        "more (1-2, 3-4, 5-6).",
    },
    "Rulings, where the sources are silent or unclear": {
        rule: f"{capital(ruling.settings[0])}: {ruling.reason}. "
        f"With {rule_flag(HouseRules().flipped(rule), rule)}, {ruling.settings[1]}."
        for rule, ruling in RULINGS.items()
    },
}


def rules_page() -> Page:
    page: Page = []
    for part, rules in _RULES.items():
        page += [Line(part, "bold"), *(Line(text, lead=topic.ljust(14)) for topic, text in rules.items()), GAP]
    return [*page, Line("docs/rules.md has every rule and ruling, Low Luck, dice and the later editions.")]
