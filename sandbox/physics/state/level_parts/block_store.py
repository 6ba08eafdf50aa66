"""The blocks of a world: 16³ sections of state ids, shared between copies until written."""

from array import array
from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

from sandbox.physics.core.block_state import AIR, STATES, BlockState
from sandbox.physics.core.geometry import Box, Cell
from sandbox.physics.state.part import Facts, Outlook, Part

SECTION_CELLS: Final = 4096
NOWHERE: Box = (1.0, 1.0, 1.0, 0.0, 0.0, 0.0)
Found = list[tuple[int, int, int, BlockState]]
_SMALL_BOX_CELLS: Final = 256
_MOST_REMEMBERED: Final = 20_000
# Searches of stores that are final. One table for them all bounds the memory.
_remembered: Final[dict[tuple[object, int, int, int, int, int, int], Found]] = {}
_uniform_sections: Final[dict[int, "array[int]"]] = {}


def uniform_section(state: BlockState) -> "array[int]":
    """One array serves every section that holds only this state."""
    if state.id not in _uniform_sections:
        _uniform_sections[state.id] = array("H", [state.id]) * SECTION_CELLS
    return _uniform_sections[state.id]


def _cell_in(section: Cell, index: int) -> Cell:
    return (
        section[0] * 16 + (index & 15),
        section[1] * 16 + (index >> 8),
        section[2] * 16 + (index >> 4 & 15),
    )


