"""A ledger that runs the turn."""

import shutil

import pytest
from support import ROOT


@pytest.fixture
def game(luckless):
    def run(verb, *words):
        return luckless("game", verb, "war.yaml", *words, "--json").result

    run("new")
    return run


@pytest.fixture
def fight(luckless):
    return lambda *words: luckless("battle", *words, "--game", "war.yaml")


def of(state, key):
    return [power[key] for power in state["powers"].values()]


def test_a_round_of_five_power_classic_worked_on_paper(luckless, game, folder):
    shutil.copytree(ROOT / "scenarios" / "round", folder, dirs_exist_ok=True)
    turns = [
        # ussr, germany, uk, japan, usa
        ("ussr", ["1-ukraine"], "7 inf", [24 - 2 - 21 + 27, 32 - 2, 30, 25, 36], [27, 29, 30, 25, 36]),
        ("germany", ["2-karelia"], "4 inf, 3 arm", [28, 30 - 1 - 27 + 32, 30 - 8, 25, 36], [24, 32, 30, 25, 36]),
        ("uk", ["3-norway", "4-home"], "4 inf", [28, 34 - 5, 22 - 6 - 3 - 12 + 32, 25, 36], [24, 30, 32, 25, 36]),
        ("japan", ["5-moscow"], "10 inf", [0, 29, 33, 25 - 1 + 28 - 30 + 33, 36], [16, 30, 32, 33, 36]),
        ("usa", ["6-berlin"], "2 bmr", [0, 29 - 9, 33, 55, 36 - 30 + 36], [16, 30, 32, 33, 36]),
    ]
    states = [game("show")]
    for power, fights, purchase, cash, income in turns:
        assert states[-1]["turn"] == power
        for name in fights:
            ran = luckless("raid" if power == "usa" else "battle", f"{name}.yaml", "--game", "war.yaml")
            assert ran.status == 0 and "Warning" not in ran.err
            states.append(game("show"))
        states += [game("build", power, purchase), game("next")]
        assert (of(states[-1], "ipc"), of(states[-1], "income")) == (cash, income)
    assert (states[-1]["round"], states[-1]["turn"], of(states[-1], "rebuilding")[1]) == (2, "ussr", {"submarine": 1})
    assert "Allies 68 58 Axis 63 30" in luckless("game", "show", "war.yaml").text
    owners = {at: luckless("board", at, "--game", "war.yaml", "--get", "owner").out for at in ("norway", "moscow")}
    assert owners == {"norway": "uk\n", "moscow": "japan\n"}
    assert states[-1]["entries"][3].startswith("Karelia: germany attacks ussr and uk")
    assert [game("undo") for _ in states[1:]] == states[-2::-1]
    assert [game("redo") for _ in states[1:]] == states[1:]


@pytest.mark.parametrize(
    ("words", "powers"),
    [
        ("classic", "ussr 24 germany 32 uk 30 japan 25 usa 36"),
        ("revised", "ussr 24 germany 40 uk 30 japan 30 usa 42"),
        ("anniversary", "germany 31 ussr 30 japan 17 uk 43 italy 10 china 0 usa 40"),
        ("anniversary --start 1942", "japan 31 ussr 24 germany 37 uk 31 italy 10 china 0 usa 38"),
        ("1942", "ussr 24 germany 41 uk 31 japan 30 usa 42"),
        ("global", "germany 30 ussr 37 japan 26 usa 52 china 12 uk 28 uk_pacific 17 italy 10 anzac 10 france 19"),
    ],
)
def test_each_editions_start(luckless, words, powers):
    state = luckless("game", "new", "war.yaml", "--edition", *words.split(), "--json").result
    assert " ".join(f"{name} {power['ipc']}" for name, power in state["powers"].items()) == powers
    assert (of(state, "income"), state["turn"], state["round"]) == (of(state, "ipc"), powers.split()[0], 1)


def test_a_groups_own_start(luckless, folder):
    (folder / "own.yaml").write_text(
        "extends: classic\nstarts: {duel: {red: {side: east, cash: 5, income: 9}, blue: {side: west, cash: 6}}}"
    )
    luckless("game", "new", "war.yaml", "--edition", "own.yaml")
    assert of(luckless("game", "next", "war.yaml", "--json").result, "ipc") == [14, 6]
    assert luckless("game", "new", "b.yaml", "--edition", "aa50", "--start", "1940").refused("1941 or 1942")


@pytest.mark.parametrize("owner", ["uk", "British", "Great Britain", "brit"])
def test_an_owner_finds_its_power(game, fight, owner):
    assert fight("7 inf, 3 arm", f"rus: 2 inf; {owner}: 1 ftr", "--powers", "ger,").status == 0
    assert of(game("show"), "ipc") == [24, 31, 22, 25, 36]


def test_by_a_usual_name_whatever_the_ledger_calls_it(luckless):
    luckless("game", "new", "own.yaml", "russia=24", "britain=30", "deutschland=32", "ukraine=1")
    ran = luckless("battle", "7 inf, 3 arm", "2 ussr inf, 1 uk ftr", "--game", "own.yaml", "--powers", "deu,soviets")
    assert "Britain has 22 IPC" in ran.err


@pytest.mark.parametrize(
    ("defender", "words"),
    [("germany: 2 inf; italy: 1 inf", "no power 'italy'"), ("germany: 1 inf; u: 1 inf", "u"), ("2 inf", "--powers")],
)
def test_an_owner_that_it_lacks_changes_nothing(game, fight, folder, defender, words):
    before = (folder / "war.yaml").read_text()
    assert fight("7 inf", defender).refused(words) and (folder / "war.yaml").read_text() == before


