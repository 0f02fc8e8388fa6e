"""One attack on the card: the defender places, then the attacker rolls a die at a time."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import takewhile

from luckless.cli.table.guided import wants_undo
from luckless.cli.table.keys import Key, Step
from luckless.cli.table.point_luck.questions import placement_question, read_columns
from luckless.cli.table.prompter import Prompt, Prompter, Typing
from luckless.errors import BadInput
from luckless.files import values
from luckless.play.dice import Tape
from luckless.play.fight import CardFight, CardSession, card_session
from luckless.report.page import GAP, Line, Page
from luckless.report.pages import point_luck as pages
from luckless.report.pages.choices import undone
from luckless.report.words import counted
from luckless.rules.point_luck.card import MOST_DICE, Attack, spelt
from luckless.rules.protocol import Decision, Faces, Topic, check_faces
from luckless.scenario import Scenario
from luckless.solver.card import planned_odds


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
        self.has_flipped, self.scorer = False, ""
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

    def play(self) -> CardFight:
        """Play the attack to its end. Inline, where the end is final, a typed die that ends it may be taken back."""
        while True:
            while isinstance(decision := self.session.waiting, Decision):
                self._decide(decision)
                self._changed()
            may_be_wrong = self.prompter.is_inline and self.session.ended_on_typed_dice
            if not (
                may_be_wrong and wants_undo(self.prompter, [*self.so_far()[0], Line("That ends the attack.", "bold")])
            ):
                return self.session.finish()
            self.undo()

    def undo(self) -> None:
        taken, self._flags = self.session.undo(), None
        if isinstance(taken, tuple):
            self.session.undo()  # the choice to attack came with the die
        is_a_placement = isinstance(taken, str) and not self.session.state.placement
        more = " A die that we rolled will come up the same." if taken == "attack" else ""
        self.prompter.tell([undone("the placement" if is_a_placement else taken, more)])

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
        self.prompter.tell(f"Now {self.attack.house_rules.in_words('hit')}.")

    def so_far(self) -> list[Page]:
        """Return the attack as far as it has got, with its odds and without."""
        state, events = self.session.state, self.session.events
        full, short = (
            pages.so_far(self.scenario, state, events, it, self.scorer) for it in (planned_odds(state), None)
        )
        return [[*full, GAP], full, short]

    def _decide(self, decision: Decision) -> None:
        session = self.session
        is_known = session.state.next_is_automatic or not session.tape.unknown(1)  # how the next attack goes
        if decision.topic == Topic.PLACEMENT:
            text = self.prompter.answer(placement_question(self.attack), *self.so_far())
            session.answer(spelt(read_columns(self.attack, text)))
        elif self._flags and ((self._flags.dice and is_known) or self.attack.stop_after is not None):
            session.answer(decision.default)
        else:
            self._ask_to_attack()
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
                self.prompter.tell(f"The target is gone, so the die {face} is not needed.")

    def _ask_to_attack(self) -> None:
        state, tape = self.session.state, self.session.tape
        dice = min(MOST_DICE, self.attack.attacks) - state.used
        may_type = next((n for n in range(dice, 0, -1) if len(tape.unknown(n)) == n), 0)

        def read(text: str) -> Faces:
            if not text.strip()[:1].isdecimal():
                raise BadInput(f"type a die from 1 to 6, or {Key.ROLL.pressed} to have it rolled.")
            check_faces(faces := values.faces(text.strip()))
            if len(faces) > may_type:
                raise BadInput(f"that is {len(faces)} dice. Type at most {counted(may_type, 'die', 'dice')}.")
            return faces

        number, once = f"{state.used + 1} of {self.attack.attacks}", partial(self._attack, [None])
        steps = [
            Step(Key.ENTER, once, f"Automatic hit, {number}") if state.next_is_automatic else Step(Key.ROLL, once),
            Step(Key.PLAY_OUT, partial(self._attack, [None] * state.attacks_left)),
            Step(Key.STOP, partial(self.session.answer, "stop")),
            *([Step(Key.UNDO, self.undo)] if self.session.may_undo else []),
            Step(Key.RULES, self.flip_the_ruling, "Hit ruling"),
        ]
        question = Typing(f"Die {number}", read, hint="What you rolled", enter="Fire") if may_type else None
        answer = self.prompter.ask(Prompt(self.so_far(), question, steps))
        if isinstance(answer, Step):
            answer.do()
        else:
            self._attack(read(answer))
