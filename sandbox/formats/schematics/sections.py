"""From a build's regions to the sections of a `BlockStore`, a batch of cells at a time."""

from array import array
from collections.abc import Iterator

import numpy as np

from sandbox.files.errors import SceneError
from sandbox.files.limits import MAX_BLOCKS
from sandbox.formats.schematics.build import Indices, Region, moved, volume, wrong_block_count
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.level_parts.block_store import SECTION_CELLS, BlockStore
from sandbox.text import tr

MAX_SECTIONS = 40_000  # 8 KB each, however few blocks they hold.

Crop = tuple[Cell, Cell] | None


def store_of(regions: list[Region], origin: Cell, crop: Crop) -> BlockStore:
    """Where regions overlap, air never hides a block."""
    if sum(volume(region.size) for region in regions) > MAX_BLOCKS:
        _check_count(regions, origin, crop)
    sections: dict[Cell, array[int]] = {}
    for region in regions:
        for numbers, ids in _blocks(region, origin, crop):
            _paint(sections, _coordinates(region, origin, numbers), ids)
    store = BlockStore()
    for key, section in sections.items():
        store.put_section(key, section)
    return store


def _check_count(regions: list[Region], origin: Cell, crop: Crop) -> None:
    count = 0
    for region in regions:
        for _, ids in _blocks(region, origin, crop):
            count += len(ids)
            if count > MAX_BLOCKS:
                raise SceneError(tr("The build is over the limit of 20 million blocks."), fix=tr("Crop it."))


def _blocks(region: Region, origin: Cell, crop: Crop) -> Iterator[tuple[Indices, Indices]]:
    """The numbers and state ids of the cells that are in the crop and not air."""
    id_of = np.array([state.id for state in region.palette], np.uint16)
    for cells, indices in region.batches():
        if len(indices) and indices.max() >= len(id_of):
            raise wrong_block_count("")
        ids = id_of[indices]
        solid = np.flatnonzero(ids)
        numbers, ids = solid + cells if isinstance(cells, int) else cells[solid], ids[solid]
        if crop and len(ids):
            axes = zip(_coordinates(region, origin, numbers), *crop, strict=True)
            inside = np.logical_and.reduce([(low <= values) & (values <= high) for values, low, high in axes])
            numbers, ids = numbers[inside], ids[inside]
        if len(ids):
            yield numbers, ids


def _coordinates(region: Region, origin: Cell, numbers: Indices) -> tuple[Indices, Indices, Indices]:
    low = moved(region.low, origin)
    rows, x = np.divmod(numbers, region.size[0])
    y, z = np.divmod(rows, region.size[2])
    return x + low[0], y + low[1], z + low[2]


def _paint(sections: dict[Cell, "array[int]"], cells: tuple[Indices, Indices, Indices], ids: Indices) -> None:
    x, y, z = cells
    keys = np.stack([x >> 4, y >> 4, z >> 4])
    order = np.lexsort(keys)
    keys, ids, within = keys[:, order], ids[order], ((y & 15) << 8 | (z & 15) << 4 | x & 15)[order]
    starts = [0, *(np.flatnonzero(np.diff(keys).any(axis=0)) + 1).tolist()]
    for start, end, (sx, sy, sz) in zip(starts, [*starts[1:], len(ids)], keys[:, starts].T.tolist(), strict=True):
        if (sx, sy, sz) not in sections:
            if len(sections) == MAX_SECTIONS:
                problem = tr("The blocks are spread over more than the limit of 40,000 sections of 16×16×16.")
                raise SceneError(problem, fix=tr("Crop it."))
            sections[sx, sy, sz] = array("H", bytes(2 * SECTION_CELLS))
        np.frombuffer(sections[sx, sy, sz], np.uint16)[within[start:end]] = ids[start:end]


def cells_where(store: BlockStore, state_ids: list[int]) -> list[Cell]:
    """The cells that hold any of these states, sorted."""
    wanted = np.zeros(1 << 16, bool)
    wanted[state_ids] = True
    cells: list[Cell] = []
    for (x, y, z), section in store.sections.items() if state_ids else ():
        found = np.flatnonzero(wanted.take(np.frombuffer(section, np.uint16))).tolist()
        cells += [(x * 16 + (index & 15), y * 16 + (index >> 8), z * 16 + (index >> 4 & 15)) for index in found]
    return sorted(cells)


def id_counts(store: BlockStore) -> dict[int, int]:
    """How many there are of each state other than air, by id."""
    totals = np.zeros(1 << 16, np.int64)
    for section in store.sections.values():
        counts = np.bincount(np.frombuffer(section, np.uint16))
        totals[: len(counts)] += counts
    return {state_id: int(totals[state_id]) for state_id in np.flatnonzero(totals).tolist() if state_id}


def bounds_of(store: BlockStore) -> tuple[Cell, Cell] | None:
    """The inclusive box round every block, if there is any."""
    corners = []
    for key, section in store.sections.items():
        y, z, x = np.nonzero(np.frombuffer(section, np.uint16).reshape(16, 16, 16))
        if len(x):
            corners += [np.array(key) * 16 + [end(x), end(y), end(z)] for end in (np.min, np.max)]
    if not corners:
        return None
    return tuple(np.min(corners, axis=0).tolist()), tuple(np.max(corners, axis=0).tolist())