def test_two_names_for_one_power_share_its_treasury(game, fight):
    game("cash", "ussr", "--set", 5)  # the transport's bill is 3, and 1 for each of its infantry
    fight("1 ftr", "germany: 1 inf", "--fleet", "1 bb, 1 trn (2 russian inf)", "--enemy-fleet", "1 sub")
    assert (of(game("show"), "ipc")[0], of(game("show"), "ipc_lost")[0]) == (0, 5 + 3)


def test_warnings_do_not_stop_the_entry(game, fight):
    assert "Warning" not in fight("3 inf", "germany: 1 inf").err
    assert "out of turn" in fight("japan: 3 inf", "usa: 1 inf").err
    assert "attacks an ally: UK" in fight("3 inf", "uk: 1 inf").err
    assert len(game("show")["entries"]) == 3


def test_a_territory_and_a_capital_are_taken_and_freed(luckless, game, fight):
    fight("japan: 9 arm", "ussr: none", "--territory-value", 8, "--capital")
    assert luckless("game", "build", "war.yaml", "ussr").refused("japan holds its capital")
    assert of(game("next"), "ipc") == [0, 32, 30, 25 + 24, 36]
    fight("uk: 1 inf", "japan: 9 inf", "--territory-value", 8, "--capital")  # no capture, so nothing moves
    assert "capital of USSR is freed" in fight("uk: 9 arm", "japan: none", "--territory-value", 8, "--capital").err
    assert (of(game("show"), "income"), of(game("show"), "ipc")[3]) == ([24, 32, 30, 25, 36], 49)
    fight("usa: 9 arm", "japan: none", "--territory-value", 3, "--belongs-to", "uk")
    assert of(game("build", "ussr"), "income") == [24, 32, 33, 22, 36]


def test_the_captors_own_capital_is_named(game, fight):
    for power in ("ussr", "uk"):
        fight("germany: 1 inf", f"{power}: none", "--capital")
    assert fight("usa: 1 inf", "germany: none", "--capital").refused("--belongs-to")
    fight("usa: 1 inf", "germany: none", "--capital", "--belongs-to", "germany")
    assert of(game("show"), "ipc") == [0, 0, 0, 25, 36 + 32 + 24 + 30]


def test_the_limit_is_remembered_and_rebuilt_units_can_be_chosen(luckless, game, fight):
    for attacker in ("1 inf, 2 arm", "3 arm"):  # 4 DP each time
        fight(attacker, "germany: 2 inf", "--break-off-after", 1)
    assert of(game("build", "ussr", "--limit", 1, "--first", "1 arm"), "rebuilding")[0] == {"infantry": 1}
    assert luckless("game", "build", "war.yaml", "ussr", "1 inf").refused("limit is 1")
    assert luckless("game", "build", "war.yaml", "ussr", "--first", "1 ftr").refused("--first", "rebuilding 1 infantry")
    assert of(game("build", "ussr", "2 inf", "--limit", "none"), "limit")[0] is None


def test_a_new_entry_ends_redo(luckless, game):
    game("income", "uk", "--add", 2)
    game("undo")
    assert of(game("income", "uk", "--set", 5), "income")[2] == 5
    assert luckless("game", "redo", "war.yaml").refused("nothing to redo")


def test_a_format_1_ledger_works_as_before_until_it_has_an_order_and_incomes(luckless, folder):
    shutil.copy(ROOT / "tests" / "stored" / "ledger.yaml", folder / "war.yaml")

    def run(verb, *words):
        return luckless("game", verb, "war.yaml", *words, "--json")

    first = run("show").result
    assert run("build", "germany", "--limit", 0).status == run("build", "germany", "3 inf").status == 0
    assert run("next").refused("game order war.yaml germany ussr")
    assert run("order", "russia", "germany").result["turn"] == "ussr" and run("next").refused("no income")
    run("income", "ussr", "--set", 24)
    assert run("next").result["powers"]["ussr"].items() >= {"ipc": 14 + 24, "side": "allies"}.items()
    assert [run("undo").result for _ in range(5)][-1] == first
    assert run("undo").result["powers"]["ussr"] == {"ipc": 24, "rebuilding": {}}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("power: ussr", "power: italy"),
        ("[ussr, germany,", "[ussr, ussr,"),
        ("round: 1", "round: 0"),
        ("income: 24", "income: lots"),
    ],
)
def test_a_damaged_turn_is_refused_with_its_line(luckless, game, folder, old, new):
    path = folder / "war.yaml"
    path.write_text(text := path.read_text().replace(old, new))
    line = next(number for number, each in enumerate(text.splitlines(), 1) if new in each)
    assert luckless("game", "next", path).refused(f"line {line}:", "left as it is") and path.read_text() == text


@pytest.mark.parametrize(("luck", "may_spend_it"), [("none", True), ("dice", False), ("low", False)])
def test_with_dice_a_captured_treasury_waits_for_the_next_turn(luckless, game, fight, luck, may_spend_it):
    game("rules", "--luck", luck)
    game("cash", "ussr", "--add", 3)  # no plunder
    fight("1 arm", "japan: none", "--capital")  # 27 and Japan's 25
    ran = luckless("game", "build", "war.yaml", "ussr", "10 inf")
    assert ran.status == 0 if may_spend_it else ran.refused("the treasury has 27, as the 25 that it captured wait")
    if not may_spend_it:
        assert of(game("build", "ussr", "9 inf"), "ipc")[0] == 25
        for _ in range(5):
            game("next")
        assert of(game("build", "ussr", "16 inf"), "ipc")[0] == 25 + 24 - 48
