"""Rounding to the nearest whole number. Python's own `round` sends halves to the even number."""


def half_up(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator) // (2 * denominator)


def half_down(numerator: int, denominator: int) -> int:
    return (2 * numerator + denominator - 1) // (2 * denominator)
