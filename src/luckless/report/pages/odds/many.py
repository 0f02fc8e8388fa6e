"""The summary of many odds, or of a logged turn: a row for each battle, and what they come to together."""

from math import prod

from luckless.errors import either
from luckless.game.names import power_title
from luckless.odds.audit import Audit
from luckless.odds.forecast import Forecast
from luckless.odds.headline import Headline, chance_of, headline_of
from luckless.odds.raid import RaidOdds
from luckless.odds.summary import Probability
from luckless.report.grid import headline_in_words
from luckless.report.page import GAP, Line, Page
from luckless.report.pages.odds import audit
from luckless.report.pages.odds.columns import doubt_of
from luckless.report.render.summary import SummaryRow, SummaryTable
from luckless.report.words import LUCK, UNDER, UNPROVEN, capital, forces, percent
from luckless.rules.protocol import Luck
from luckless.scenario import Logged, Scenario

EachLuck = list[Forecast] | list[RaidOdds]
_HEADLINES = {Headline.WINS: "attacker wins", Headline.WAVES: "taken"}
_LEGEND = "Chances are of the capture, or of the win at sea. The trade is the attacker's mean."
LOGGED = SummaryTable(audit.HEADINGS, (20, 6, 9, 5, 6, 6, 5, 14), "lrlrrrrl", ("Result",))


class ManyOdds:
    def __init__(self, leading: Luck | None) -> None:
        self._lucks: list[Luck] = ["none", "low", "dice"]
        self._lucks.sort(key=lambda luck: luck != leading)
        headings = [word for luck in self._lucks for word in (capital(LUCK[luck]), "trade")]
        self.table = SummaryTable(["Battle", *headings, "Expect"], (23, 8, 6, 8, 6, 8, 6, 6), "lrrrrrrl", ("Expect",))
        self._chances: list[dict[Luck, tuple[Probability, bool]]] = []
        self._logged: list[Audit] = []

    def count_in(self, solved: EachLuck, past: Audit | None) -> None:
        if past:
            self._logged.append(past)
        elif battles := _battles(solved):
            headline = headline_of(battles)
            self._chances.append({odds.setup.luck: (chance_of(headline, odds), odds.is_exact) for odds in battles})

    def row(self, name: str, scenario: Scenario, solved: EachLuck, verdict: str) -> SummaryRow:
        cells, battles, armies = {luck: ["", ""] for luck in self._lucks}, _battles(solved), forces(scenario)
        chances = {battle.setup.luck: _chance(battles, battle) for battle in battles}
        cells |= {odds.setup.luck: [chances.get(odds.setup.luck, "-"), f"{odds.mean_trade:+z.1f}"] for odds in solved}
        usual = Headline.WINS if solved[0].setup.at_sea else Headline.CAPTURED
        if battles and (headline := headline_of(battles)) != usual:
            armies += f" (the chance: {headline_in_words(headline, battles[0]).lower()})"
        doubts = [UNPROVEN] if any(map(doubt_of, solved)) else []
        return SummaryRow([name, *(cell for pair in cells.values() for cell in pair), verdict], [armies, *doubts])

    def footer(self) -> Page:
        page = audit.luck_page(self._logged) if self._logged else []
        if self._chances:
            page += [GAP, Line(_LEGEND, "dim")]
        if len(self._chances) > 1:
            shared = [luck for luck in self._lucks if all(luck in battle for battle in self._chances)]
            each = [f"{_all_of([battle[luck] for battle in self._chances])} {UNDER[luck]}" for luck in shared]
            own = [next(iter(battle.values())) if len(battle) == 1 else battle["dice"] for battle in self._chances]
            together = ", ".join(each) or f"{_all_of(own)}, each with its own luck or else with dice"
            page.append(Line(f"All {len(self._chances):,} succeed: {together}", "bold"))
        return page


def _battles(solved: EachLuck) -> list[Forecast]:
    """Leave out raids and flights, which have no chance of success to show."""
    return [odds for odds in solved if isinstance(odds, Forecast) and not odds.setup.is_a_flight]


def _chance(battles: list[Forecast], battle: Forecast) -> str:
    return percent(*chance_of(headline_of(battles), battle), battle.is_exact)


def in_a_few_words(solved: EachLuck) -> str:
    """Sum up odds for their row among scenarios of other kinds."""
    raids, battles = [odds for odds in solved if isinstance(odds, RaidOdds)], _battles(solved)
    figures = [f"{raid.damage.mean:.1f}" for raid in raids] or [_chance(battles, battle) for battle in battles]
    if not figures:
        return "flew over"
    if len(solved) > 1:
        figures = list(map("{} {}".format, figures, [LUCK[odds.setup.luck] for odds in solved]))
    what = "mean damage" if raids else _HEADLINES.get(headline := headline_of(battles), headline)
    return f"{what} {', '.join(figures)}{''.join(map(doubt_of, solved))}"


def logged_row(name: str, scenario: Scenario, past: Audit) -> SummaryRow:
    armies = forces(scenario, with_owners=False) + audit.besides_the_armies(past)
    sides = ([power_title(share.power) for share in army.owners] for army in past.beforehand.setup.armies)
    raid = (power_title(power) for power in (past.logged.power, past.logged.enemy) if power)
    powers = " against ".join([either(side, "and") for side in sides if side] or raid)
    return SummaryRow([name, *audit.cells_of(past)], [f"{powers}: {armies}" if powers else armies, audit.assumed(past)])


def left_out_row(name: str, logged: Logged, why: str) -> SummaryRow:
    cells = dict.fromkeys(LOGGED.headings, "") | {"Battle": name, "Result": logged.result}
    cells["Trade"] = "" if logged.trade is None else f"{logged.trade:+}"
    return SummaryRow(list(cells.values()), [audit.left_out(why)])


def _all_of(battles: list[tuple[Probability, bool]]) -> str:
    """Word the chance that every battle succeeds. The dice of one have no bearing on another's."""
    every = prod(chance.that for chance, _ in battles)
    if any(is_exact and not chance.that for chance, is_exact in battles):
        return percent(0, 1)
    is_certain = all(is_exact and not chance.that_not for chance, is_exact in battles)
    return percent(every, 0 if is_certain else 1 - every, is_certain)
