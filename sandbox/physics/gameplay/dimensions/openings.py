"""The shape of a Nether portal: the opening of its frame, and the rectangle that its blocks form."""

from typing import Final, NamedTuple

from sandbox.physics.core.geometry import DOWN, EAST, SOUTH, UP, Box, Cell, Direction
from sandbox.physics.state.level_parts.block_store import BlockStore

PORTAL: Final = "nether_portal"
LARGEST: Final = 21
_FILLINGS: Final = frozenset(["air", "fire", "soul_fire", PORTAL])


class Rectangle(NamedTuple):
    corner: Cell  # The minimum one.
    axis: str  # x or z: the way in which it is wide.
    width: int
    height: int


def sideways(axis: str) -> Direction:
    return EAST if axis == "x" else SOUTH


def cells_of(rectangle: Rectangle) -> list[Cell]:
    side, corner = sideways(rectangle.axis), rectangle.corner
    return [UP.step(side.step(corner, a), y) for y in range(rectangle.height) for a in range(rectangle.width)]


def box_of(rectangle: Rectangle) -> Box:
    x, y, z = rectangle.corner
    wide, deep = (rectangle.width, 1) if rectangle.axis == "x" else (1, rectangle.width)
    return (float(x), float(y), float(z), float(x + wide), float(y + rectangle.height), float(z + deep))


def _run_length(blocks: BlockStore, cell: Cell, direction: Direction, names: frozenset[str]) -> int:
    """How many cells after this one hold one of those blocks."""
    count = 0
    while count < LARGEST and blocks.at(direction.step(cell, count + 1)).name in names:
        count += 1
    return count


def opening_around(blocks: BlockStore, cell: Cell, axis: str) -> Rectangle | None:
    """`NetherPortal` / `PortalShape`: the inside of a whole obsidian frame, if it holds only air, fire and portal."""
    side = sideways(axis)
    bottom = DOWN.step(cell, _run_length(blocks, cell, DOWN, _FILLINGS))
    corner = side.step(bottom, -_run_length(blocks, bottom, side.opposite, _FILLINGS))
    width, height = (1 + _run_length(blocks, corner, side, _FILLINGS), 1 + _run_length(blocks, corner, UP, _FILLINGS))
    if not (2 <= width <= LARGEST and 3 <= height <= LARGEST):
        return None
    frame = [UP.step(side.step(corner, a), y) for a in range(width) for y in (-1, height)]
    frame += [UP.step(side.step(corner, a), y) for a in (-1, width) for y in range(height)]
    opening = Rectangle(corner, axis, width, height)
    is_framed = all(blocks.at(part).name == "obsidian" for part in frame)
    return opening if is_framed and all(blocks.at(part).name in _FILLINGS for part in cells_of(opening)) else None


def largest_rectangle(blocks: BlockStore, cell: Cell) -> Rectangle:
    """`BlockLocating` / `BlockUtil.getLargestRectangleAround`. Cut-down portals need not be rectangles themselves."""
    state = blocks.at(cell)
    axis = state.properties["axis"]
    side = sideways(axis)

    def reach(start: Cell, direction: Direction, most: int) -> int:
        count = 0
        while count < most and blocks.at(direction.step(start, count + 1)) is state:
            count += 1
        return count

    # Each column's reach down and up from the cell's row. None reaches further than the one nearer to the cell.
    columns = {0: (reach(cell, DOWN, LARGEST), reach(cell, UP, LARGEST))}
    first, last = -reach(cell, side.opposite, LARGEST), reach(cell, side, LARGEST)
    for offset in [*range(-1, first - 1, -1), *range(1, last + 1)]:
        down, up = columns[offset + (1 if offset < 0 else -1)]
        columns[offset] = (reach(side.step(cell, offset), DOWN, down), reach(side.step(cell, offset), UP, up))
    best = Rectangle(cell, axis, 0, 0)
    for top in range(-columns[0][0], columns[0][1] + 1):
        for low in range(first, 1):
            for high in range(last + 1):
                down = min(columns[low][0], columns[high][0])
                fits = top <= min(columns[low][1], columns[high][1])
                if fits and (high - low + 1) * (top + down + 1) > best.width * best.height:
                    best = Rectangle(DOWN.step(side.step(cell, low), down), axis, high - low + 1, top + down + 1)
    return best
