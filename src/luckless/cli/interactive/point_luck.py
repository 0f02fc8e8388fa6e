"""Point Luck at the table: the defender places, then the attacker rolls one die at a time."""

from luckless.cli.interactive.prompts import ask_count, ask_value, choose, pick
from luckless.errors import BadInput
from luckless.files import values
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.play.dice import Tape
from luckless.play.fight import CardFight, card_session
from luckless.report.pages import point_luck as pages
from luckless.report.pages.choices import Offer, undone
from luckless.report.render.terminal import show
from luckless.report.words import capital
from luckless.rules.point_luck import card
from luckless.rules.point_luck.card import Attack, Placement, spelt
from luckless.rules.point_luck.placement import placements
from luckless.rules.protocol import Decision, check_faces
from luckless.scenario import Scenario

_BEST_FEW = 5


def ask_attack(spec: Spec) -> None:
    """Fill in what the flags left out."""
    from_scratch = "units" not in spec
    if "attack" not in spec:
        spec["attack"] = pick("Which attack?", {key: capital(text) for key, text in pages.ATTACKS.items()})
    if spec["attack"] not in card.CARD_ATTACKS:
        return
    if spec["attack"] == "battleship" and from_scratch:
        most = card.MOST_BATTLE_UNITS
        spec["units"] = ask_value(f"The battleship's battle units (1-{most}):", whole_between(1, most))
        if "moves" not in spec:
            spec["moves"] = ask_count("Its moves this turn:", spec["units"], "0") or 0
    elif from_scratch:
        spec["units"] = ask_value("Attacking squadrons:", whole_between(1, card.MOST_TO_PLACE))
    if "target" not in spec:
        spec["target"] = ask_value("The target's battle units:", whole_between(1, card.MOST_TO_PLACE))


class CardGuide:
    def __init__(self, scenario: Scenario) -> None:
        assert isinstance(scenario.subject, Attack)
        self.scenario, self.attack = scenario, scenario.subject
        self.session = card_session(self.attack, Tape(scenario.seed, scenario.dice))

    def play(self) -> CardFight:
        session, attack = self.session, self.attack
        page = pages.placed(attack, attack.placement) if attack.placement else [pages.row(attack)]
        show([*pages.opening(self.scenario, attack), *page], errors=True)
        while isinstance(decision := session.waiting, Decision):
            shown = len(session.events)
            if decision.topic == "placement":
                placement = self._place()
                session.answer(spelt(placement))
                show(pages.placed(attack, placement), errors=True)
            elif self.scenario.dice is not None or attack.stop_after is not None:
                session.answer(decision.default)
            elif answer := self._attack_or_stop():
                session.answer(answer)
            else:
                show([undone(session.undo(), " Any die that was rolled will come up the same.")], errors=True)
            session.catch_up(roll=True)
            show(list(map(pages.struck, session.events[shown:])), errors=True)
        return session.finish()

    def _place(self) -> Placement:
        attack = self.attack
        shown = placements(attack)[:_BEST_FEW]
        offers = [Offer(spelt(placement), spelt(placement), pages.offer(attack, placement)) for placement in shown]
        offers += [Offer(":type", "Other", "type any placement")] if attack.target > 1 else []
        hint = "The first is the likeliest to leave a survivor."
        key = choose("Defender: place your battle units, section by section.", offers, hint=hint)

        def read(text: str) -> Placement:
            placement = tuple(values.wholes(text))
            card.check_placement(attack, placement)
            return placement

        return ask_value("Defender: units in each section:", read) if key == ":type" else read(key)

    def _attack_or_stop(self) -> str | None:
        """None for undo."""
        state, tape = self.session.state, self.session.tape
        automatic, is_fresh = state.next_is_automatic, not tape.unused
        may_type = is_fresh and not automatic

        def read(text: str) -> str:
            text = text.strip().lower()
            if text.isdecimal() and may_type:
                check_faces((values.whole(text),))
            elif text not in ("", "s", "stop", "u", "undo"):
                raise BadInput(f"press Enter, or type {'a die from 1 to 6, ' if may_type else ''}s or u.")
            return text

        enter = "Enter takes the automatic hit" if automatic else f"Enter rolls{', or type a real die' * is_fresh}"
        message = f"Attacker, {state.used + 1} of {self.attack.attacks}:"
        answer = ask_value(message, read, hint=f"{enter}; s stops, u undoes:")
        if answer.isdecimal():
            tape.add_real((int(answer),))
        return {"s": "stop", "u": None}.get(answer[:1], "attack")
