"""One section's quads on the GPU."""

from itertools import compress

import numpy as np
from numpy.typing import NDArray

from sandbox.render.blocks.block_table import TRANSLUCENT_BUCKET
from sandbox.render.blocks.section_mesher import SectionQuads
from sandbox.render.vertices import QuadBuffers, Vertices, chosen


class SectionMesh:
    def __init__(self, quads: SectionQuads, buffers: QuadBuffers) -> None:
        self._starts = quads.starts
        self._count_array = np.diff(quads.starts)
        self._counts: list[int] = self._count_array.tolist()
        self._opaque = quads.starts[TRANSLUCENT_BUCKET]
        self._array = buffers.upload(quads.vertices[: self._opaque]) if self._opaque else None
        self._translucent = chosen(quads.vertices, np.arange(self._opaque, len(quads.vertices)))
        self.spheres = quads.spheres
        self.splats = quads.splats
        self.is_empty = not len(quads.vertices)

    def cost(self, buckets: list[bool]) -> int:
        """How many quads `draw` would take."""
        return sum(compress(self._counts, buckets)) + len(self._translucent)

    def draw(self, buckets: list[bool], wanted: NDArray[np.bool_] | None) -> Vertices:
        """Draws the opaque quads of these buckets, perhaps only those `wanted`. Returns the translucent ones."""
        if wanted is None:
            self._draw_buckets(buckets)
            return self._translucent
        quads = np.flatnonzero(wanted[: self._opaque] & np.array(buckets).repeat(self._count_array))
        if self._array and len(quads):
            self._array.draw_only(quads)
        return chosen(self._translucent, np.flatnonzero(wanted[self._opaque :]))

    def release(self) -> None:
        if self._array:
            self._array.release()

    def _draw_buckets(self, buckets: list[bool]) -> None:
        """Neighbours go in one call."""
        first = 0
        for bucket, wanted in enumerate([*buckets, False]):
            if not wanted:
                if self._array and self._starts[bucket] > first:
                    self._array.draw(first, self._starts[bucket])
                first = self._starts[min(bucket + 1, TRANSLUCENT_BUCKET)]
