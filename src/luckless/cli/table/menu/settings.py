"""The edition, the luck and the house rules, for the evening or for good."""

from contextlib import suppress
from pathlib import Path

from luckless.cli.table.form import Form
from luckless.cli.table.menu.table import Table
from luckless.cli.table.prompter import Back, Choosing
from luckless.cli.table.real_dice import HOW_TO_ROLL, WAYS_TO_ROLL
from luckless.files.editions import edition_of
from luckless.files.formats.write import has_comments
from luckless.files.stores.settings import SETTINGS_FILE, save_settings
from luckless.files.values import HERE
from luckless.report.page import Line
from luckless.report.pages.choices import Offer
from luckless.report.words import LUCK, capital
from luckless.rules.editions.edition import BUILT_IN, Edition, built_in
from luckless.rules.house_rules import RULINGS
from luckless.rules.protocol import Luck

_TOPICS = {rule: capital(ruling.about) for rule, ruling in RULINGS.items()}
_TOPICS |= {"aa_reduction": "AA fire", "finish_off": "End of a battle", "raid_counts": "Raids", "hit": "Point Luck"}
_LUCKS: dict[Luck, str] = {
    "none": "no dice: damage points, and bills for repairs",
    "low": "one die for what is left of the firepower",
    "dice": "as in the box",
}


def ask_edition(table: Table, form: Form) -> Edition:
    now = table.edition
    editions = {name: built_in(name) for name in BUILT_IN} | ({} if now.built_in else {"own": now})
    default = next((name for name, each in editions.items() if each is now), None)
    maps = {path.name: f"TripleA's {path.name}" for path in sorted(Path().glob("*.xml"))}
    key = form.pick("Edition", "Which edition?", {name: it.title for name, it in editions.items()} | maps, default)
    return editions.get(key) or edition_of(key, HERE)


def ask_luck(table: Table, form: Form) -> Luck:
    offers = [Offer(key, capital(LUCK[key]), about) for key, about in _LUCKS.items()]
    chosen = form.pick("Luck", "How are battles decided?", offers, table.rules.luck)
    return next(luck for luck in _LUCKS if luck == chosen)


def ask_rules(table: Table) -> None:
    """Change one rule after another, until Esc or Done."""
    key = None
    while (key := table.prompter.answer(Choosing("Change which rule?", _offers(table), key and ":done"))) != ":done":
        with suppress(Back):
            _change(table, key)
        table.show_the_header()


def _offers(table: Table) -> list[Offer]:
    edition, rules, luck = table.rules
    way = next((offer.label.lower() for offer in WAYS_TO_ROLL if offer.key == table.habit.way), "not chosen yet")
    offers = [] if table.ledger else [Offer(":edition", "Edition", edition.title)]
    offers += [Offer(":luck", "Luck", LUCK[luck]), *([] if luck == "none" else [Offer(":rolling", "Rolling", way)])]
    offers += [Offer(rule, topic, rules.in_words(rule)) for rule, topic in _TOPICS.items()]
    return [*offers, Offer(":save", "Save for the group", f"in {SETTINGS_FILE}"), Offer(":done", "Done")]


def _change(table: Table, key: str) -> None:
    prompter = table.prompter
    if key in RULINGS:
        table.choose_rule(key, flipped := table.rules.house_rules.flipped(key))
        prompter.tell([] if table.ledger else f"From now on, {flipped.in_words(key)}.")
    elif key == ":edition":
        table.choose(edition=ask_edition(table, Form(prompter)))
    elif key == ":luck":
        table.choose(luck=ask_luck(table, Form(prompter)))
    elif key == ":rolling":
        table.habit.choose(prompter.answer(HOW_TO_ROLL._replace(default=table.habit.way)))
    elif not has_comments(Path(SETTINGS_FILE)) or prompter.yes(
        f"The comments in {SETTINGS_FILE} would be lost. Save anyway?", default=False
    ):
        save_settings(table.rules)
        prompter.tell([Line(f"Saved in {SETTINGS_FILE}. They hold for all that is run in this folder.", "bill")])
