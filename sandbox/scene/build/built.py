"""The slow parts of a scene, kept with the entries that they came from so that an edited scene can reuse them."""

from pathlib import Path
from typing import Any, NamedTuple

from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.scene.build.dimension_rows import placed_in, rows_in
from sandbox.scene.build.includes import Included, include_all
from sandbox.scene.build.layout import ELSEWHERE, Layout, share_sections


class _Laid(NamedTuple):
    """One dimension's blocks."""

    entries: list[Any]  # With `ELSEWHERE` for those of other dimensions.
    layout: Layout
    earlier: "_Laid | None" = None  # What it was built on, which has only the first of its entries.


class Built(NamedTuple):
    include_entries: list[dict[str, Any]]  # Each names its dimension, if the scene names any.
    included: Included
    laid: dict[str, _Laid]
    home: str = OVERWORLD
    is_endless: bool = False  # Its scene is known to name no dimension.

    def unnamed_blocks(self, entries: list[Any]) -> int:
        """How many of an edited scene's `blocks` are known to name no dimension."""
        known = self.laid[self.home].entries if self.is_endless else []
        return len(known) if entries[: len(known)] == known else 0

    @property
    def layout(self) -> Layout:
        """Of the scene's own dimension."""
        return self.laid[self.home].layout

    @property
    def included_layout(self) -> Layout:
        return self.included.layout_in(self.home)

    @property
    def layouts(self) -> dict[str, Layout]:
        return {dimension: laid.layout for dimension, laid in self.laid.items()}


def build_blocks(parsed: dict[str, Any], named: list[str], folder: Path, reuse: Built | None) -> Built:
    home, includes, entries = parsed.get("dimension", OVERWORLD), parsed.get("include", []), parsed.get("blocks", [])
    if named:
        includes = [{"dimension": home} | entry for entry in includes]
    fits = reuse is not None and reuse.include_entries == includes
    included = reuse.included if reuse and fits else include_all(includes, folder)
    laid = {}
    for dimension in named or [home]:
        own = entries if len(named) <= 1 else _entries_in(dimension, home, entries)
        old = reuse.laid.get(dimension) if reuse else None
        laid[dimension] = _lay(own, old if old and fits else _Laid([], included.layout_in(dimension)), old)
    return Built(includes, included, laid, home, not named)


def _entries_in(dimension: str, home: str, entries: list[Any]) -> list[Any]:
    """Without the key, so that they are the same from whichever dimension the scene is written."""
    own = rows_in(dimension, home, entries, entries)
    rows = [ELSEWHERE] * (max(own, default=-1) + 1)
    for index, row in own.items():
        rows[index] = placed_in(row, home, home) if isinstance(row, dict) and "dimension" in row else row
    return rows


def _lay(entries: list[Any], base: _Laid, old: _Laid | None) -> _Laid:
    if entries == base.entries:
        return base
    while base.earlier and entries[: len(base.entries)] != base.entries:
        base = base.earlier
    layout = base.layout.copy()
    layout.add_blocks(entries, ("blocks",), len(base.entries))
    if old and base is not old:
        share_sections(layout.store, old.layout.store)
    return _Laid(entries, layout, base)
