"""Commands in other dimensions, and the chunks that a pack keeps loaded."""

from collections.abc import Iterable
from typing import Final

from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.write_blocks import namespaced
from sandbox.physics.core.dimensions import OVERWORLD
from sandbox.physics.state.chunks import TICKING, chunk_level
from sandbox.physics.state.setup import Setup
from sandbox.text import tr

MAX_FORCED_CHUNKS: Final = 2000
PlacedChunk = tuple[str, int, int]


def run_in(dimension: str, commands: Iterable[str]) -> list[str]:
    """The tick function runs in the Overworld."""
    return [command if dimension == OVERWORLD else _executed_in(dimension, command) for command in commands]


def _executed_in(dimension: str, command: str) -> str:
    return f"execute in {namespaced(dimension)} run {command}"


def forced_chunks(needed: Iterable[PlacedChunk], remarks: Remarks) -> list[PlacedChunk]:
    chunks = list(needed)
    if len(chunks) > MAX_FORCED_CHUNKS:
        remarks.add(tr("The run crosses too many chunks to keep loaded, so entities will stop where none is."))
    return sorted(chunks[:MAX_FORCED_CHUNKS])


def forceload(verb: str, chunks: Iterable[PlacedChunk]) -> list[str]:
    return [_executed_in(dimension, f"forceload {verb} {x * 16} {z * 16}") for dimension, x, z in chunks]


def let_go_commands(setup: Setup, forced: list[PlacedChunk], remarks: Remarks) -> list[str]:
    """Once all is built, for the chunks that the scene lists as not ticking. Beside a forced chunk they turn lazy."""
    areas = {part.dimension: part.chunks for part in setup.dimensions}
    if any(areas.values()):
        remarks.add(
            tr(
                "A pack can only stop forcing a chunk, which leaves it lazy beside a forced one and else unloaded. "
                "Chunks within your simulation distance tick whatever the scene says."
            )
        )
    return forceload("remove", [each for each in forced if chunk_level(areas[each[0]], {}, *each[1:]) > TICKING])
