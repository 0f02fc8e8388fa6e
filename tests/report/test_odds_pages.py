import csv
import io
import sys
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest
from support import odds
from support.random_battles import random_battle, random_chain, random_invasion

from luckless.cli.output import Output
from luckless.pipeline.building import scenario_from
from luckless.pipeline.resolving import resolve_scenario
from luckless.rules.editions.edition import BUILT_IN


class TestOneBattle:
    @pytest.mark.parametrize("edition", BUILT_IN)
    def test_it_fits_a_screen(self, edition):
        rng = Random(edition)
        for number in range(24):
            spec = (random_battle, random_battle, random_invasion, random_chain)[number % 4](
                rng, edition, "low", most=2
            )
            spec = {key: value for key, value in spec.items() if key != "luck"} | {"kind": "odds"}
            lines = Output().result(resolve_scenario(scenario_from(spec))).splitlines()
            assert len(lines) < 24 and "with dice" in lines[0], "\n".join(lines)

    def test_the_answer_is_on_top_and_the_rest_behind_details(self, luckless):
        usual, detailed = (luckless("odds", "1 inf", "1 inf", *more) for more in ([], ["--details"]))
        assert usual.out.startswith("Territory captured: 0% luckless, 25.0% with Low Luck, 25.0% with dice\n")
        # A round decides something with chance 1 - 5/6 x 4/6, so there are 9/4 of them.
        for words in ("power 1, 1 hit point", "power 2, 1 hit point", "Mean rounds 2.0 2.2 2.2", "62.5% nothing 1 inf"):
            assert words in detailed.text and words not in usual.text

    def test_power_has_support_and_bombardment_and_hit_points_have_first_hits(self):
        landing = odds("3 inf, 1 art, 1 bb", "1 inf, aa", edition="1942", luck="low")
        assert [landing[role][key] for role in ("attacker", "defender") for key in ("power", "hit_points")] == [
            10,
            4,
            2,
            2,
        ]
        assert odds("2 sub", "1 bb, 1 damaged bb", edition="global", luck="low")["defender"]["hit_points"] == 3

    def test_the_groups_luck_leads(self, luckless, folder):
        (folder / "luckless.yaml").write_text("luck: low")
        assert "25.0% with Low Luck, 0% luckless" in luckless("odds", "1 inf", "1 inf").out.splitlines()[0]
        assert "Low Luck Luckless Dice" in luckless("raid", 2, "--odds").text
        assert luckless("odds", "1 inf", "1 inf", "--json").result["luck"] == "none"

    def test_at_sea_it_says_what_happened(self, luckless):
        text = luckless("odds", "4 sub", "1 cv, 2 ftr", "--edition", "global", "--luck", "dice").text
        assert text.startswith("Surface ships cleared: 99.4%")
        assert "Defender's carrier sunk 99.4%" in text and "--lose-stranded" in text

    def test_swap(self, luckless):
        ran = luckless(
            "odds", "3 inf, 1 ftr", "2 arm, 1 bmr, aa", "--swap", "--keep-land", "--attacker-order", "ftr", "--json"
        )
        by_hand = odds({"units": "2 arm, 1 bmr", "keep_land": True}, {"units": "3 inf, 1 ftr", "order_of_loss": "ftr"})
        assert ran.result["by_luck"] == by_hand["by_luck"] and "1 AA gun" in ran.err
        assert luckless("odds", "none", "1 inf", "--fleet", "1 trn (1 inf)", "--swap").refused("--swap", "invasion")


