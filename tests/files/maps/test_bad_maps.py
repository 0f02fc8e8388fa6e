"""Broken and hostile game files give our own error, or a result."""

import json
import re
from contextlib import suppress
from random import Random

import pytest
from support import battle
from support.maps import UNITS, attachment, game_file, support, tag

from luckless.errors import BadInput
from luckless.files import checking, models
from luckless.files.editions import edition_of
from luckless.files.maps.allowed import UNIT_OPTIONS
from luckless.files.maps.reader import edition_of_map
from luckless.files.values import HERE
from luckless.game.actions import start_game
from luckless.report.pages.units import units_page

SOUND = game_file()
DOCTYPE = '<!DOCTYPE game SYSTEM "game.dtd">'
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))


def doubling(times):
    lists = [tag("variable", tag("element", name=f"$v{n}$") * 2, name=f"v{n + 1}") for n in range(times)]
    return tag("variableList", [tag("variable", tag("element", name="x"), name="v0"), *lists])


BAD = {
    "empty": ("", "not sound XML"),
    "cut off": (SOUND[:900], "not sound XML"),
    "another sort of file": ("<html/>", "line 1: this is no TripleA game file"),
    "no units": ("<game/>", "describes no unit"),
    "other dice": (game_file(more=tag("diceSides", value=12)), "line 5: 'diceSides' is 12"),
    "a word for a number": (SOUND.replace('"attack" value="1"', '"attack" value="one"'), "'attack' is 'one'"),
    "a word for true": (SOUND.replace('"isAir" value="true"', '"isAir" value="yes"'), "Write true or false"),
    "an unknown unit": (SOUND.replace('unitType="armour"', 'unitType="amour"'), "no unit 'amour'"),
    "deep": ("<game>" + "<a>" * 5000, "nested more than"),
    "entity bomb": (SOUND.replace(DOCTYPE, f'<!DOCTYPE game [<!ENTITY e0 "ha">{LAUGHS}]>').replace("River", "&e9;"), "entities"),
    "outside entity": (SOUND.replace(DOCTYPE, '<!DOCTYPE game [<!ENTITY e SYSTEM "game.dtd">]>'), "entities"),
    "default attribute": (SOUND.replace(DOCTYPE, '<!DOCTYPE game [<!ATTLIST option x CDATA "y">]>'), "entities"),
    "variable bomb": (game_file(more=doubling(60)), "limit of 20 MB"),
    "foreach bomb": (game_file(more=doubling(10), attachments=[attachment("Unit", "x", "", foreach="^".join(["$v10$"] * 4))]), "limit of 20 MB"),
}  # fmt: skip


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_map_is_refused_with_its_line(luckless, folder, fault):
    text, words = BAD[fault]
    (folder / "map.xml").write_text(text)
    assert luckless("units", "--edition", "map.xml").refused("map.xml, line ", words)


def test_a_map_past_the_limit_on_size(luckless, folder):
    (folder / "map.xml").write_text(SOUND + " " * 21 * 2**20)
    assert luckless("units", "--edition", "map.xml").refused("map.xml", "20 MB")


def test_the_document_type_is_never_opened(luckless, folder):
    (folder / "game.dtd").write_text('<!ENTITY e "Secret">')
    (folder / "map.xml").write_text(SOUND.replace("River", "&e;River"))
    assert luckless("units", "--edition", "map.xml", "--json").result["edition"] == "River War"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_map_is_read_however_it_was_saved(luckless, folder, encoding):
    (folder / "MAP.XML").write_text("\n" + SOUND.replace("River", "Rh\u00f4ne"), encoding, newline="\r\n")
    assert luckless("units", "--edition", "MAP.XML", "--json").result["edition"] == "Rh\u00f4ne War"


ODD_VALUES = [
    "",
    " ",
    "0",
    "-1",
    "1",
    "2",
    "3",
    "7",
    "9999999999",
    "true",
    "false",
    "none",
    "1:2:3",
    ":",
    "$v1$",
    "@v1@",
    "a,b",
]
ODD_VALUES += [
    "\u0130\u00df",
    "\u0663",
    "\u00b2",
    "\u202e",
    "_",
    "x" * 300,
    "defense",
    "1:armour",
    "9:bomber",
    "-3:aaGun",
    *UNITS,
]


def mutated(rng, text):
    lines = text.splitlines()
    for _ in range(rng.randint(1, 6)):
        i, how = rng.randrange(2, len(lines)), rng.random()
        values = re.findall(r'"[^"]*"', lines[i])
        odd = f'"{rng.choice(ODD_VALUES)}"'
        if how < 0.35 and values:
            lines[i] = lines[i].replace(rng.choice(values), odd)
        elif how < 0.5 and values:  # a name changes wherever it stands
            lines = "\n".join(lines).replace(values[0], odd).splitlines()
        elif how < 0.85:
            options = [n for n, line in enumerate(lines) if line.startswith("<option")]
            value = rng.choice(["true", "0", "-1", "1", "2", "3", "9", "99999"])
            lines.insert(rng.choice(options), f'<option name="{rng.choice(sorted(UNIT_OPTIONS))}" value="{value}"/>')
        elif how < 0.98 and lines[i].endswith("/>"):
            lines[i] = rng.choice(["", lines[i] * 2])
        elif how > 0.98:
            lines[i] = lines[i][: rng.randint(0, 20)]
    return "\n".join(lines)


def test_any_fuzzed_map_is_refused_or_gives_an_edition_that_can_be_stored_and_played(seeds=range(400)):
    abilities = "attackBonus=1:armour attackRollsBonus=1:bomber radarBonus=1:aaGun airAttackBonus=1:fighter"
    attachments = [support("fighter", "armour"), attachment("TechAbility", "jetPower", abilities)]
    attachments.append(attachment("Trigger", "@v1@", "unitType=armour unitProperty=4:attack", foreach="$v1$"))
    switches = (
        "Raids May Be Preceeded By Air Battles",
        "Scramble Rules In Effect",
        "Use Bombing Max Dice Sides And Bonus",
    )
    sound, read = game_file(None, dict.fromkeys(switches, "true"), attachments, more=doubling(1)), 0
    for seed in seeds:
        rng = Random(seed)
        try:
            edition = edition_of_map(mutated(rng, sound))
        except BadInput:
            continue
        read += 1
        stored = checking.checked(models.EditionFile, json.loads(json.dumps(edition.data)))
        assert edition_of(stored, HERE).plays_like(edition), seed
        assert units_page(edition, {name: [name] for name in edition.units})
        if edition.has_a_board:
            assert start_game(HERE, edition).territories().board.places
        armies = [{rng.choice(list(edition.units)): 2} for _ in range(2)]
        with suppress(BadInput):
            battle(*armies, edition=stored)
    assert len(seeds) / 4 < read < len(seeds)
