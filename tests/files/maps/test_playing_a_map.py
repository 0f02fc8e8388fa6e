"""A map from the command line: its listing, its game and board, and the copies that stored files carry."""

import pytest
from support.maps import attachment, game_file
from support.script import play

TRIGGER = attachment("Trigger", "Reds", "unitType=armour unitProperty=4:attack resource=PUs")
GOLEM = {"golem": "5 attack=2 isSuicide=true"}


@pytest.fixture
def write(folder):
    return lambda **changes: (folder / "map.xml").write_text(game_file(**changes), encoding="utf-8")


def test_units_marks_what_is_not_followed(luckless, write):
    write(units=GOLEM, attachments=[TRIGGER], properties={"Sea Battle Rounds": "3"})
    text = luckless("units", "--edition", "map.xml").text
    for words in ("golem * 5 2 0 refused (isSuicide)", "All sea battles are refused (Sea Battle Rounds)"):
        assert words in text
    assert "Triggers change attack for tank" in text and "change cash" in text
    data = luckless("units", "--edition", "map.xml", "--json").result
    assert [name for name, unit in data["units"].items() if "unfollowed" in unit] == ["golem"]
    assert (data["units"]["golem"]["unfollowed"], data["unfollowed"]) == (["isSuicide"], {"sea": ["Sea Battle Rounds"]})


def test_units_shows_the_traits_and_technology_of_a_box(luckless):
    text = luckless("units", "--edition", "balanced").text
    for words in ("air battle 2/2", "+1 from the sea", "heavy_bombers bomber: 2 dice in attack, the better die counts"):
        assert words in text
    data = luckless("units", "--edition", "classic", "--json").result
    assert (data["technology"]["jets"], data["units"]["bomber"]["raids"]) == ({"fighter": {"defence": 5}}, True)


def test_a_fight_says_when_the_map_has_more_than_is_followed(luckless, write):
    write()
    assert luckless("battle", "3 inf", "1 inf", "--edition", "map.xml").err == ""
    write(attachments=[TRIGGER])
    assert "not followed" in luckless("battle", "3 inf", "1 inf", "--edition", "map.xml").err
    assert "Triggers change attack" in luckless("game", "new", "war.yaml", "--edition", "map.xml").err


def test_a_game_has_the_maps_powers_and_board_and_opens_without_it(luckless, write, folder):
    write(units=GOLEM)
    game = luckless("game", "new", "war.yaml", "--edition", "map.xml", "--json").result
    (folder / "map.xml").unlink()
    assert [(name, it["ipc"], it["income"], it["side"]) for name, it in game["powers"].items()] == [
        ("blues", 20, 7, "blues pact"),
        ("reds", 30, 8, "reds pact"),
    ]
    ford, sea = (luckless("board", name, "--game", "war.yaml", "--json").result for name in ("ford", "sz1"))
    assert (ford["value"], ford["owner"], ford["first_owner"]) == (2, "blues", "reds")
    assert sea["units"] == {"transport": 1, "infantry": 2}
    assert luckless("battle", "6 tanks", "--at", "high", "--game", "war.yaml", "--json").result["captured"]
    assert luckless("battle", "1 golem", "1 inf", "--game", "war.yaml").refused("isSuicide")


def test_a_saved_fight_opens_without_the_map(luckless, write, folder):
    write(units={"ogre": "9 attack=5 defense=5"})
    (folder / "luckless.yaml").write_text("edition: map.xml")
    first = luckless("battle", "2 ogres", "3 inf", "--save", "fight.yaml", "--json").result
    for name in ("map.xml", "luckless.yaml"):
        (folder / name).unlink()
    assert luckless("run", "fight.yaml", "--json").result["rounds"] == first["rounds"]


def test_a_battle_is_refused_where_terrain_would_change_it(luckless, write):
    effects = {"marsh": "combatDefenseEffect=1:infantry", "road": "noBlitz=armour"}
    places = {name: ("Reds", f"territoryEffect={it}", []) for name, it in (("Fen", "marsh"), ("Pass", "road"))}
    write(places=places, attachments=[attachment("TerritoryEffect", *it) for it in effects.items()])
    words = "odds", "2 inf", "1 inf", "--edition", "map.xml", "--at"
    assert luckless(*words, "fen").refused("marsh: combatDefenseEffect", "Fen")
    assert luckless(*words, "pass").status == 0


def test_a_set_up_that_cannot_stand_is_unknown_and_never_empty(luckless, write):
    write(places={"Dock": ("Reds", "production=1", [("Reds", "infantry", 1), ("Reds", "cruiser", 1)])})
    words = "--edition", "map.xml", "--at", "dock"
    assert luckless("battle", "2 inf", *words).refused("give the defender")
    assert luckless("battle", "2 tanks", "1 inf", *words).status == 0
    assert luckless("board", "--edition", "map.xml").status == 0
    assert luckless("board", "dock", "--edition", "map.xml", "--json").result["army"] is None


def test_the_usual_powers_have_their_usual_names_only_among_themselves(luckless, write):
    for players, names in (
        (("Russians", "Germans"), ["ussr", "germany"]),
        (("Russians", "OldGuard"), ["russians", "old_guard"]),
    ):
        write(players=players)
        assert (
            list(luckless("game", "new", f"{names[0]}.yaml", "--edition", "map.xml", "--json").result["powers"])
            == names
        )


def test_a_maps_names_stay_text(luckless, write):
    write(units={"golem": "5 attack=2 [bold]x[/bold]=1"}, places={"[red]Fen\u202e\x9b": ("Reds", "production=1", [])})
    assert "[bold]x[/bold]" in luckless("units", "--edition", "map.xml").text
    assert r"[red]Fen\x9b" in luckless("board", "--edition", "map.xml").text


def test_the_menu_offers_the_maps_in_the_folder(luckless, write):
    write(units=GOLEM)
    assert luckless("units", "--edition", "map").refused("Did you mean map.xml?")
    play("Rules", "Edition", "TripleA's map.xml", "Save for", "Done")
    assert "golem" in luckless("units").text
