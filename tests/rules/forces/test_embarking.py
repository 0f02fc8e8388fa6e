"""Ground units that are listed with a fleet are its cargo."""

import pytest
from support import battle, odds
from support.script import play

from luckless import resolve


@pytest.mark.parametrize(
    ("loose", "aboard"),
    [
        ("1 trn, 2 inf", "1 trn (2 inf)"),
        ("2 inf, 1 bb, 1 trn", "1 trn (2 inf), 1 bb"),
        ({"transport": 2, "infantry": 2, "aa_gun": 1}, "2 trn (2 inf, 1 aa)"),
        ("2 trn (2 inf), 1 tank", "2 trn (2 inf, 1 tank)"),
        ({"units": "2 trn, 1 tank", "cargo": "1 inf"}, "2 trn (1 inf, 1 tank)"),
        ("uk: 1 trn; usa: 2 inf", "uk: 1 trn (2 us inf)"),
        ("uk: 1 trn, 1 tank; usa: 1 trn, 2 inf", "uk: 1 trn (1 tank); usa: 1 trn (2 inf)"),
        ("1 trn, 2 inf, 1 bb --break-off-after 1", "1 trn (2 inf), 1 bb --break-off-after 1"),
    ],
)
@pytest.mark.parametrize("ask", [battle, odds])
def test_they_fight_as_if_in_brackets(ask, loose, aboard):
    keys = {"enemy_fleet": "1 sub"}
    assert ask("1 ftr", "1 inf", fleet=loose, **keys) == ask("1 ftr", "1 inf", fleet=aboard, **keys)


def test_the_troops_land(luckless):
    ran = luckless("battle", "none", "none", "--fleet", "1 trn, 2 inf", "--json")
    assert (ran.result["captured"], ran.result["attacker"]["survivors"]) == (True, {"infantry": 2})


def test_the_enemys_troops_sink_with_their_transport():
    result = battle("none", "none", fleet="1 trn, 2 inf, 3 bb", enemy_fleet="1 trn, 1 tank")
    assert result["sea"]["defender"]["lost"] == {"transport": 1, "tank": 1}


@pytest.mark.parametrize("kind", ["plan_attack", "plan_split"])
def test_plans(kind):
    keys = {"kind": kind, "from": "3 tank", "against": "2 inf"}
    assert resolve(keys | {"fleet": "1 trn, 2 inf"}) == resolve(keys | {"fleet": "1 trn (2 inf)"})


@pytest.mark.parametrize(("fleet", "needed"), [("1 trn, 3 inf", 2), ("1 trn (2 inf), 1 tank", 2), ("1 bb, 1 inf", 1)])
def test_more_than_fits(luckless, fleet, needed):
    assert luckless("battle", "none", "1 inf", "--fleet", fleet).refused("fleet", f"needs {needed} transport", "ashore")


def test_in_the_menu(folder):
    script = play("Attack", "1 inf", "1 trn (3 inf)", "1 trn (2 inf)", "")
    assert ["needs 2 transports" in complaint for complaint in script.complaints] == [True]
