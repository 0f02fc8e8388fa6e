import html

import pytest
from support import CASES, battle, odds

from luckless import resolve

TURN = (CASES / "turn_summary.txt").read_text()
GLOBAL = (CASES / "summaries" / "global-turn.txt").read_text()


def solved(luckless, text, *flags):
    return luckless("odds", "-", "--json", *flags, stdin=text).results


def figures(result):
    return pytest.approx([result["captured"], result["outcomes"]["attacker_wins"], result["trade"]["mean"]])


def test_each_battle_has_its_odds_and_what_happened(luckless):
    west, sea, karelia = results = solved(luckless, TURN, "--luck", "dice")
    armies = [
        ("1 tank, 2 art, 8 inf", "1 tank, 1 art, 3 inf"),
        ("1 ca, 2 ftr, 2 sub", "1 bb, 1 dd, 1 trn, 1 sub"),
        ("1 tank, 3 inf", "4 inf"),
    ]
    for result, sides in zip(results, armies, strict=True):
        own, fought = odds(*sides, edition="1942", luck="dice"), battle(*sides, edition="1942")
        assert figures(result) == figures(own).expected
        trade = fought["defender"]["ipc_lost"] - fought["attacker"]["ipc_lost"]
        assert result["logged"]["luckless"] == {"trade": trade, "captured": fought["captured"]}
    assert [(each["name"], each["logged"]["trade"], each["logged"]["captured"]) for each in results] == [
        ("West Russia", 13, True),
        ("7 Sea Zone", 17, False),
        ("Karelia S.S.R.", -3, False),
    ]
    chances = {int(trade): chance for trade, chance in west["trade"]["chances"].items()}
    assert west["logged"]["rank"] == pytest.approx(
        sum(p for trade, p in chances.items() if trade < 13) + chances[13] / 2
    )
    assert west["logged"]["luck"] == pytest.approx(13 - west["trade"]["mean"])
    assert list(sea["defender"]["by_owner"]) == ["uk", "ussr"]
    retreating = odds({"units": "1 tank, 3 inf", "break_off_at": 2}, "4 inf", edition="1942", luck="dice")
    assert karelia["logged"]["mean"] == pytest.approx(retreating["trade"]["mean"])
    assert "retreat" in karelia["logged"]["assumed"][0] and not west["logged"]["assumed"]


def test_the_page_sums_each_powers_luck(luckless):
    west, sea, karelia = (result["logged"]["luck"] for result in solved(luckless, TURN))
    ran = luckless("odds", CASES / "turn_summary.txt")
    for power, luck in {"USSR": west - karelia, "Germany": sea + karelia - west, "UK": -sea}.items():
        assert f"{power} {luck:+.1f} " in ran.text
    assert "Assumed: for the mean, a retreat" in ran.text and len(ran.out.splitlines()) < 24
    assert luckless("run", CASES / "turn_summary.txt").out == ran.out == luckless("odds", TURN).out
    assert "Luck with Low Luck" in luckless("odds", CASES / "turn_summary.txt", "--luck", "low").out


def test_raids_landings_cargo_and_submarines(luckless):
    ran = luckless("odds", "-", "--json", "--luck", "dice", stdin=GLOBAL)
    raid, convoy, submerged, landing = ran.results
    assert ran.status == 0 and "air battle in standard input, line 9 is passed over" in ran.err
    by_hand = resolve({"kind": "raid_odds", "bombers": 3, "max_damage": 12, "edition": "global", "luck": "dice"})
    assert (raid["damage"], raid["logged"]["trade"], raid["logged"]["power"]) == (by_hand["damage"], 12 - 12, "usa")
    assert (
        figures(convoy) == figures(odds("1 dd, 1 tac", "1 trn (1 inf), 1 ca", edition="global", luck="dice")).expected
    )
    assert not convoy["logged"]["captured"] and "cargo" in convoy["logged"]["assumed"][0]
    assert [submerged["logged"][key] for key in ("trade", "mean", "luck")] == [0, 0, 0]
    ashore = odds("2 trn (2 inf, 1 art), 2 mech, 1 ftr, 1 bb", "2 aa, 3 inf", edition="global", luck="dice")
    assert figures(landing) == figures(ashore).expected and landing["logged"]["assumed"] == []


