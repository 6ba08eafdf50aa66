"""Commands in other dimensions, and the chunks that a pack keeps loaded."""

from collections.abc import Iterable
from typing import Final

from sandbox.formats.game_data.remarks import Remarks
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.core.namespaces import namespaced
from sandbox.physics.state.level_parts.chunks import LAZY, TICKING, chunk_level
from sandbox.physics.state.setup import Setup
from sandbox.text import point, tr

MAX_FORCED_CHUNKS: Final = 2000
PlacedChunk = tuple[str, int, int]


def run_in(dimension: str, commands: Iterable[str]) -> list[str]:
    """The tick function runs in the Overworld."""
    return [command if dimension == OVERWORLD else _executed_in(dimension, command) for command in commands]


def _executed_in(dimension: str, command: str) -> str:
    return f"execute in {namespaced(dimension)} run {command}"


def forced_chunks(
    setup: Setup, needed: Iterable[PlacedChunk], remarks: Remarks
) -> tuple[list[PlacedChunk], list[PlacedChunk]]:
    """Those to force, and those of them to let go once all is built. A forced chunk ticks, and its ring is lazy."""
    areas = {part.dimension: part.chunks for part in setup.dimensions}

    def level(chunk: PlacedChunk) -> int:
        return chunk_level(areas[chunk[0]], {}, *chunk[1:])

    chunks = list(needed)
    if len(chunks) > MAX_FORCED_CHUNKS:
        remarks.add(tr("The run crosses too many chunks to keep loaded, so entities will stop where none is."))
        chunks = chunks[:MAX_FORCED_CHUNKS]
    kept = {chunk for chunk in chunks if level(chunk) == TICKING}
    let_go = sorted(set(chunks) - kept)
    for chunk in let_go:
        if level(chunk) == LAZY and kept.isdisjoint(_around(chunk)):
            kept.update([near for near in _around(chunk) if level(near) == TICKING][:1])
    for chunk in let_go:
        name, is_lazy = f"{point(chunk[1:])} {chunk[0]}", not kept.isdisjoint(_around(chunk))
        if level(chunk) == LAZY and not is_lazy:
            remarks.add(tr("Only a chunk beside a ticking one can be made lazy, so these will be unloaded:"), name)
        elif level(chunk) > LAZY and is_lazy:
            remarks.add(tr("These chunks lie beside a ticking one, so they will be lazy and not unloaded:"), name)
    if let_go:
        remarks.add(
            tr(
                "No command stops a chunk from ticking near a player or the world's spawn. Lower your simulation "
                "distance, and keep further than that from the chunks that must not tick."
            )
        )
    if setup.simulation_distance is not None:
        remarks.add(tr("No command can set these:"), "simulation_distance")
    return sorted(kept.union(let_go)), let_go


def forceload(verb: str, chunks: Iterable[PlacedChunk]) -> list[str]:
    return [_executed_in(dimension, f"forceload {verb} {x * 16} {z * 16}") for dimension, x, z in chunks]


def _around(chunk: PlacedChunk) -> list[PlacedChunk]:
    return [(chunk[0], chunk[1] + x, chunk[2] + z) for x in (0, -1, 1) for z in (0, -1, 1) if x or z]
