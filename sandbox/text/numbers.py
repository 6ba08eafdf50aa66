"""Numbers as they appear in sentences, and as people type them."""

import unicodedata
from collections.abc import Sequence


def number(value: float, digits: int = 6) -> str:
    """For reading: at most `digits` decimals, but a value that is not zero never shows as zero."""
    text = f"{value:.{digits}f}".rstrip("0").rstrip(".") if digits else f"{value:.0f}"
    if value and abs(value) < 10.0 ** (2 - max(digits, 3)):
        text = f"{value:.3g}".replace("e-0", "e-")
    return "0" if text == "-0" else text.replace("-", "−")


def exact(value: float) -> str:
    """The shortest text that reads back as the same double."""
    return repr(value)


def point(values: Sequence[float], digits: int = 6) -> str:
    """A vector or a cell."""
    return f"({', '.join(number(value, digits) for value in values)})"


def plainly_typed(text: str) -> str:
    """A Chinese keyboard types wide punctuation, and our own messages have a true minus sign."""
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def number_or_text(text: str) -> int | float | str:
    """For a `Value` to read, or to refuse in its own words."""
    plain = plainly_typed(text).strip()
    try:
        return int(plain) if plain.lstrip("+-").isdigit() else float(plain)
    except ValueError:
        return plain
