"""A player at a terminal, who reads each key off the screen, and presses it only once its question is there."""

import re

from support.terminal import ENTER, Terminal


class Player(Terminal):
    def presses(self, keys):
        """Keys that change the screen."""
        before = self.sees().screen.display
        return self.types(keys).waits_until(lambda: self.screen.display != before, f"{keys!r} did nothing")

    def _key_for(self, pattern):
        def found():
            return next((it[1] for line in self.screen.display[::-1] if (it := re.search(pattern, line))), None)

        self.waits_until(lambda: self.is_prompting and found(), f"{pattern!r} was never offered")
        return ENTER if found() == "Enter" else found()

    def takes(self, step):
        """A step on the bar."""
        return self.presses(self._key_for(rf"(?:^ |  )(Enter|\S) {re.escape(step)}"))

    def picks(self, label):
        """From a list."""
        return self.presses(self._key_for(rf"^ [ >] (\d)  {re.escape(label)}"))

    def accepts(self, question):
        return self.sees(question).presses(ENTER)

    def says(self, question, text):
        return self.sees(question).presses(text).sees(text).presses(ENTER)

    def starts_a_game(self, edition="Classic", luck="Luckless"):
        self.takes("New game").picks(edition).picks(luck).accepts("as in the box").accepts("war.yaml")
        return self.sees("Round 1")

    def attacks(self, place, attacker):
        return self.takes("Attack").says("A few letters", place).accepts("Type over it").says("By sea", attacker)

    def fires_a_battleship(self, side="Japan"):
        self.picks("Battleship fire").picks(side).accepts("battleship's battle units").accepts("costs it an attack")
        return self.accepts("Its battle units")

    def quits(self):
        assert self.takes("Quit").status() == 0
        return self
