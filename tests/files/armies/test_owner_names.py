"""Owners may have any name, wherever one can be written."""

import json
from random import Random

import pytest
from support import battle, odds

from luckless import resolve
from luckless.errors import BadInput
from luckless.files.armies.shorthand import read_army, read_order
from luckless.files.armies.versus import battle_in, split_versus
from luckless.game.names import power_named
from luckless.rules.editions.edition import built_in
from luckless.rules.forces.army import Army, Share
from luckless.rules.forces.owners import made_of, spelt, spelt_in_full

CLASSIC, GLOBAL = built_in("classic"), built_in("global")
NAMES = [
    *("Bob", "Red Army", "Player 1", "P2", "1st Army", "3rd Tank Army", "Dr. No", "Gen. Patton", "J.F.K.", "O'Brien"),
    *("D\u2019Arcy", "Jean-Luc", "Tom & Jerry", "Bob (UK)", "Tank Corps", "Arthur", "Tanaka", "Subway", "Big Art"),
    *("UK Fleet", "German Army", "Ukraine", "Henry V", "V Corps", "Two", "B", "Gro\u00dfe Armee", "@bob", "x_y"),
    *("\u0418\u0432\u0430\u043d", "\u65e5\u672c", "\u092d\u093e\u0930\u0924", "\u0645\u0635\u0631", "\U0001f43b"),
]


def owned(text, edition=GLOBAL):
    return [(share.power, dict(share.units), dict(share.cargo)) for share in read_army(edition, text).owners]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "form",
    [
        "{}: 2 inf; Ann: 1 tank",
        "{}:2 inf, Ann: tank",
        "- **{}:** 2 inf\n- **Ann:** 1 tank",
        "Defenders: {}: 2 inf. Ann: 1 tank",
        '"{}": inf x2 and Ann: a tank',
        "2 inf owned by '{}' and 1 tank owned by Ann",
    ],
)
def test_any_name_is_a_label(name, form):
    assert owned(form.format(name)) == [(name.lower(), {"infantry": 2}, {}), ("ann", {"tank": 1}, {})]


@pytest.mark.parametrize("name", [*NAMES, "Art", "Sub", "F-16", "I"])
def test_any_name_after_an_ally(name):
    expected = [("ussr", {"infantry": 1}, {}), (name.lower(), {"infantry": 2}, {})]
    for edition in (CLASSIC, GLOBAL):
        assert (
            owned(f"ussr: 1 inf; {name}: 2 inf", edition) == owned(f"ussr: 1 inf\n{name}:\n2 inf", edition) == expected
        )
    armies = f"ussr: 1 inf; {name}: 2 inf", f"{name}: 1 tank; uk: 1 ftr"
    assert split_versus(" vs ".join(armies)) == split_versus(" v. ".join(armies)) == armies
    assert battle_in(" vs ".join(armies[::-1])) == {"attacker": armies[1], "defender": armies[0]}


@pytest.mark.parametrize(
    "text",
    [
        "Bob: 1 trn (2 inf owned by Red Army)",
        "Bob: 1 trn (Red Army: 2 inf)",
        "Bob: 1 trn (2 Red Army inf); Red Army: none",
        "1 trn owned by Bob (2 inf owned by the Red Army)",
        "Attacker (Bob): 1 trn (2 inf owned by 'Red Army')",
    ],
)
def test_an_allys_cargo(text):
    assert owned(text) == [("bob", {"transport": 1}, {}), ("red army", {}, {"infantry": 2})]


