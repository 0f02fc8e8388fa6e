"""A player at a terminal, who reads each key off the screen, and counts the keys besides the armies' own text."""

import re

from support.terminal import CLEAR, ENTER, Terminal


class Player(Terminal):
    keys = 0

    def presses(self, keys):
        self.keys += len(keys)
        return self.sees().answers(keys)

    def _key_for(self, pattern):
        return next((found[1] for line in self.screen.display[::-1] if (found := re.search(pattern, line))), None)

    def _offers(self, step):
        return self._key_for(rf"(?:^[ >]|  | >)(\w) {re.escape(step)}")

    def takes(self, step):
        """One of the next steps on the bar."""
        self.waits_until(lambda: self.is_prompting and self._offers(step), f"{step!r} was never offered")
        return self.presses(self._offers(step))

    def looks_for(self, step):
        """A step that waits behind More."""
        self.sees("m More").types("m")
        self.keys += 1
        return self.takes(step)

    def picks(self, label, by="letter"):
        """From a list."""
        marks = r"\d+ (\w)" if by == "letter" else r"(\d+) \w"
        return self.sees(label).presses(self._key_for(rf"^ [ >] +{marks}  {re.escape(label)}"))

    def accepts(self, question):
        return self.sees(question).presses(ENTER)

    def says(self, question, text):
        return self.sees(question).presses(text + ENTER)

    def lists(self, question, armies, afresh=False):
        self.keys += 1
        return self.sees(question).answers(CLEAR * afresh + armies + ENTER)

    def counts_keys(self):
        """Since it was last asked."""
        keys, self.keys = self.keys, 0
        return keys

    def starts_a_ledger(self):
        self.takes("Ledger").picks("Start a new one").accepts("war.yaml").accepts("Powers:")
        return self.sees("Round 1: USSR's turn, 24 IPC")

    def opens_the_ledger(self):
        return self.takes("Ledger").picks("war.yaml").sees("m More")

    def fights(self, armies, step="Battle"):
        return self.takes(step).lists("Attacker", armies)

    def attacks(self, power, armies):
        return self.fights(armies, f"Attack {power}")

    def records(self, income=None):
        self.takes("Record it")
        if income is not None:
            self.sees("What income").presses(str(income))
        return self.sees("Recorded in war.yaml")

    def builds(self, units):
        return self.takes("Build").lists("buys", units)

    def passes_the_turn(self):
        return self.takes("Collect")

    def fires_a_battleship(self, units, target):
        self.picks("Battleship fire").says("(1-3)", str(units)).accepts("moves")
        return self.says("target's battle units", str(target))

    def places(self, placement):
        return self.sees("place your").picks(placement)

    def rolls(self, *faces):
        """None is a die that is rolled for the player."""
        for face in faces:
            self.says("Attacker, ", str(face or ""))
        return self

    def quits(self):
        assert self.takes("Quit").status() == 0
        return self
