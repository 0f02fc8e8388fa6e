"""One attack on the card: the defender places, then the attacker rolls a die at a time."""

from collections.abc import Callable, Iterable
from itertools import takewhile

from luckless.cli.console import note
from luckless.cli.table.prompter import ListPrompt, Prompter
from luckless.errors import BadInput
from luckless.files import values
from luckless.files.merging import Spec
from luckless.files.values import whole_between
from luckless.play.dice import Tape
from luckless.play.fight import CardFight, CardSession, card_session
from luckless.report.page import Line, Page
from luckless.report.pages import point_luck as pages
from luckless.report.pages.choices import Offer, undone
from luckless.report.words import capital, counted
from luckless.rules.point_luck import card
from luckless.rules.point_luck.card import MOST_DICE, Attack, Placement, spelt
from luckless.rules.point_luck.placement import placements
from luckless.rules.protocol import Decision, check_faces
from luckless.scenario import Scenario
from luckless.solver.card import card_odds, planned_odds

_BEST_FEW = 5
_HIT_RULE = ":hit"


def ask_attack(prompter: Prompter, spec: Spec) -> None:
    """Ask for what the flags left out of an attack, and add it to `spec`."""
    from_scratch = "units" not in spec
    if "attack" not in spec:
        spec["attack"] = prompter.pick("Which attack?", {key: capital(text) for key, text in pages.ATTACKS.items()})
    if spec["attack"] not in card.CARD_ATTACKS:
        return
    if spec["attack"] == "battleship" and from_scratch:
        most = card.MOST_BATTLE_UNITS
        spec["units"] = prompter.ask_value(f"The battleship's battle units (1-{most}):", whole_between(1, most))
        if "moves" not in spec:
            spec["moves"] = prompter.ask_count("Its moves this turn:", spec["units"], "0") or 0
    elif from_scratch:
        spec["units"] = prompter.ask_value("Attacking squadrons:", whole_between(1, card.MOST_TO_PLACE))
    if "target" not in spec:
        spec["target"] = prompter.ask_value("The target's battle units:", whole_between(1, card.MOST_TO_PLACE))


