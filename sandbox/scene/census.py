"""Finding a few kinds of block in a scene. An edit leaves most sections as they were, so each is read once."""

import weakref
from array import array
from collections.abc import Set

from sandbox.physics.blocks.store import BlockStore

_ids_by_section: dict[int, frozenset[int]] = {}


def _ids_in(section: "array[int]") -> frozenset[int]:
    if id(section) not in _ids_by_section:
        _ids_by_section[id(section)] = frozenset(section)
        weakref.finalize(section, _ids_by_section.pop, id(section), None)
    return _ids_by_section[id(section)]


def part_holding(blocks: BlockStore, state_ids: Set[int]) -> BlockStore:
    """Only the sections that hold any of these states. Nothing may write to `blocks` afterwards, as in a `Setup`."""
    part = BlockStore()
    if state_ids:
        part.sections = {key: ids for key, ids in blocks.sections.items() if not state_ids.isdisjoint(_ids_in(ids))}
    return part
