"""A run's numbers, tick by tick, as text for a spreadsheet."""

import csv
import io
import math
from collections.abc import Iterator, Mapping, Sequence

from sandbox.analysis.history import Track
from sandbox.scene.files import csv_text
from sandbox.text import exact


def column_names(tracks: Mapping[str, Track]) -> list[str]:
    return list(dict.fromkeys(name for track in tracks.values() for name in track.names))


def table_text(tracks: Mapping[str, Track], names: Sequence[str], ticks: range, delimiter: str = ",") -> Iterator[str]:
    """The header, then the lines of each tick, at full precision. A value that an entity lacks is empty."""

    def lines(rows: list[list[str]]) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
        return text.getvalue()

    def cells(numbers: Mapping[str, float]) -> list[str]:
        return ["" if math.isnan(numbers.get(name, math.nan)) else exact(numbers[name]) for name in names]

    yield lines([["tick", "entity", *names]])
    for tick in ticks:
        yield lines([[str(tick), csv_text(id_), *cells(t.row(tick))] for id_, t in tracks.items() if t.has(tick)])