class CardGuide:
    def __init__(
        self,
        prompter: Prompter,
        session: CardSession,
        scenario: Scenario | None = None,
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        """An attack that is resumed has no `scenario`. `changed` is called after every input."""
        self.prompter, self.session, self.scenario, self._changed = prompter, session, scenario, changed
        self._news: Page = []
        self.has_flipped = False
        # Flags that gave the dice, or where to stop, are followed without a question, until a player steps in.
        self._flags = scenario

    @classmethod
    def begin(cls, prompter: Prompter, scenario: Scenario, changed: Callable[[], None] = lambda: None) -> "CardGuide":
        assert isinstance(scenario.subject, Attack)
        session = card_session(scenario.subject, Tape(scenario.seed, scenario.dice, open_ended=True))
        return cls(prompter, session, scenario, changed)

    @property
    def attack(self) -> Attack:
        return self.session.state.attack

    def play(self, is_last_chance: bool = True) -> CardFight:
        """Play the attack to its end. If it `is_last_chance`, offer to take back a typed die that ends it."""
        while True:
            while isinstance(decision := self.session.waiting, Decision):
                self._decide(decision)
                self._changed()
            may_be_wrong = is_last_chance and self.session.ended_on_typed_dice
            if not (may_be_wrong and self.prompter.wants_undo("That ends the attack.", self.so_far())):
                return self.session.finish()
            self.undo()

    def undo(self) -> None:
        taken, self._flags = self.session.undo(), None
        if isinstance(taken, tuple):
            self.session.undo()  # the choice to attack came with the die
        self._news = [undone(taken, " A die that we rolled will come up the same." if taken == "attack" else "")]

    def flip_the_ruling(self) -> None:
        """Replay the same placement and dice under the other hit ruling, as far as they go."""
        inputs = [*iter(self.session.undo, None)][::-1]
        attack = self.attack._replace(house_rules=self.attack.house_rules.flipped("hit"))
        self.session, self.has_flipped = card_session(attack, self.session.tape), True
        for given in takewhile(lambda _: not self.session.is_over, inputs):
            if isinstance(given, str):
                self.session.answer(given)
            else:
                self.session.type_dice(given)
            self.session.catch_up()
        self._news = [Line(f"Now {self.attack.house_rules.in_words('hit')}.", "notice")]

    def so_far(self) -> Page:
        state = self.session.state
        return [*pages.so_far(self.scenario, state, self.session.events, planned_odds(state)), *self._news]

    def _decide(self, decision: Decision) -> None:
        session, shown = self.session, self.so_far()
        self._news = []
        is_known = session.state.next_is_automatic or not session.tape.unknown(1)  # how the next attack goes
        if decision.topic == "placement":
            self._place(shown)
        elif self._flags and ((self._flags.dice and is_known) or self.attack.stop_after is not None):
            session.answer(decision.default)
        elif isinstance(answer := self._ask_to_attack(shown), tuple):
            self._attack(answer)
        elif answer == "a":
            self._attack([None] * session.state.attacks_left)
        elif answer == "s":
            session.answer("stop")
        elif answer == "u":
            self.undo()
        else:
            self.flip_the_ruling()
        self.session.catch_up(roll=True)

    def _attack(self, faces: Iterable[int | None]) -> None:
        """Attack once for each face. None is a die that we roll, or an automatic hit."""
        for face in faces:
            if not self.session.is_over:
                self.session.answer("attack")
                if face:
                    self.session.type_dice((face,))
                self.session.catch_up(roll=True)
            elif face:
                note(f"The target is gone, so the die {face} is not needed.")

    def _place(self, shown: Page) -> None:
        attack = self.attack
        best = {spelt(each): card_odds(attack, each, attack.attacks) for each in placements(attack)[:_BEST_FEW]}
        offers = [Offer(key, key, pages.offer(odds)) for key, odds in best.items()]
        offers += [Offer(":type", "Other", "type any placement")] if attack.target > 1 else []
        hint = "The first is the likeliest to leave a survivor. h: the hit ruling"
        message = "Defender: place your battle units."
        key = self.prompter.ask(ListPrompt(message, offers, None, {"h": _HIT_RULE}, hint, above=shown))

        def read(text: str) -> Placement:
            placement = tuple(values.wholes(text))
            card.check_placement(attack, placement)
            return placement

        if key == _HIT_RULE:
            self.flip_the_ruling()
        elif key == ":type":
            self.session.answer(spelt(self.prompter.ask_value("Defender: units in each section:", read, live=shown)))
        else:
            self.session.answer(key)

    def _ask_to_attack(self, shown: Page) -> str | tuple[int | None, ...]:
        """Return the dice for the next attacks, or the letter of another choice."""
        state, tape = self.session.state, self.session.tape
        dice = min(MOST_DICE, self.attack.attacks) - state.used
        may_type = next((n for n in range(dice, 0, -1) if len(tape.unknown(n)) == n), 0)

        def read(text: str) -> str | tuple[int | None, ...]:
            text = text.strip().lower()
            if text in ("s", "stop", "u", "undo", "a", "h"):
                return text[0]
            if not text:
                return (None,)
            if not (may_type and text[0].isdecimal()):
                raise BadInput(f"press Enter, or type {'a die from 1 to 6, ' if may_type else ''}s or u.")
            faces = values.faces(text)
            check_faces(faces)
            if len(faces) > may_type:
                raise BadInput(f"that is {len(faces)} dice. Type at most {counted(may_type, 'die', 'dice')}.")
            return faces

        enter = "the automatic hit" if state.next_is_automatic else "roll, or type real dice" if may_type else "roll"
        hint = f"Enter: {enter}   a: all   s: stop   u: undo   h: hit ruling"
        message = f"Attacker, {state.used + 1} of {self.attack.attacks}:"
        return self.prompter.ask_value(message, read, hint=hint, live=shown, hotkeys="ah")
