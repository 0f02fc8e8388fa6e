"""The edition, the luck and the house rules, for the evening or for good."""

from contextlib import suppress
from pathlib import Path

from luckless.cli.table.menu.table import Table
from luckless.cli.table.prompter import Back, ListPrompt
from luckless.files.formats.write import has_comments
from luckless.files.stores.settings import SETTINGS_FILE, save_settings
from luckless.report.page import Line
from luckless.report.pages.choices import Offer
from luckless.report.words import LUCK, capital
from luckless.rules.editions.edition import BUILT_IN, built_in
from luckless.rules.house_rules import RULINGS

_TOPICS = {rule: capital(ruling.about) for rule, ruling in RULINGS.items()}
_TOPICS |= {"aa_reduction": "AA fire", "finish_off": "End of a battle", "raid_counts": "Raids", "hit": "Point Luck"}


def ask_edition_and_luck(table: Table) -> None:
    """Ask for the luck and, unless an open ledger settles it, the edition."""
    edition, _, luck = table.rules
    if not table.ledger:
        editions = {name: built_in(name) for name in BUILT_IN} | ({} if edition.built_in else {"own": edition})
        now = next(name for name, each in editions.items() if each is edition)
        edition = editions[table.prompter.pick("Edition:", {name: each.title for name, each in editions.items()}, now)]
    chosen = table.prompter.pick("Luck:", {key: capital(LUCK[key]) for key in LUCK}, luck)
    table.choose(edition=edition, luck=chosen)


def ask_house_rules(table: Table) -> None:
    key = ""
    with suppress(Back):
        while key not in (":done", ":save"):
            edition, rules, luck = table.rules
            offers = [Offer(rule, topic, rules.in_words(rule)) for rule, topic in _TOPICS.items()]
            offers.append(Offer(":game", "Game", f"{edition.title} edition, {LUCK[luck]}"))
            offers += [Offer(":save", "Save for the group", f"in {SETTINGS_FILE}"), Offer(":done", "Done")]
            key = table.prompter.ask(ListPrompt("Change which rule?", offers, ":done" if key else None))
            if key in RULINGS:
                flipped = rules.flipped(key)
                table.choose_rule(key, flipped)
                table.screen.add([Line(f"From now on, {flipped.in_words(key)}.", "notice")])
            elif key == ":game":
                ask_edition_and_luck(table)
            elif key == ":save":
                _save(table)


def _save(table: Table) -> None:
    warning = f"The comments in {SETTINGS_FILE} would be lost. Save anyway?"
    if not has_comments(Path(SETTINGS_FILE)) or table.prompter.yes(warning, False):
        save_settings(table.rules)
        table.screen.add([Line(f"Saved in {SETTINGS_FILE}. They hold for all that is run in this folder.")])
