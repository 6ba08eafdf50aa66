"""How far each chunk of a level is loaded: what the scene lists, raised by tickets."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.part import Facts, Outlook, Part

Chunk = tuple[int, int]

# The game's levels. The lower, the more runs. Between lazy and on disk lies 33: in memory, with nothing running.
TICKING: Final = 31
LAZY: Final = 32
ON_DISK: Final = 34
LISTED_LEVELS: Final = {"ticking": TICKING, "lazy": LAZY, "unloaded": ON_DISK}
TICKET_LEVELS: Final = {"portal": 30, "pearl": 31}
TICKET_TICKS: Final = {"portal": 300, "pearl": 40}


class ChunkArea(NamedTuple):
    """An entry of a scene's `chunks`. Both corners are inside it."""

    low: Chunk
    high: Chunk
    level: int


def level_name(level: int) -> str:
    return "ticking" if level <= TICKING else "lazy" if level == LAZY else "unloaded"


def corner_of(chunk: Chunk) -> Cell:
    """The cell that stands for a chunk in tables, writes and events."""
    return (chunk[0] << 4, 0, chunk[1] << 4)


def chunk_level(areas: Sequence[ChunkArea], acting: Mapping[Cell, int], x: int, z: int) -> int:
    """Later areas win over earlier ones. Each ring of chunks around a ticket is one level weaker."""
    level = TICKING
    for area in areas:
        if area.low[0] <= x <= area.high[0] and area.low[1] <= z <= area.high[1]:
            level = area.level
    for corner, strongest in acting.items():
        level = min(level, strongest + max(abs((corner[0] >> 4) - x), abs((corner[2] >> 4) - z)))
    return level


class Chunks(Part):
    """With no `areas` everything ticks, and no ticket is kept, since none could change anything."""

    def __init__(self) -> None:
        self.areas: tuple[ChunkArea, ...] = ()
        # By `corner_of`: the last tick in which a ticket acts, and the level that tickets give in this tick.
        self.portal_ticket: dict[Cell, int] = {}
        self.pearl_ticket: dict[Cell, int] = {}
        self.acting: dict[Cell, int] = {}
        self.updated_at = 0  # The game time of this level's latest tick.
        self.known: dict[Chunk, int] = {}  # Levels worked out since `acting` changed.

    def tables(self) -> dict[str, dict[Cell, int]]:
        """By the name that their writes have in a trace."""
        return {"portal_ticket": self.portal_ticket, "pearl_ticket": self.pearl_ticket, "ticket_level": self.acting}

    def level_of(self, x: int, z: int) -> int:
        level = self.known.get((x, z))
        if level is None:
            level = self.known[x, z] = chunk_level(self.areas, self.acting, x, z)
        return level

    def runs_blocks(self, cell: Cell) -> bool:
        """Whether scheduled ticks, block events and block entities run in a cell."""
        return not self.areas or self.level_of(cell[0] >> 4, cell[2] >> 4) <= LAZY

    def facts(self, outlook: Outlook, like: Part) -> Facts:
        facts = self.attribute_facts(besides=("portal_ticket", "pearl_ticket", "acting", "updated_at", "known"))
        for name, table in self.tables().items():
            since = 0 if table is self.acting else outlook.now
            facts.update({(corner, name): table[corner] - since for corner in sorted(table)})
        return facts
