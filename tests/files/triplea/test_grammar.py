import random

import pytest
from support import CASES
from support.logs import SUMMARIES, case, judged, luck_by_power

LOGS = [path.read_text() for path in (CASES / "turn_summary.txt", *sorted(SUMMARIES.iterdir()))]
SCRAPS = ["0", "-1", "9" * 30, " and ", "; ", ":", "(", "\\", "[b]", "Sea Zone", "Allies", "transport", "EDIT: ", "é"]


@pytest.mark.parametrize("text", LOGS, ids=range(len(LOGS)))
def test_every_line_of_the_samples_is_known_and_the_luck_sums_to_zero(luckless, text):
    ran = luckless("run", "-", stdin=text)
    assert ran.status == 0 and "know" not in ran.err and "no battle" not in ran.err
    luck = luck_by_power(ran.out)
    assert abs(sum(luck.values())) <= 0.05 * len(luck) and (luck or "Left out" in ran.out)


@pytest.mark.parametrize(
    "odd",
    [
        "Germans summon a dragon",
        "Bombing raid costs 3 PUs",
        "Germans discover a bridge",
        "Ann: Battle score for attacker is 9",
    ],
)
@pytest.mark.parametrize("number", range(9, 17))
def test_an_unknown_line_anywhere_in_a_battle_is_reported(luckless, number, odd):
    lines = case("aircraft-retreat").splitlines()
    lines.insert(number, " " * 16 + odd)
    ran = luckless("odds", "-", "--json", stdin="\n".join(lines))
    assert f"line {number + 1} is not known" in ran.err and odd in ran.result["notices"][0]
    assert ran.result["logged"]["luck"] == judged(luckless, case("aircraft-retreat"))[0]["logged"]["luck"]
    assert f"line {number + 1}" in ran.result["logged"]["assumed"][-1]


@pytest.mark.parametrize("odd", ["Germans summon a dragon", "Casualties for British: 1 infantry"])
def test_so_is_one_before_the_first_battle(luckless, odd):
    text = case("aircraft-retreat").replace("Battle in Burma", f"{odd}\n    Battle in Burma")
    assert f"line 8 is passed over: '{odd}'" in luckless("odds", "-", stdin=text).err


@pytest.mark.parametrize(
    "line",
    [
        "British captures 12PUs while taking Japanese capital",
        "British converts factory_major into different units",
        "British loses 3 PUs for violating Swedens neutrality.",
        "Japanese loses 2 production in Burma due to the capture of the convoy route in 37 Sea Zone",
        "Some non-combat units are destroyed: ",
        "Moving scrambled unit from 37 Sea Zone  back to originating territory: Burma",
        "1 fighter owned by the Japanese forced to land in Siam",
        "2 fighters owned by the Japanese could not land and were killed",
        "1 fighter could not land in 37 Sea Zone and was removed",
        "Trigger Burma Road: Chinese has their production frontier changed to: productionChinese",
        "COMMENT: Battle in Burma went badly",
        "EDIT: Adding units owned by British to India: 1 infantry",
        "Combat Hit Differential Summary :\n\n    British regular : -0.67",
        "Territory Summary for British : \n\n    India : 1 factory and 2 infantry",
    ],
)
def test_what_follows_a_battle_changes_nothing(luckless, line):
    ran = luckless("odds", "-", "--json", stdin=f"{case('aircraft-retreat')}\n            {line}\n")
    assert not ran.err and ran.results == judged(luckless, case("aircraft-retreat"))


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("AA fire in Siam : 0/1 hits", "the AA fire"),
        ("Rocket attack in Japan does 4 damage to factory", "the rocket attack"),
        ("Japanese lost 4 PUs to rocket attack by British", "the rocket attack"),
    ],
)
def test_dice_outside_the_battles_get_a_note(luckless, line, what):
    text = case("aircraft-retreat").replace("Combat - British", f"Combat Move - British\n{line}\nCombat - British")
    ran = luckless("odds", "-", stdin=text)
    assert ran.status == 0 and f"{what} in standard input, line 8 is passed over" in ran.err


def test_a_turn_without_a_battle_says_so(luckless, folder):
    (folder / "quiet.txt").write_text(case("move-first").partition("Combat - ")[0])
    assert luckless("odds", "quiet.txt").refused("no battle or raid")


def mangled(rng):
    lines = rng.choice(LOGS).splitlines()
    for _ in range(rng.randint(1, 5)):
        number, other = rng.randrange(1, len(lines)), rng.choice(rng.choice(LOGS).splitlines()[1:])
        line, words = lines[number], lines[number].split(" ")
        at = rng.randint(len(line) - len(line.lstrip()), len(line))
        words[rng.randrange(line.count(" ", 0, at), len(words))] = rng.choice(other.split() or SCRAPS)
        scrap = line[:at] + rng.choice(SCRAPS) + line[at + rng.randrange(9) :]
        lines[number] = rng.choice(["", other, f"{line}\n{other}", line[:at], scrap, " ".join(words)])
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(5))
def test_a_mangled_log_gives_results_or_our_own_error_and_its_luck_sums_to_zero(luckless, seed):
    rng, judged_any = random.Random(seed), False
    for _ in range(40):
        text = mangled(rng)
        ran = luckless("odds", "-", "--luck", "low", stdin=text)
        luck = luck_by_power(ran.out)
        as_data = luckless("run", "-", "--luck", "low", rng.choice(["--csv", "--json"]), stdin=text)
        assert all(each.status == (2 if "Error: " in each.err else 0) for each in (ran, as_data)), text
        assert abs(sum(luck.values())) <= 0.05 * len(luck) + 1e-9, text
        judged_any |= any(luck.values())
    assert judged_any