class TestGrids:
    @pytest.mark.parametrize(
        "keys",
        [{}, {"luck": "dice", "edition": "1942"}, {"luck": "low", "edition": "revised", "counter": "2 arm"}],
        ids=str,
    )
    def test_each_cell_is_its_own_odds_and_the_last_range_runs_fastest(self, luckless, keys, either_kernel):
        flags = [word for key, value in keys.items() for word in (f"--{key}", value)]
        grid = luckless("odds", "2..4 inf, 0..1 ftr, 1 bb", "1..3 inf, aa", "--json", *flags).results
        counts = product((2, 3, 4), (0, 1), (1, 2, 3))
        assert grid == [odds(f"{i} inf, {f} ftr, 1 bb", f"{d} inf, aa", **keys) for i, f, d in counts]

    @pytest.mark.parametrize(
        "more", [[], ["--luck", "low"], ["--luck", "none"], ["--break-off-best"], ["--break-off-after", "2"]]
    )
    def test_each_cell_of_a_map_is_its_own_chance(self, luckless, more, either_kernel):
        words = ["odds", "2 inf, 0..3 arm, 1 ftr, 1 bb", "0..5 inf, 1 arm, aa", "--keep-land", *more]
        shown = [cell for line in luckless(*words).out.splitlines()[-5:-1] for cell in line.split()[1:]]
        luck = [] if "--luck" in more else ["--luck", "dice"]
        chances = [result["captured"] for result in luckless(*words, *luck, "--json").results]
        assert [int({"++": 100, ".": 0}.get(cell, cell)) for cell in shown] == pytest.approx(
            [100 * c for c in chances], abs=0.5
        )

    def test_the_same_at_sea(self, luckless):
        grid = luckless("odds", "0..2 sub, 1 ftr, 0..1 dd", "0..2 sub, 1 ca", "--json", "--edition", "global").results
        counts = product(range(3), range(2), range(3))
        assert grid == [odds(f"{s} sub, 1 ftr, {d} dd", f"{e} sub, 1 ca", edition="global") for s, d, e in counts]

    def test_a_table_for_one_range_and_a_map_for_two(self, luckless):
        assert "Dice trade ------------- " in luckless("odds", "1..3 inf", "1 inf").text
        assert " 1 25.0% -1.1 " in luckless("odds", "1..3 inf", "1 inf", "--luck", "dice").text
        lines = luckless("odds", "1..2 inf", "inf x1..30").out.splitlines()
        assert max(map(len, lines)) <= 80 and "Down: Attacker inf. Across: Defender inf." in lines
        first = [line.split()[1:] for line in lines if line.startswith("1 ")]
        assert [len(part) for part in first] == [15, 15] and first[0][:3] == ["25", "3", "."]
        assert "| 1 | 25 | 3 |" in luckless("odds", "1..2 inf", "1..2 inf", "--markdown").out

    def test_rows_of_csv_have_labels_and_numbers(self, luckless):
        ran = luckless("odds", "1..2 inf", "1 inf", "--then", "1 arm", "--counter", "1 inf", "--luck", "dice", "--csv")
        first, second = csv.DictReader(io.StringIO(ran.out))
        assert [first[key] for key in ("attacker", "defender", "then", "counter")] == ["1 infantry"] * 2 + [
            "1 tank",
            "1 infantry",
        ]
        assert second["attacker"] == "2 infantry"
        numbers = [
            float(first[key]) for key in ("attacker_units_left", "defender_units_left", "trade", "taken_by_last_wave")
        ]
        assert numbers == pytest.approx([1 / 4, 5 / 8, -9 / 8, 3 / 8 + 5 / 8 / 2])

    def test_a_file_may_have_ranges(self, luckless, folder):
        (folder / "sweep.yaml").write_text("{kind: odds, attacker: 1..3 inf, defender: 2 inf, luck: low}")
        assert luckless("run", "sweep.yaml", "--json").results == luckless("odds", "sweep.yaml", "--json").results
        assert len(luckless("run", "sweep.yaml", "--json").results) == 3

    @pytest.mark.parametrize(
        ("words", "why"),
        [
            (("odds", "1..51 inf", "1..50 inf"), "2,550 battles, and a grid has at most 2,500"),
            (("odds", "9..4 inf", "1 inf"), "runs upward"),
            (("odds", "0..2 inf", "1 inf"), "The battle is '0 inf' vs '1 inf'"),
            (("odds", "1400..1420 inf", "1420 inf"), "too large"),
            (("odds", "1..2 inf", "1 inf", "--details"), "is for one battle"),
            (("battle", "1..2 inf", "1 inf"), "for a grid, give both armies"),
        ],
    )
    def test_what_cannot_be_done_is_refused_before_any_output(self, luckless, words, why):
        ran = luckless(*words)
        assert ran.refused(why) and not ran.out


