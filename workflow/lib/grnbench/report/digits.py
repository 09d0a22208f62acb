"""Numbers as text. None loses its significant digits to a fixed count of decimals."""

import math
import re

from grnbench.evaluation.statistics import DECIMALS

SMALLEST_P = 1e-12  # Nemenyi's p is one minus an integral, so below this it is rounding error
MOST_DECIMALS = 6


def number(value: float, spec: str | None = None) -> str:
    """Three significant digits, or the format `spec` with more decimals if it would show under two.

    >>> number(0.00061), number(0.4), number(1234.5), number(0.00043, "+.3f"), number(4e-4, ".1%")
    ('0.000610', '0.400', '1,234', '+0.00043', '0.040%')
    """
    spec = spec or usual_format(value)
    if not (fixed := re.fullmatch(r"(.*)\.(\d+)([f%])", spec)):
        return format(value, spec)
    flags, decimals, kind = fixed.groups()
    if not (size := abs(round(value, DECIMALS)) * (100 if kind == "%" else 1)):
        return format(0, spec)
    needed = 1 - math.floor(math.log10(size)) if size < 1 else 0
    if needed > MOST_DECIMALS and kind == "f":
        return format(value, f"{flags}.2e")
    return format(value, f"{flags}.{max(int(decimals), needed)}{kind}")


def usual_format(value: float) -> str:
    size = abs(round(value, DECIMALS))
    decimals = 2 - math.floor(math.log10(size)) if 0 < size < math.inf else 3
    return f",.{max(decimals, 0)}f"


def p_text(p: float) -> str:
    """
    >>> p_text(0.0496), p_text(0.0)
    ('0.0496', '< 1e-12')
    """
    return f"< {SMALLEST_P:g}" if p < SMALLEST_P else f"{p:#.3g}"


def p_statement(p: float) -> str:
    return f"p {'' if p < SMALLEST_P else '= '}{p_text(p)}"
