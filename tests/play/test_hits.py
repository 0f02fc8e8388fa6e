"""Real dice that are given as hits, and the printed order of an exchange of fire."""

from random import Random

import pytest
import yaml
from support import battle

from luckless.files.stores.saved_fight import save_fight
from luckless.pipeline.building import scenario_from
from luckless.play.dice import Tape
from luckless.play.fight import fight_session
from luckless.report.json.fight import battle_data
from luckless.rules.protocol import ATTACKER, DEFENDER, Chance, Decision

DICE = {"kind": "battle", "luck": "dice"}


def session_of(attacker, defender, seed=None, **keys):
    scenario = scenario_from(DICE | {"attacker": attacker, "defender": defender} | keys)
    return scenario, fight_session(scenario.subject, Tape(seed, open_ended=True))


def without_rolls(data):
    if isinstance(data, dict):
        return {key: without_rolls(value) for key, value in data.items() if key not in ("rolls", "seed", "name")}
    return list(map(without_rolls, data)) if isinstance(data, list) else data


def test_hits_decide_a_battle_and_invent_no_rolls():
    result = battle("4 inf", "3 inf", luck="dice", hits=[2, 1, 1, 0])
    sides = [each[role] for each in result["rounds"] for role in ("attacker", "defender")]
    assert [(side["hits"], side["rolls"]) for side in sides] == [(2, []), (1, []), (1, []), (0, [])]
    assert result["captured"] and result["attacker"]["survivors"] == {"infantry": 3} and "seed" not in result


def test_each_pool_has_its_number_and_bombs_keep_their_faces(luckless):
    result = battle("1 inf, 2 ftr", "1 inf, aa", luck="dice", hits=[1, 1, 0])
    assert result["aa"] == {"shots": 2, "lost": {"fighter": 1}, "rolls": []} and result["captured"]
    raid = luckless("raid", 3, "--luck", "dice", "--hits", 1, "--dice", "4,5", "--json").result
    assert (raid["ipc_damage"], raid["rolls"], raid["attacker"]["lost"]) == (9, [4, 5], {"bomber": 1})


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        ("--luck dice --hits 5,0", "rolls 4 dice here, which cannot score 5"),
        ("--luck dice --hits 3,-1", "-1"),
        ("--luck dice --hits 1,0", "goes on after these 2"),
        ("--luck dice --hits 3,0,1", "over after 2 of these"),
        ("--luck low --hits 1", "only with dice"),
        ("--hits 1", "only with dice"),
    ],
)
def test_hits_that_cannot_be_are_refused(luckless, flags, why):
    assert luckless("battle", "4 inf", "3 inf", *flags.split()).refused("hits", why)


def test_a_seed_rolls_the_rest():
    result = battle("4 inf", "3 inf", luck="dice", hits=[1, 0], seed=1)
    assert [len(each["defender"]["rolls"]) for each in result["rounds"][:2]] == [0, 2]


def test_the_defender_picks_before_it_rolls_and_its_casualties_fire():
    _, session = session_of("2 inf, 1 arm", "2 inf, 1 ftr")
    asked = []
    for answer in (1, "fighter", 1, "tank"):
        asked.append((type(session.waiting), session.waiting.who, getattr(session.waiting, "dice", None)))
        (session.answer if isinstance(answer, str) else session.type_dice)(answer)
        session.catch_up()
    assert asked == [
        (Chance, ATTACKER, ((2, 1, 1), (1, 3, 1))),
        (Decision, DEFENDER, None),
        (Chance, DEFENDER, ((2, 2, 1), (1, 4, 1))),
        (Decision, ATTACKER, None),
    ]


def test_dice_that_we_rolled_stay_when_hits_before_them_are_corrected():
    _, session = session_of("3 inf", "9 inf", seed=1)
    session.type_dice(0)
    session.catch_up()
    session.roll()
    rolled = session.tape.faces[3:]
    assert session.undo() == 0 and not session.tape.knows(session.waiting)
    session.type_dice((1, 6, 6))
    assert session.tape.faces == [1, 6, 6, *rolled] and len(rolled) == 9


@pytest.mark.parametrize("seed", range(20))
def test_any_mixture_of_hits_faces_and_rolls_is_saved_as_hits_and_replays(luckless, folder, seed):
    rng = Random(seed)
    armies = rng.choice([("4 inf, 2 art, 2 ftr, 1 bmr", "4 inf, 1 tank, aa"), ("2 sub, 1 bb, 2 ftr", "2 sub, 2 ca")])
    scenario, session = session_of(*armies, seed, edition="1942")
    while isinstance(session.waiting, Decision):
        session.answer(session.default)
    session.type_dice(0)
    while session.catch_up() or not session.is_over:
        if isinstance(waiting := session.waiting, Decision):
            session.answer(rng.choice(waiting.legal))
        elif how := rng.randrange(3):
            faces = tuple(rng.randint(1, 6) for _ in range(waiting.size))
            session.type_dice(faces if how == 1 else rng.randint(0, waiting.size))
        else:
            session.roll()
    save_fight(folder / "fight.yaml", scenario, session.answers, session.tape.as_keys())
    assert {"hits", "dice"} & yaml.safe_load((folder / "fight.yaml").read_text()).keys() == {"hits"}
    replayed = without_rolls(luckless("run", "fight.yaml", "--json").result)
    assert without_rolls(battle_data(session.finish())).items() <= replayed.items()