class TestPictures:
    @pytest.mark.parametrize(
        ("words", "label"),
        [
            (("odds", "3 inf", "2 inf", "--attacker-name", "$x^$ <b>"), "Attacker: $x^$ <b>: 3 infantry (9 IPC)"),
            (("odds", "3 inf", "none", "--luck", "none"), "Luckless, 0"),
            (("odds", "1..5 inf", "2 inf"), "Low Luck"),
            (("odds", "1..2 inf", "1..3 inf", "--json"), "25"),
            (("raid", "2", "--odds", "--no-aa"), "Dice, mean 7.0"),
        ],
    )
    def test_a_picture_is_written_beside_the_result(self, luckless, folder, words, label):
        assert luckless(*words, "--chart", "a.svg").out == luckless(*words).out
        assert label in ["".join(text.itertext()) for text in ElementTree.parse("a.svg").findall(".//{*}text")]

    def test_png(self, luckless, folder):
        assert luckless("odds", "3 inf", "2 inf", "--chart", "a.PNG").status == 0
        assert (folder / "a.PNG").read_bytes().startswith(b"\x89PNG")

    def test_refusals(self, luckless, monkeypatch):
        assert luckless("odds", "3 inf", "2 inf", "--chart", "a.jpg").refused(".png or .svg")
        assert luckless("odds", "3 inf", "2 inf", "--chart", "no/a.svg").refused("cannot write")
        assert luckless("odds", "1..2 inf, 1..2 arm", "1..2 inf", "--chart", "a.svg").refused("one range or two")
        monkeypatch.setitem(sys.modules, "matplotlib", None)
        assert luckless("odds", "3 inf", "2 inf", "--chart", "a.svg").refused("pip", "install matplotlib")


class TestManyBattles:
    FILE = """
- {name: North, attacker: 1 inf, defender: 1 inf, expect: {outcome: defender_wins}}
- {kind: raid, bombers: 1}
- {kind: point_luck, attack: bombers, units: 1, target: 1}
- {name: South, attacker: 1 tank, defender: 1 inf}
"""

    def test_each_battle_has_its_odds_and_all_together_a_chance(self, luckless, folder):
        (folder / "turn.yaml").write_text(self.FILE)
        ran = luckless("odds", "turn.yaml")
        assert ran.status == 0 and "turn.yaml, line 4 is passed over" in ran.err
        assert "North 0% -1.0 25.0% -1.1 25.0% -1.1" in ran.text
        assert "All 2 succeed: 0% luckless, 12.5% with Low Luck, 12.5% with dice" in ran.text
        north, raid, south = luckless("odds", "turn.yaml", "--json", "--luck", "dice").results
        assert north == odds("1 inf", "1 inf", luck="dice", name="North")
        assert (raid["kind"], south["captured"]) == ("raid_odds", pytest.approx(0.5))

    def test_any_form_that_run_reads_and_a_bad_one_stops_nothing(self, luckless, folder):
        (folder / "a.csv").write_text("attacker,defender\n1 inf,1 inf\n1 blimp,1 inf\n2 inf,1 inf\n")
        (folder / "b.txt").write_text("1 inf vs 1 inf\n1 blimp vs 1 inf\n2 inf vs 1 inf\n")
        for ran in (
            luckless("odds", "a.csv"),
            luckless("odds", "b.txt"),
            luckless("odds", "-", stdin=(folder / "b.txt").read_text()),
        ):
            assert ran.refused("blimp", "line") and "All 2 succeed" in ran.out and "1 bad" in ran.out
        assert len(luckless("odds", folder, "--json").results) == 6

    def test_the_summary_of_run_has_the_capture(self, luckless):
        battles = '{"kind": "odds", "attacker": "1 inf, 1 ftr", "defender": "1 inf", "luck": "low"}\n' * 2
        chance = odds("1 inf, 1 ftr", "1 inf", luck="low")["captured"]
        assert f"captured {chance:.1%}" in luckless("run", "-", stdin=battles).text
