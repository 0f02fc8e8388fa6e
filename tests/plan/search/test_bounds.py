"""The proofs are used only where they hold."""

import pytest

from luckless.pipeline.building import scenario_from
from luckless.plan.search.attacks import Attacks
from luckless.plan.search.defences import Defences
from luckless.play.tactics.best_play import Effort


@pytest.mark.parametrize(("kind", "candidates"), [("plan_attack", Attacks), ("plan_defence", Defences)])
@pytest.mark.parametrize("key", ["fleet", "enemy_fleet"])
def test_no_proof_is_used_when_only_a_fleet_is_on_best_play(kind, candidates, key):
    spec = {"kind": kind, "from": "3 inf, 2 arm", "against": "2 inf", "fleet": "1 trn (1 inf)", "enemy_fleet": "1 trn"}

    def unbounded(**keys):
        return candidates(scenario_from(spec | keys).subject, Effort()).unbounded

    on_best_play = {key: {"units": spec[key], "best_play": True}}
    assert (unbounded(), unbounded(**on_best_play), unbounded(**on_best_play, best_play=True)) == ([], [0, 1], [])
