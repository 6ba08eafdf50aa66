"""Text in the columns of a terminal, where a Chinese character takes two."""

from collections.abc import Iterator, Sequence
from unicodedata import east_asian_width


def _width(text: str) -> int:
    return len(text) + (0 if text.isascii() else sum(east_asian_width(character) in "WF" for character in text))


def padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(padded, row, widths)).rstrip() for row in rows)
