"""Point Luck at the table: the defender places, then the attacker rolls one die at a time."""

from luckless.analysis.dice import Tape
from luckless.analysis.fight import CardFight
from luckless.analysis.scenario import Scenario
from luckless.cli.flags import number
from luckless.cli.prompts import ask_value, choose, pick
from luckless.errors import BadInput
from luckless.files import values
from luckless.files.building import Spec
from luckless.report import card
from luckless.report.choices import Offer
from luckless.report.page import Line
from luckless.report.terminal import show
from luckless.report.words import capital
from luckless.rules import point_luck
from luckless.rules.point_luck import CARD_ATTACKS, MOST_BATTLE_UNITS, MOST_TO_PLACE, Attack, Placement, State, spelt
from luckless.rules.protocol import Answer, Chance, Decision, Finished, check_faces

_BEST_FEW = 5


def ask_attack(spec: Spec) -> None:
    """Fill in what the flags left out."""
    from_scratch = "units" not in spec
    if "attack" not in spec:
        spec["attack"] = pick("Which attack?", {key: capital(text) for key, text in card.ATTACKS.items()})
    if spec["attack"] not in CARD_ATTACKS:
        return
    if spec["attack"] == "battleship" and from_scratch:
        spec["units"] = ask_value(
            f"The battleship's battle units (1-{MOST_BATTLE_UNITS}):", number(1, MOST_BATTLE_UNITS)
        )
        if "moves" not in spec:
            moves = number(0, spec["units"])
            spec["moves"] = ask_value("Its moves this turn:", lambda text: moves(text or "0"), hint="(Enter for 0)")
    elif from_scratch:
        spec["units"] = ask_value("Attacking squadrons:", number(1, MOST_TO_PLACE))
    if "target" not in spec:
        spec["target"] = ask_value("The target's battle units:", number(1, MOST_TO_PLACE))


class CardTable:
    def __init__(self, scenario: Scenario) -> None:
        assert isinstance(scenario.subject, Attack)
        self.scenario, self.attack = scenario, scenario.subject
        self.tape = Tape(scenario.seed, scenario.dice)
        self.state, self.events = point_luck.start(self.attack)
        self._history: list[State] = []

    def play(self) -> CardFight:
        placed = self.attack.placement
        page = card.placed(self.attack, placed) if placed else [card.row(self.attack)]
        show([*card.opening(self.scenario, self.attack), *page], errors=True)
        while not isinstance(waiting := point_luck.pending(self.state), Finished):
            if isinstance(waiting, Chance):
                self._apply(self.tape.take(waiting))
            elif (answer := self._decide(waiting)) is None:
                self._undo()
            else:
                self._history.append(self.state)
                self._apply(answer)
        return CardFight(self.state, self.events, self.tape.seed_used)

    def _apply(self, answer: Answer) -> None:
        before = self.state
        self.state, struck = point_luck.apply(before, answer)
        self.events += struck
        if before.placement is None and self.state.placement:
            show(card.placed(self.attack, self.state.placement), errors=True)
        show(list(map(card.struck, struck)), errors=True)

    def _undo(self) -> None:
        if not self._history:
            show([Line("Nothing to undo: this is the start.")], errors=True)
            return
        self.state = self._history.pop()
        self.tape.position = len(self.state.rolls)
        del self.events[self.state.used :]
        show([Line("Undone. Any die that was rolled will come up the same.", "yellow")], errors=True)

    def _decide(self, decision: Decision) -> Answer | None:
        """None for undo."""
        if decision.topic == "placement":
            return self._place()
        if self.scenario.dice is not None or self.attack.stop_after is not None:
            return decision.default
        return self._attack_or_stop()

    def _place(self) -> Placement:
        attack = self.attack
        shown = point_luck.placements(attack)[:_BEST_FEW]
        offers = [Offer(spelt(placement), spelt(placement), card.offer(attack, placement)) for placement in shown]
        offers += [Offer(":type", "Other", "type any placement")] if attack.target > 1 else []
        key = choose(
            "Defender: place your battle units, section by section.",
            offers,
            hint="The first is the likeliest to leave a survivor.",
        )

        def read(text: str) -> Placement:
            placement = tuple(values.wholes(text))
            point_luck.check_placement(attack, placement)
            return placement

        return ask_value("Defender: units in each section:", read) if key == ":type" else read(key)

    def _attack_or_stop(self) -> str | None:
        state, tape = self.state, self.tape
        automatic, is_fresh = state.next_is_automatic, tape.position == len(tape.faces)
        may_type = is_fresh and not automatic

        def read(text: str) -> str:
            text = text.strip().lower()
            if text.isdecimal() and may_type:
                check_faces((values.whole(text),))
            elif text not in ("", "s", "stop", "u", "undo"):
                raise BadInput(f"press Enter, or type {'a die from 1 to 6, ' if may_type else ''}s or u.")
            return text

        enter = (
            "Enter takes the automatic hit"
            if automatic
            else "Enter rolls, or type a real die"
            if is_fresh
            else "Enter rolls"
        )
        message = f"Attacker, {state.used + 1} of {self.attack.attacks}:"
        answer = ask_value(message, read, hint=f"{enter}; s stops, u undoes:")
        if answer.isdecimal():
            tape.add_real((int(answer),))
        return {"s": "stop", "u": None}.get(answer[:1], "attack")