class BlockStore(Part):
    """`sections` maps (x >> 4, y >> 4, z >> 4) to ids ordered x fastest, then z, then y. Absent means air.

    After `copy`, neither store writes to an array that the other can see. So a reader that keeps a copy
    can tell a changed section by the identity of its array.
    """

    def __init__(self) -> None:
        self.sections: dict[Cell, array[int]] = {}
        self.features = 0  # The `features` of every state ever stored.
        self.revision = 0  # Rises with every write.
        self.vicinity = NOWHERE  # Where the last search for colliders has shown what there is, and what it found.
        self.vicinity_blocks: list[Any] = []
        self.final_as: object = None  # Set to a new object, it promises that nothing will write here again.
        self.reads: list[Cell] | None = None  # If set, it receives the corners of all that is read.
        self._owned: set[Cell] = set()

    def copy(self) -> "BlockStore":
        twin = BlockStore()
        twin.sections = self.sections.copy()
        twin.features = self.features
        twin.revision = self.revision
        self._owned.clear()
        return twin

    def size(self) -> int:
        """It allows for a few changed sections."""
        return 60 * len(self.sections) + 8_300 * min(len(self.sections), 4)

    def facts(self, outlook: Outlook, like: Part) -> Facts:
        assert isinstance(like, BlockStore)
        return {(cell, "block"): self.at(cell) for cell in self.differences(like)}

    def digest(self, outlook: Outlook, start: Part) -> bytes:
        """Whole sections, which is much quicker than finding their changed cells."""
        assert isinstance(start, BlockStore)
        original = start.sections
        written = sorted([key for key, ids in self.sections.items() if ids is not original.get(key)])
        changed = [key for key in written if self.sections[key] != original.get(key)]
        return b"".join([repr((self.features, changed)).encode(), *[self.sections[key].tobytes() for key in changed]])

    def get(self, x: int, y: int, z: int) -> BlockState:
        if self.reads is not None:
            self.reads.append((x, y, z))
        section = self.sections.get((x >> 4, y >> 4, z >> 4))
        if section is None:
            return AIR
        return STATES[section[(y & 15) << 8 | (z & 15) << 4 | x & 15]]

    def at(self, cell: Cell) -> BlockState:
        if self.reads is not None:
            self.reads.append(cell)
        x, y, z = cell
        section = self.sections.get((x >> 4, y >> 4, z >> 4))
        if section is None:
            return AIR
        return STATES[section[(y & 15) << 8 | (z & 15) << 4 | x & 15]]

    def put(self, cell: Cell, state: BlockState) -> None:
        x, y, z = cell
        self._writable((x >> 4, y >> 4, z >> 4))[(y & 15) << 8 | (z & 15) << 4 | x & 15] = state.id
        self.features |= state.features
        self.revision += 1
        self.vicinity = NOWHERE

    def put_section(self, key: Cell, ids: "array[int]") -> None:
        """Take a whole section at once. The caller must not write to `ids` afterwards."""
        self.sections[key] = ids
        self._owned.discard(key)
        self.revision += 1
        self.vicinity = NOWHERE
        for state_id in set(ids):
            self.features |= STATES[state_id].features

    def fill(self, low: Cell, high: Cell, state: BlockState) -> None:
        """Fill an inclusive box. Filling with air costs nothing where there are no blocks."""
        self.features |= state.features
        self.revision += 1
        self.vicinity = NOWHERE
        keys = self.sections_in(low, high) if state.is_air else _section_keys(low, high)
        # Sections that were one array and get the same part stay one array, or a wide floor would take gigabytes.
        # Each value keeps the old array too, so that its id is not used again.
        filled: dict[tuple[int, Cell, Cell], tuple[array[int], array[int]]] = {}
        empty = uniform_section(AIR)
        for key in keys:
            x, y, z = key[0] << 4, key[1] << 4, key[2] << 4
            first = (max(low[0] - x, 0), max(low[1] - y, 0), max(low[2] - z, 0))
            last = (min(high[0] - x, 15), min(high[1] - y, 15), min(high[2] - z, 15))
            if first == (0, 0, 0) and last == (15, 15, 15):
                self.sections[key] = uniform_section(state)
                self._owned.discard(key)
            elif key in self._owned or len(keys) <= 8:
                _fill_part(self._writable(key), first, last, state)
            else:
                old = self.sections.get(key, empty)
                if (id(old), first, last) not in filled:
                    filled[id(old), first, last] = (old, _fill_part(old[:], first, last, state))
                self.sections[key] = filled[id(old), first, last][1]

    def sections_in(self, low: Cell, high: Cell) -> list[Cell]:
        """The keys of the stored sections that an inclusive box of cells reaches."""
        x0, y0, z0, x1, y1, z1 = (
            low[0] >> 4,
            low[1] >> 4,
            low[2] >> 4,
            high[0] >> 4,
            high[1] >> 4,
            high[2] >> 4,
        )
        if (x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1) <= len(self.sections):
            return [key for key in _section_keys(low, high) if key in self.sections]
        return [key for key in self.sections if x0 <= key[0] <= x1 and y0 <= key[1] <= y1 and z0 <= key[2] <= z1]

    def find(self, low: Cell, high: Cell) -> Found:
        """The blocks other than air in an inclusive box, as (x, y, z, state): x fastest, then y, then z."""
        return self.within(low[0], low[1], low[2], high[0], high[1], high[2])

    def within(self, x0: int, y0: int, z0: int, x1: int, y1: int, z1: int) -> Found:
        """As `find`. Do not change the list."""
        if self.reads is not None:
            self.reads += ((x0, y0, z0), (x1, y1, z1))
        found: Found = []
        if (x1 - x0 + 1) * (y1 - y0 + 1) * (z1 - z0 + 1) <= _SMALL_BOX_CELLS:
            if self.final_as is not None:
                key = (self.final_as, x0, y0, z0, x1, y1, z1)
                known = _remembered.get(key)
                if known is not None:
                    return known
                if len(_remembered) >= _MOST_REMEMBERED:
                    _remembered.clear()
                self._collect(x0, y0, z0, x1, y1, z1, found)
                _remembered[key] = found
            else:
                self._collect(x0, y0, z0, x1, y1, z1, found)
            return found
        low, high = (x0, y0, z0), (x1, y1, z1)
        for sx, sy, sz in self.sections_in(low, high):
            x, y, z = sx << 4, sy << 4, sz << 4
            self._collect(max(x0, x), max(y0, y), max(z0, z), min(x1, x + 15), min(y1, y + 15), min(z1, z + 15), found)
        found.sort(key=_scan_order)
        return found

    def features_within(self, x0: int, y0: int, z0: int, x1: int, y1: int, z1: int) -> int:
        features = 0
        for block in self.within(x0, y0, z0, x1, y1, z1):
            features |= block[3].features
        return features

    def _collect(self, x0: int, y0: int, z0: int, x1: int, y1: int, z1: int, found: Found) -> None:
        # The hottest loop of all. At one to three rounds each, `while` is much cheaper than `range`.
        sections = self.sections
        z = z0
        while z <= z1:
            y = y0
            while y <= y1:
                x, row = x0, (y & 15) << 8 | (z & 15) << 4
                section = sections.get((x >> 4, y >> 4, z >> 4))
                while x <= x1:
                    if section is not None and (state_id := section[row | x & 15]):
                        found.append((x, y, z, STATES[state_id]))
                    x += 1
                    if not x & 15:
                        section = sections.get((x >> 4, y >> 4, z >> 4))
                y += 1
            z += 1

    def blocks(self) -> Iterator[tuple[Cell, BlockState]]:
        """Every block other than air, in no particular order."""
        for key, section in self.sections.items():
            for index, state_id in enumerate(section):
                if state_id:
                    yield _cell_in(key, index), STATES[state_id]

    def cells_holding(self, key: Cell, state_id: int) -> list[Cell]:
        """In one section. Searching its bytes is many times quicker than reading its numbers."""
        section = self.sections[key]
        if array("H", [state_id]).tobytes() not in section.tobytes():
            return []
        return [_cell_in(key, index) for index in range(SECTION_CELLS) if section[index] == state_id]

    def state_counts(self) -> dict[BlockState, int]:
        """How many there are of each state other than air."""
        counts: dict[BlockState, int] = {}
        repeats = Counter(map(id, self.sections.values()))
        for identity, section in {id(section): section for section in self.sections.values()}.items():
            for state_id in sorted(set(section) - {AIR.id}):
                counts[STATES[state_id]] = counts.get(STATES[state_id], 0) + section.count(state_id) * repeats[identity]
        return counts

    def differences(self, other: "BlockStore") -> list[Cell]:
        """The cells in which the two stores differ, sorted."""
        empty = uniform_section(AIR)
        cells: list[Cell] = []
        for key in self.sections.keys() | other.sections.keys():
            mine, theirs = self.sections.get(key, empty), other.sections.get(key, empty)
            if mine is theirs or mine == theirs:
                continue
            for layer in range(0, SECTION_CELLS, 256):
                if mine[layer : layer + 256] != theirs[layer : layer + 256]:
                    cells.extend(_cell_in(key, i) for i in range(layer, layer + 256) if mine[i] != theirs[i])
        return sorted(cells)

    def _writable(self, key: Cell) -> "array[int]":
        if key not in self._owned:
            self.sections[key] = self.sections.get(key, uniform_section(AIR))[:]
            self._owned.add(key)
        return self.sections[key]


def _fill_part(section: "array[int]", first: Cell, last: Cell, state: BlockState) -> "array[int]":
    row = array("H", [state.id]) * (last[0] - first[0] + 1)
    for y in range(first[1], last[1] + 1):
        for z in range(first[2], last[2] + 1):
            start = y << 8 | z << 4 | first[0]
            section[start : start + len(row)] = row
    return section


def _section_keys(low: Cell, high: Cell) -> list[Cell]:
    return [
        (x, y, z)
        for x in range(low[0] >> 4, (high[0] >> 4) + 1)
        for y in range(low[1] >> 4, (high[1] >> 4) + 1)
        for z in range(low[2] >> 4, (high[2] >> 4) + 1)
    ]


def _scan_order(block: tuple[int, int, int, BlockState]) -> Cell:
    return (block[2], block[1], block[0])
