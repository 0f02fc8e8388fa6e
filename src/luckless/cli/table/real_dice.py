"""The questions of a fight with dice: what was rolled, and what is lost to it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from luckless.cli.table.prompter import Choosing, Typing
from luckless.errors import BadInput
from luckless.files import values
from luckless.files.armies.shorthand import read_army
from luckless.files.stores.ledger import editing
from luckless.game.ledger import Ledger, Rolling
from luckless.play.casualties import answers_for, by_the_order, given_up
from luckless.play.fight import FightSession
from luckless.report.page import Line, Page
from luckless.report.pages import arithmetic
from luckless.report.pages.choices import Offer
from luckless.report.powers import side_style, to_edit, who
from luckless.report.words import capital, counted
from luckless.rules.battle.fire import PoolName
from luckless.rules.forces.army import HIT
from luckless.rules.forces.lineup import Health
from luckless.rules.protocol import Chance, Decision, Roll, check_faces

WAYS_TO_ROLL = [
    Offer(Rolling.HITS, "We count the hits", "roll, and type how many hit"),
    Offer(Rolling.FACES, "We type the faces", "roll, and type every die"),
    Offer(Rolling.FOR_US, "Roll for us", "no dice on the table"),
]
HOW_TO_ROLL = Choosing("How do you roll in this game?", WAYS_TO_ROLL)
_HITS = re.compile(r"(?i)(.*?)\s*h(?:its?)?")


@dataclass
class Habit:
    """How the players give their dice. They are asked once."""

    way: Rolling | None = None
    keep: Callable[[Rolling], None] = lambda way: None

    def choose(self, key: str) -> None:
        self.way = Rolling(key)
        self.keep(self.way)


def habit_of(ledger: Ledger, path: Path) -> Habit:
    """Return the habit of a game, which is kept in its file."""

    def keep(way: Rolling) -> None:
        with editing(path) as now:
            now.rolling = ledger.rolling = way

    return Habit(ledger.rolling, keep)


class RollQuestion:
    """Asks for the roll that a session waits for. Faces may come a few at a time, and hits only for the whole roll."""

    def __init__(self, session: FightSession, way: Rolling | None) -> None:
        assert isinstance(session.waiting, Chance)
        self.pool, self.setup, tape = session.waiting, session.state.setup, session.tape
        missing = [0, *(len(tape.unknown(count)) for count in accumulate(throw.size for throw in self.pool.dice))]
        self.wanted, aimed = missing[-1], session.state.unrolled
        self._aimed_at = arithmetic.pool(aimed[0]).rstrip(": ") if aimed else ""
        self.groups = {
            i: missing[i + 1] - missing[i] for i in range(len(self.pool.dice)) if missing[i + 1] > missing[i]
        }
        self.may_count = self.pool.counts_hits and self.wanted == self.pool.size
        self.counts = self.may_count and way is Rolling.HITS and self.setup.luck == "dice"

    @property
    def page(self) -> Page:
        pool, parts = self.pool, list[str]()
        for group, count in self.groups.items():
            _, hits_on, each = pool.dice[group]
            words = [str(count)] if len(self.groups) > 1 else []
            words += [f"for the {pool.rolled_by[group]}"] if pool.rolled_by else []
            words += [f"({each} for each{', the better counts' if hits_on else ''})"] if each > 1 else []
            need = f"on {hits_on}" if parts else f"hitting on {hits_on}{' or less' * (hits_on > 1)}"
            parts += filter(None, [" ".join([*words, need] if hits_on else words)])
        purpose = {"main": "", "aa": " for AA", PoolName.AIR_BATTLE: " for the air battle"}.get(
            pool.purpose, f" for {pool.purpose}"
        )
        purpose = f" for the {self._aimed_at}" if pool.purpose == PoolName.KAMIKAZE else purpose
        more = "more " * (self.wanted < pool.size)
        text = (
            f"{capital(who(self.setup, pool.who))} rolls {counted(self.wanted, f'{more}die', f'{more}dice')}{purpose}"
        )
        return [Line(f"{text}{': ' * bool(parts)}{', '.join(parts)}.", f"bold {side_style(self.setup, pool.who)}")]

    @property
    def question(self) -> Typing:
        if self.counts:
            return Typing(
                "Hits",
                self.read,
                hint=f"From 0 to {self.wanted}{'. Or add up the columns: 2+3' * (len(self.groups) > 1)}",
            )
        order = "In that order, all at once or a few at a time" if len(self.groups) > 1 else "Such as 2 5 6"
        hint = f"{order}{'. Or: 2 hits' if self.may_count else ''}" if self.wanted > 1 else "From 1 to 6"
        return Typing("Faces" if self.wanted > 1 else "Face", self.read, hint=hint)

    def read(self, text: str) -> Roll:
        text, as_hits = text.strip(), _HITS.fullmatch(text.strip())
        if not text:
            raise BadInput(
                f"type {'the number of hits' if self.counts else 'what you rolled'}, or d to have it rolled."
            )
        if as_hits and not self.may_count:
            raise BadInput("this roll needs its faces. Type those.")
        if self.counts and not as_hits and re.fullmatch(r"[0-9]+([ ,]+[0-9]+)+", text):
            raise BadInput("type one number, or add them up, as in 2+3.")
        if as_hits or self.counts:
            return self.pool.check(values.total(as_hits[1] if as_hits else text))
        check_faces(faces := values.faces(text))
        if not 0 < len(faces) <= self.wanted:
            raise BadInput(f"that is {counted(len(faces), 'die', 'dice')}. Type {self.wanted}.")
        return faces


class CasualtyQuestion:
    """Asks for all the casualties of one shot, as an army. The order of loss is offered, unless the `best` are."""

    def __init__(self, session: FightSession, best: Health | None = None) -> None:
        self.session, self.setup, self.best = session, session.state.setup, best

    @property
    def page(self) -> Page:
        decision, shot = self.session.waiting, self.session.state.shots[0]
        assert isinstance(decision, Decision)
        setup, hits = self.setup, counted(shot.dp // HIT, "hit")
        dice: Page = (
            [Line(f"{capital(arithmetic.fired(setup, shot, with_the_board=True))}.", "dim")]
            if shot.faces or setup.luck == "low"
            else []
        )
        text = f"{capital(who(setup, decision.who))} takes {hits}."
        return [*dice, Line(text, f"bold {side_style(setup, decision.who)}")]

    @property
    def question(self) -> Typing:
        edition, state = self.setup.edition, self.session.state
        usual, why = (
            (given_up(state, self.best), "best") if self.best else (by_the_order(state), "by the order of loss")
        )
        hints = ["These are the best casualties"] if self.best else []
        hints += ["A damaged ship has taken its first hit"] if usual.first_hits else []
        return Typing("Loses", self.read, to_edit(edition, usual), ". ".join(hints), why, edition, enter="Take them")

    def read(self, text: str) -> list[str]:
        return answers_for(self.session, read_army(self.setup.edition, text))
