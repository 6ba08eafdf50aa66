"""Rows as CSV, for every table that is written."""

import csv
import io
from collections.abc import Iterable


def csv_rows(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """Numbers keep all their digits, None is an empty cell, and no text can run as a formula."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(map(_defused, row) for row in rows)
    return text.getvalue()


def csv_bytes(text: str) -> bytes:
    """Without a BOM, Excel would not take Chinese for UTF-8."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _defused(cell: object) -> object:
    if isinstance(cell, str) and (cell.lstrip().startswith(("=", "+", "-", "@")) or cell.startswith(("\t", "\r"))):
        return f"'{cell}"
    return cell