@pytest.mark.parametrize(
    "text",
    [
        "Player 1 defends with 2 inf; Red Army defends with 1 tank",
        "2 inf owned by Player 1 1 tank owned by Red Army.",
        "Player 1: inf: 2\nRed Army: tank: 1",
    ],
)
def test_other_forms(text):
    assert owned(text) == [("player 1", {"infantry": 2}, {}), ("red army", {"tank": 1}, {})]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        ("ussr: 1 inf; art: 2", {"infantry": 1, "artillery": 2}),
        ("uk: inf: 3; art: 2 tank: 1", {"infantry": 3, "artillery": 2, "tank": 1}),
        ("tank: 2; inf: 4 aa", {"tank": 2, "infantry": 4, "aa_gun": 1}),
        ('"inf": 3, "tank": 2', {"infantry": 3, "tank": 2}),
        ("ussr: 4 inf, aa uk: 2 ftr", {"infantry": 4, "aa_gun": 1, "fighter": 2}),
        ("tank + Bob: 2 inf", {"tank": 1, "infantry": 2}),
        ("inf owned by Bob x4", {"infantry": 4}),
        ("Two: 1 inf; Bob: two tanks", {"infantry": 1, "tank": 2}),
        ("Aircraft: 1 aircraft carrier", {"carrier": 1}),
    ],
)
def test_no_unit_is_taken_for_a_name(text, units):
    assert read_army(GLOBAL, text).units == units


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("Art: 2 inf", "'Art': 2 inf"),
        ("Art: 2 inf; Tank: 1 ftr", "'Art': 2 inf"),
        ("uk: 1 ftr, Art: 2 inf", "'Art': 2 inf"),
        ("uk: 1 ftr; tank: 1; Art: 2 inf", "'Art': 2 inf"),
        ("uk:\ninf: 4 aa", "inf: 4, aa"),
        ("1 Tank Army: 2 inf", "quotes"),
        ("Bob: 2 inf Ann: 1 tank", "semicolon"),
        ("uk: 2 inf, aa Bob: 1 tank", "semicolon"),
        ("2 inf owned by Big Art", "quotes"),
        ("2 Bob inf", "owned by"),
        ("2 ftr (Bob)", "owned by"),
        ("elephants: 3, tank: 2", "'elephants' is not a unit"),
        ("tank: 2; elephants:", "'elephants' is not a unit"),
    ],
)
def test_a_name_in_doubt_is_refused_with_the_fix(text, fix):
    with pytest.raises(BadInput, match=fix):
        read_army(GLOBAL, text)


@pytest.mark.parametrize(
    ("line", "name", "attacker"),
    [
        ("Kursk: 6 inf vs uk: 4 inf", "Kursk", "6 inf"),
        ("Kursk: inf: 6, tank: 2 vs 4 inf", "Kursk", "inf: 6, tank: 2"),
        ("Kursk: Bob: 6 inf; Ann: 1 tank vs Cy: 4 inf", "Kursk", "Bob: 6 inf; Ann: 1 tank"),
        ("Kursk: 6 inf, uk: 1 ftr vs 4 inf", "Kursk", "6 inf, uk: 1 ftr"),
        ('"Big" day: 6 inf vs 4 inf', '"Big" day', "6 inf"),
        ("Bob: 6 inf vs Ann: 4 inf", None, "Bob: 6 inf"),
        ("'Bob': 6 inf vs 4 inf", None, "'Bob': 6 inf"),
        ("2 inf; Bob: 1 tank vs 4 inf", None, "2 inf; Bob: 1 tank"),
    ],
)
def test_a_lines_title_and_its_first_owner(line, name, attacker):
    assert (battle_in(line).get("name"), battle_in(line)["attacker"]) == (name, attacker)


@pytest.mark.parametrize("name", [*NAMES, "Art", "Smith, John", "8 Army"])
def test_an_order_of_loss_names_any_owner(name):
    defender = {"owners": {"uk": "2 inf", name: "2 inf"}, "order_of_loss": f"1 {name} inf > uk inf"}
    by_owner = battle({"units": "4 tank", "break_off_after": 1}, defender)["defender"]["by_owner"]
    # Four tanks deal 12 DP, which destroy two infantry.
    assert [by_owner[power]["lost"] for power in ("uk", name.lower())] == [{"infantry": 1}] * 2


