import shutil
import subprocess

import pytest
from support import COMMAND, ROOT, battle, dealt

OWN = "extends: 1942\nunits:\n  Armor: {cost: 5}\n  marine: {kind: ground, cost: 4, attack: 2, defense: 2, names: [mar]}\n"


def test_an_edition_file_changes_a_price_and_adds_a_unit(luckless, folder):
    (folder / "own.yaml").write_text(OWN)
    result = luckless("battle", "3 marines, 1 mar", "1 tank", "--edition", "own.yaml", "--json").result
    assert (result["edition"], dealt(result), result["defender"]["ipc_lost"]) == ("own", [8], 5)
    assert "marine 4 2 2" in luckless("units", "--edition", "own.yaml").text
    plan = luckless(
        "plan", "attack", "--from", "9 mar", "--against", "1 tank", "--edition", "own.yaml", "--json"
    ).result
    assert plan["command"].endswith("--edition own.yaml")


@pytest.mark.parametrize("name", ["classic", "global"])
def test_a_built_in_file_is_a_valid_edition_file(name):
    path = ROOT / "src/luckless/rules/editions" / f"{name}.toml"
    assert battle("5 inf, 2 ftr", "3 inf, aa", edition=str(path)) == battle("5 inf, 2 ftr", "3 inf, aa", edition=name)


def test_a_saved_fight_and_a_ledger_outlive_the_edition_file(luckless, folder):
    (folder / "own.yaml").write_text(OWN)
    first = luckless("battle", "4 mar", "1 tank", "--edition", "own.yaml", "--save", "fight.yaml", "--json").result
    luckless("game", "new", "war.yaml", "usa=8", "japan=0", "--edition", "own.yaml")
    (folder / "own.yaml").unlink()
    assert luckless("run", "fight.yaml", "--json").result == first
    assert luckless("game", "build", "war.yaml", "usa", "2 mar", "--json").result["powers"]["usa"]["ipc"] == 0
    assert luckless("battle", "fight.yaml", "--game", "war.yaml", "--powers", "usa,japan").status == 0


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("extends: 1942\nunits:\n  tank: {cots: 5}", ["line 3", "did you mean cost"]),
        ("extends: 1942\nunits:\n  tnak: {cost: 5}", ["line 3", "needs its kind"]),
        ("extends: 1942\nunits:\n  tank: {attack: 7}", ["line 3", "6 or less"]),
        ("extends: 1942\nunits:\n  tank: {cost: 0}", ["line 3", "1 or more"]),
        ("extends: 1942\nunits:\n  tank: {hits: 2}", ["line 3", "warship"]),
        ("extends: 1942\nunits:\n  tank: {submarine: true}", ["line 3", "trait"]),
        ("extends: 1942\nunits:\n  tank: {names: [inf]}", ["line 3", "already names"]),
        ("extends: 1942\nunits:\n  tank: {names: [t34]}", ["line 3", "digits"]),
        ("extends: 1942\nunits:\n  tank: {supported_by: [artilery]}", ["line 3", "did you mean artillery"]),
        ("extends: 1942\nswitches: {submerge: sometimes}", ["line 2", "after_round"]),
        ("extends: revisd", ["line 1", "did you mean revised"]),
        ("units: {}", ["extends: classic"]),
    ],
)
def test_bad_editions(luckless, folder, text, words):
    (folder / "own.yaml").write_text(text)
    assert luckless("units", "--edition", "own.yaml").refused("own.yaml", *words)


def test_a_built_in_edition_is_one_data_file(folder):
    shutil.copytree(ROOT / "src/luckless", folder / "luckless")
    (folder / "luckless/rules/editions/zombies.toml").write_text(
        'title = "Zombies"\nextends = "classic"\n[units]\nzombie = {kind = "ground", cost = 2, attack = 1, defence = 1}'
    )
    (folder / "a.csv").write_text("edition,attacker zombies,attacker mech,defender\nzombies,6,,none\nglobal,,1,none\n")

    def run(*words):  # python -m finds the copy in the working folder first
        return subprocess.run([*COMMAND, *words], capture_output=True, text=True).stdout

    assert run("run", "a.csv", "--get", "attacker.survivors.zombie") == "6\n0\n"
    assert run("battle", "1 mech", "none", "--edition", "global", "--get", "attacker.lost.mech_infantry") == "0\n"
    assert "classic, revised, zombies, anniversary, 1942" in run("schema")
    assert "zombies" in run("battle", "--help")
