"""A workbook's cell as text. Its number format is honoured wherever that changes what the value means."""

import operator
import re
from datetime import date, datetime, time, timedelta

from luckless.text import plain

Moment = date | time | timedelta
_LITERAL = r'"[^"]*"|\\.'
_UNSEEN = r"[_*].|\[[^\]]*\]"  # padding, colours and conditions
_SECTION = re.compile(rf"(?:^|;)((?:{_LITERAL}|{_UNSEEN}|[^;])*)")
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?[0-9]*\.?[0-9]+)\]")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "<>": operator.ne}
_COMPARISONS |= {">": operator.gt, ">=": operator.ge}


def text_of(value: object, number_format: str) -> str:
    """Return a cell's value as it would be typed: 0.9 in the format 0% gives '90%'. No decimal is rounded away."""
    if value is None:
        return ""
    if isinstance(value, Moment):
        return _moment(value, number_format)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, number_format)
    return str(value).strip() if plain(str(value)) else ""


def _number(value: float, number_format: str) -> str:
    parts = re.findall(rf"{_LITERAL}|{_UNSEEN}|%", _section_for(value, number_format)) if "%" in number_format else []
    value *= 100 if "%" in parts else 1  # a sign that is quoted or escaped is only shown
    sign = "%" if any("%" in part and part[0] not in "_*[" for part in parts) else ""
    # A spreadsheet keeps 15 digits, so 0.57 is 57% and not 56.99999999999999%.
    return f"{int(value) if value % 1 == 0 else format(value, '.15g')}{sign}"


def _section_for(value: float, number_format: str) -> str:
    """Return the section of a format that shows this value: by its condition, or else by the value's sign."""
    sections: list[str] = _SECTION.findall(number_format)[:3]
    if not _CONDITION.search(number_format):
        place = 0 if value > 0 else 1 if value < 0 else 2
        return sections[place if place < len(sections) else 0]
    for section in sections:
        condition = _CONDITION.search(section)
        if not condition or _COMPARISONS[condition[1]](value, float(condition[2])):
            return section
    return ""


def _moment(value: Moment, number_format: str) -> str:
    if isinstance(value, datetime) and value.time() != time():
        return str(value)
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}" if "y" in number_format.lower() else f"{value.day} {value:%b}"
    span = value if isinstance(value, timedelta) else datetime.combine(date.min, value) - datetime.min
    minutes, seconds = divmod(round(span.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
