from collections import defaultdict
from random import Random

import pytest
from support.random_battles import WITH_RAIDS, random_raid
from support.slow_walk import walk

from luckless import resolve
from luckless.pipeline.building import scenario_from
from luckless.rules.editions.edition import built_in


@pytest.mark.parametrize("luck", ["none", "low", "dice"])
@pytest.mark.parametrize("edition", WITH_RAIDS)
def test_raid_odds_equal_the_slow_walk(edition, luck):
    rng = Random(f"{edition} {luck}")
    for _ in range(12):
        spec = random_raid(rng, edition, luck) | {"bombers": rng.randint(1, 9 if luck == "none" else 4)}
        spec["fly_over"] = rng.randint(0, 2) * built_in(edition).switches.aa_fires_at_flights
        solved, endings = resolve(spec | {"kind": "raid_odds"}), walk(scenario_from(spec).subject)
        damage, lost, trade = (defaultdict(float) for _ in range(3))
        for result, chance in endings:
            damage[str(result.ipc_damage)] += chance
            lost[str(result.sides[0].lost.get("bomber", 0))] += chance
            trade[str(result.ipc_damage - result.sides[0].ipc_lost)] += chance
        assert solved["damage"] == pytest.approx(damage), spec
        assert solved["bombers_lost"] == pytest.approx(lost)
        assert solved["trade"]["chances"] == pytest.approx(trade)
        assert solved["ipc_damage"] == pytest.approx(sum(int(amount) * part for amount, part in damage.items()))
        assert solved["attacker"]["ipc_lost"] == pytest.approx(sum(p * r.sides[0].ipc_lost for r, p in endings))


def test_one_bomber_on_paper(luckless):
    solved = luckless("raid", 1, "--odds", "--max-damage", 4, "--json").result["by_luck"]
    assert solved["dice"]["damage"] == pytest.approx({"0": 1 / 6, "1": 5 / 36, "2": 5 / 36, "3": 5 / 36, "4": 15 / 36})
    assert solved["dice"]["trade"]["mean"] == pytest.approx(90 / 36 - 15 / 6)
    assert (solved["none"]["ipc_damage"], solved["none"]["attacker"]["ipc_lost"]) == (3, 3)


def test_the_page_has_the_answer_first_and_fits_a_screen(luckless):
    lines = luckless("raid", 6, "--odds", "--no-aa", "--treasury", 100).out.splitlines()
    assert lines[0] == "Mean damage: 18.0 luckless, 21.0 with Low Luck, 21.0 with dice" and len(lines) < 24
    assert len(luckless("raid", 6, "--odds", "--treasury", 20).out.splitlines()) < 24


def test_what_does_not_go_with_odds_is_refused(luckless):
    assert luckless("raid", 2, "--odds", "--play").refused("--play", "--odds")
    assert luckless("raid", 2, "--odds", "--dice", "1,2").refused("--dice")
    assert luckless("raid", 2, "--details").refused("Add --odds")
    assert luckless("raid", 201, "--odds").refused("at most 200")
