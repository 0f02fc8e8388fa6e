"""Running a plan's search, for the commands and the menu alike."""

from collections.abc import Callable
from typing import cast

from luckless.cli.console import progress_bar
from luckless.cli.request import Request
from luckless.errors import BadInput, blaming, flag_for
from luckless.files.merging import with_settings
from luckless.files.scenarios import HERE, fleets_of, house_rules_of, read_side
from luckless.plan.search import Interrupted
from luckless.plan.target import check_pool
from luckless.play.fight import Fight
from luckless.progress import Progress
from luckless.report.commands import battle_command
from luckless.report.json.fight import Data
from luckless.report.json.plan import Plan, plan_data
from luckless.report.page import Page
from luckless.report.pages.plan import plan_fights, plan_summary
from luckless.report.words import settings_line
from luckless.rules.forces.army import Army
from luckless.rules.forces.setup import Rules
from luckless.rules.invasion import Fleets


class Planning:
    def __init__(self, request: Request) -> None:
        if request.spec.get("luck", "none") != "none":
            why = "plans are for luckless battles, whose result is known. Use 'luckless odds' for dice."
            raise BadInput(why, "luck")
        self.request = request
        settings = {key: value for key, value in request.settings.items() if key != "luck"}
        self.spec, self.from_settings = with_settings(request.spec, settings)
        self.rules = Rules(request.edition, house_rules_of(self.spec))

    def army(self, text: str, role: str, flag: str, with_orders: bool = True) -> Army:
        orders = self.spec.get(role, {}) if with_orders else {}
        try:
            return read_side(self.rules.edition, {**orders, "units": text}, role, HERE)
        except BadInput as error:
            raise (error if error.where or len(error.path) > 1 else BadInput(error.why, flag)) from None

    @property
    def fleets(self) -> Fleets | None:
        return fleets_of(self.rules.edition, self.spec, HERE)

    def pool(self, text: str, role: str = "attacker") -> Army:
        pool = self.army(text, role, "--from", with_orders=role == "attacker")
        fix = "For a landing, list the ground units and add --amphibious, or give the ships as --fleet."
        with blaming("--from"):
            check_pool(pool, fix if role == "attacker" else "Put such units under --have.")
        return pool

    def search(self, plan: Callable[[Progress], Plan], show: Callable[[Plan], None]) -> Plan:
        """If it is interrupted, the best answer so far is shown as unproven."""
        try:
            with progress_bar("Searching") as progress:
                found = plan(progress)
        except Interrupted as stop:
            if stop.best:
                show(cast(Plan, stop.best))
            raise KeyboardInterrupt from None
        except BadInput as error:
            is_an_option = error.path[:1] in (("from",), ("against",), ("counter",))
            raise (BadInput(error.why, flag_for(str(error.path[0]))) if is_an_option else error) from None
        show(found)
        return found

    def page(self, plan: Plan, explain: bool = False, brief: bool = False) -> Page:
        page = plan_summary(plan, self.rules.edition) + settings_line(self.from_settings)
        return page + plan_fights(plan, self._command, explain, brief)

    def data(self, plan: Plan) -> Data:
        data = plan_data(plan, self._command)
        return data | {"from_settings": list(self.from_settings)} if self.from_settings else data

    def _command(self, fight: Fight) -> str:
        return battle_command(fight.opening, self.request.edition_file, self.request.settings)