def test_owners_in_place_of_units_get_the_fix():
    with pytest.raises(BadInput, match="under owners"):
        battle({"Bob": "2 inf"}, "1 inf")


def test_waves_fleets_and_plans():
    army = "Bob: 2 inf; 'Art --x': 1 tank"
    assert odds("1 inf", "3 inf", then=f"{army} --order 'Bob inf'")["armies"]["then"] == [
        "bob: 2 infantry; 'art --x': 1 tank"
    ]
    landed = battle("none", "none", fleet="Bob: 1 trn; O'Brien: 2 inf")["attacker"]["by_owner"]
    assert landed["o'brien"]["survivors"] == {"infantry": 2}
    plan = resolve({"kind": "plan_attack", "from": "Red Army: 5 tank", "against": army})
    assert list(plan["result"]["defender"]["by_owner"]) == ["bob", "art --x"]


def test_a_ledger_a_sheet_and_a_saved_fight(luckless, folder):
    luckless("game", "new", "war.yaml", "Bob=10", "Red Army=10", "O'Brien=10", "Art=10")
    defender = "Red Army: 1 inf; O\u2019Brien: 1 inf; Art: 1 inf"
    ran = luckless("battle", f"Bob: 9 tank vs {defender}", "--game", "war.yaml", "--save", "a.yaml", "--json")
    assert (
        "bob attacks red army and o'brien and art"
        in luckless("game", "show", "war.yaml", "--json").result["entries"][0]
    )
    (folder / "a.csv").write_text(f'attacker,defender\nBob: 9 tank,"{defender}"\n', encoding="utf-8")
    for again in luckless("run", "a.yaml", "a.csv", "--json").results:
        assert again["defender"]["by_owner"] == ran.result["defender"]["by_owner"]


WORDS = "bob art inf Tank uk german the a d v vs and with of owned by nobody none two x attack defends damaged gun"
PIECES = [*WORDS.split(), *NAMES, *"0123 \"'.,;:()[]-_&*#/>", "..", " --", ".csv", "\u201c", "\u2019", "\u2013"]


def random_army(random):
    typed = (random.choice(["", " "]).join(random.choices(PIECES, k=random.randint(1, 3))) for _ in range(4))
    powers = list(dict.fromkeys(["", *map(power_named, typed)]))[random.randint(0, 1) : random.randint(2, 5)]
    shares = []
    for power in powers:
        units = {name: random.randint(1, 3) for name in random.sample(list(GLOBAL.units), random.randint(0, 3))}
        damaged = {name: random.randint(1, count) for name, count in units.items() if GLOBAL.units[name].hits > 1}
        shares.append(Share(power, units | ({"transport": 20} if random.random() < 0.3 else {}), first_hits=damaged))
    if carriers := [share.power for share in shares if share.units.get("transport") == 20]:
        for i in random.sample(range(len(shares)), random.randint(0, len(shares))):
            carrier = random.choice(carriers)
            carrier = None if carrier == shares[i].power else carrier
            shares[i] = shares[i]._replace(cargo={"infantry": 2, "tank": 1}, carrier=carrier)
    return made_of(Army(), (share for share in shares if share.power or share.units or share.cargo))


@pytest.mark.parametrize("seed", range(4))
def test_a_printed_army_reads_back_as_the_same(seed):
    random = Random(seed)
    for _ in range(250):
        army, short = random_army(random), random.random() < 0.5
        text = spelt_in_full(GLOBAL, army, short)
        assert read_army(GLOBAL, text) == army, text
        assert split_versus(f"{text} vs {text}") == (text, text)
        present = [share._replace(first_hits={}) for share in army.owners if share.units or share.cargo]
        if any(share.power for share in present):
            assert read_army(GLOBAL, spelt(GLOBAL, army, short)) == made_of(Army(), present), text
        owners = [share.power for share in army.owners if share.power and not share.power.isdigit()]
        order = [f"{power} infantry" for power in owners]
        assert read_order(GLOBAL, ",".join(order), owners) == order, json.dumps(owners)
