"""Running a plan's search, for the commands and the menu alike."""

from collections.abc import Callable
from typing import Any, cast

from luckless.cli.console import progress_bar
from luckless.cli.request import Given
from luckless.errors import BadInput, flag_for
from luckless.files.merging import with_settings
from luckless.files.scenarios import HERE, house_rules_of, side
from luckless.plan.search import Interrupted
from luckless.plan.target import Rules, check_pool
from luckless.progress import Progress
from luckless.report.commands import rule_flag
from luckless.report.page import Line
from luckless.report.pages.plan import Plan, Report, report
from luckless.rules.editions.edition import DEFAULT_EDITION
from luckless.rules.forces.army import Army
from luckless.rules.house_rules import HouseRules, rules_for


class Planning:
    def __init__(self, given: Given) -> None:
        if given.spec.get("luck", "none") != "none":
            raise BadInput(
                "plans are for luckless battles, whose result is known. Use 'luckless odds' for dice.", "luck"
            )
        self.given = given
        settings = {key: value for key, value in given.settings.items() if key != "luck"}
        self.spec, self.from_settings = with_settings(given.spec, settings)
        self.rules = Rules(given.edition, house_rules_of(self.spec))

    def army(self, text: str, role: str, flag: str, with_orders: bool = True) -> Army:
        orders = self.spec.get(role, {}) if with_orders else {}
        try:
            return side(self.rules.edition, {**orders, "units": text}, role, HERE)
        except BadInput as error:
            raise (error if error.where or len(error.path) > 1 else BadInput(error.why, flag)) from None

    def pool(self, text: str, role: str = "attacker", flag: str = "--from") -> Army:
        pool = self.army(text, role, flag, with_orders=role == "attacker")
        fix = "For a landing, list the ground units and add --amphibious."
        try:
            check_pool(pool, fix if role == "attacker" else "Put such units under --have.")
        except BadInput as error:
            raise BadInput(error.why, flag) from None
        return pool

    def search(self, plan: Callable[[Progress], Plan], show: Callable[[Report], None]) -> Report:
        """If it is interrupted, the best answer so far is shown as unproven."""
        try:
            with progress_bar("Searching") as progress:
                found = plan(progress)
        except Interrupted as stop:
            if stop.best:
                show(self._report(cast(Any, stop.best)))
            raise KeyboardInterrupt from None
        except BadInput as error:
            is_an_option = error.path in (("from",), ("against",), ("counter",))
            raise (BadInput(error.why, flag_for(str(error.path[0]))) if is_an_option else error) from None
        made = self._report(found)
        show(made)
        return made

    def _report(self, plan: Plan) -> Report:
        edition, settings = self.rules.edition, self.given.settings
        typed = self.given.spec.get("edition")
        flag = edition.name if edition.built_in else typed if isinstance(typed, str) else DEFAULT_EDITION
        made = report(plan, edition, flag, self._against_the_settings(settings))
        if self.from_settings:
            made.summary.append(Line(f"From luckless.yaml: {', '.join(self.from_settings)}"))
            made.data["from_settings"] = list(self.from_settings)
        return made

    def _against_the_settings(self, settings: dict[str, Any]) -> str:
        """Flags for defaults that the group's settings would otherwise change in the printed command."""
        edition, rules = self.rules
        flags = ["--luck none"] if settings.get("luck", "none") != "none" else []
        if edition.built_in and edition.name == DEFAULT_EDITION and settings.get("edition", edition) is not edition:
            flags.append(f"--edition {DEFAULT_EDITION}")
        for rule in rules_for("battle"):
            own = getattr(rules, rule)
            if own == getattr(HouseRules(), rule) and settings.get("house_rules", {}).get(rule, own) != own:
                flags.append(rule_flag(rules, rule))
        return "".join(f" {flag}" for flag in flags)
