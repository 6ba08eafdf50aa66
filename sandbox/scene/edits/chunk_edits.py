"""Painting chunk levels into `chunks`."""

from sandbox.physics.state.level_parts.chunks import Chunk
from sandbox.scene.edits.cell_box import Region
from sandbox.scene.edits.rows import Data, Entry, with_rows
from sandbox.scene.model import Scene


def paint_chunks(scene: Scene, first: Chunk, second: Chunk, level: str) -> Data:
    """A rectangle, by two opposite corners. Rows that it hides are dropped, and so is a row that changes nothing."""
    painted = _region(first, second)
    rows = [row for row in scene.data.get("chunks", []) if not (scene.holds(row) and painted.covers(_area_of(row)))]
    beneath = [row for row in rows if scene.holds(row) and _area_of(row).meets(painted)]
    is_there = (
        beneath[-1]["level"] == level and _area_of(beneath[-1]).covers(painted) if beneath else level == "ticking"
    )
    low, high = painted
    entry = {"from": [low[0], low[2]], "to": [high[0], high[2]], "level": level}
    return with_rows(scene.data, "chunks", rows if is_there else [*rows, entry])


def _area_of(row: Entry) -> Region:
    return _region(row["from"], row["to" if "to" in row else "from"])


def _region(first: Chunk, second: Chunk) -> Region:
    return Region.between((first[0], 0, first[1]), (second[0], 0, second[1]))