@pytest.mark.parametrize(
    "posted",
    [
        lambda text: f"[quote=Ann][b]Turn 1[/b]\n[code]{text}[/code][/quote]\nYour go!",
        lambda text: f"### TripleA Turn Summary: Russians round 1\n```\n{text}\n```\n[Savegame](/a.tsvg)",
        lambda text: "<pre>" + html.escape(text).replace("\n", "<br/>").replace("  ", "&nbsp;&nbsp;") + "</pre>",
        lambda text: "".join(f"> {line.strip()}\r\n\r\n" for line in text.splitlines()),
        lambda text: text.replace("    ", "\t").replace("Battle in West Russia", "**Battle in West Russia**"),
        lambda text: text.encode("utf-16"),
    ],
)
def test_however_it_was_posted(luckless, posted):
    assert solved(luckless, posted(TURN), "--luck", "low") == solved(luckless, TURN, "--luck", "low")


@pytest.mark.parametrize(
    ("old", "new", "where"),
    [
        ("1 cruiser, 2 fighters and", "cruiser, 2 fighters and", "line 29: 'cruiser'"),
        ("Germans attack with 1 cruiser", "", "line 28: no line says what attacks"),
    ],
)
def test_a_battle_that_cannot_be_read_has_its_line_and_the_rest_run(luckless, old, new, where):
    ran = luckless("odds", "-", "--json", stdin=TURN.replace(old, new))
    assert ran.refused(where) and ["error" in result for result in ran.results] == [False, True, False]
    assert "7 Sea Zone bad input" in luckless("odds", "-", stdin=TURN.replace(old, new)).text


def test_a_battle_that_is_cut_short_has_odds_but_no_luck(luckless):
    text = TURN[: TURN.index("Russians win, taking")]
    assert solved(luckless, text)[0]["logged"]["trade"] is None
    assert "not shown" in luckless("odds", "-", stdin=text).out


def test_the_edition(luckless, folder):
    headless = TURN.split("\n", 1)[1]
    ran = luckless("odds", "-", stdin=headless)
    assert ran.refused("--edition") and ran.err.count("Error") == 1
    assert luckless("odds", "-", stdin=TURN.replace("v5 1942 Second Edition", "v4")).refused("v4", "--edition")
    other = solved(luckless, TURN, "--edition", "anniversary")[0]
    assert other["edition"] == "anniversary" and "casualties make +12" in other["logged"]["assumed"][0]
    (folder / "luckless.yaml").write_text("edition: global")
    assert [solved(luckless, text)[0]["edition"] for text in (TURN, headless)] == ["1942", "global"]


@pytest.mark.parametrize("flags", [["--swap"], ["--fleet", "1 trn (1 inf)"], ["--then", "1 inf"]])
def test_it_cannot_be_made_another_battle(luckless, flags):
    assert luckless("odds", CASES / "turn_summary.txt", *flags).refused("as it was fought")


def test_a_scenario_that_quotes_a_summary_is_a_scenario(luckless):
    quoted = "attacker: 1 inf\ndefender: 1 inf\nnote: |\n" + "".join(f"  {line}\n" for line in TURN.splitlines())
    assert luckless("run", "-", "--json", stdin=quoted).result["kind"] == "battle"
    assert luckless("battle", CASES / "turn_summary.txt").refused("luckless odds")


@pytest.mark.parametrize("rolls", ["5,1,1", "3,1,2"])
def test_a_revised_raids_mean_does_not_depend_on_whether_a_die_met_the_limit(luckless, rolls):
    # Caucasus is worth 4, so a bomber that gets through does 3, and 3 x 5/6 is the 15/6 that AA costs.
    log = (CASES / "summaries" / "revised-raid.txt").read_text().replace("5,1,1", rolls)
    assert luckless("odds", "-", "--json", stdin=log).result["logged"]["mean"] == pytest.approx(0)
