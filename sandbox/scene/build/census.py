"""Finding a few kinds of block in a scene. An edit leaves most sections as they were, so each is read once."""

import weakref
from array import array
from collections import Counter
from collections.abc import Set

from sandbox.physics.core.block_state import STATES, BlockState
from sandbox.physics.state.level_parts.block_store import BlockStore

_counts_by_section: dict[int, Counter[int]] = {}


def _counts_in(section: "array[int]") -> Counter[int]:
    if id(section) not in _counts_by_section:
        _counts_by_section[id(section)] = Counter(section)
        weakref.finalize(section, _counts_by_section.pop, id(section), None)
    return _counts_by_section[id(section)]


def count_states(blocks: BlockStore, state_ids: Set[int]) -> Counter[BlockState]:
    totals: Counter[BlockState] = Counter()
    for counts in map(_counts_in, part_holding(blocks, state_ids).sections.values()):
        totals.update({STATES[state_id]: counts[state_id] for state_id in sorted(state_ids & counts.keys())})
    return totals


def part_holding(blocks: BlockStore, state_ids: Set[int]) -> BlockStore:
    """Only the sections that hold any of these states. Nothing may write to `blocks` afterwards, as in a `Setup`."""
    part = BlockStore()
    if state_ids:
        part.sections = {key: ids for key, ids in blocks.sections.items() if not state_ids.isdisjoint(_counts_in(ids))}
    return part
