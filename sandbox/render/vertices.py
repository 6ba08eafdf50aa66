"""Lit quads in the form that the GPU takes, and the buffers that draw them."""

from typing import Final

import moderngl
import numpy as np
from numpy.typing import NDArray

from sandbox.render.context import load_program, release_all, set_uniforms
from sandbox.render.mesh import ALPHA, COLOR, COVERAGE, GLOW, POSITION, TEXTURE, Floats, normals_of
from sandbox.render.tiles.pixels import TRANSLUCENT

Vertices = NDArray[np.void]  # Of the shape (quads, 4).
VERTEX: Final = np.dtype([("position", "f4", 3), ("texture", "f4", 3), ("color", "u1", 4)])
NO_VERTICES: Final[Vertices] = np.zeros((0, 4), VERTEX)

_WHOLE_QUAD: Final = np.dtype((np.void, VERTEX.itemsize * 4))
_LIGHT_ON_POSITIVE: Final = np.array([0.74, 1.0, 0.88])
_LIGHT_ON_NEGATIVE: Final = np.array([0.79, 0.58, 0.69])


def lit_vertices(quads: Floats) -> Vertices:
    """Positions are kept as they are."""
    normals = normals_of(quads)
    weights = normals * normals
    light = (weights * np.where(normals > 0.0, _LIGHT_ON_POSITIVE, _LIGHT_ON_NEGATIVE)).sum(axis=1)
    light = np.maximum(light / np.maximum(weights.sum(axis=1), 1e-30), quads[:, 0, GLOW])
    colors = quads[:, :, COLOR] * 255.0
    colors[:, :, :3] *= light[:, None, None]
    vertices = np.empty((len(quads), 4), VERTEX)
    vertices["position"] = quads[:, :, POSITION]
    vertices["texture"] = quads[:, :, TEXTURE]
    vertices["color"] = np.minimum(colors + 0.5, 255.0)
    return vertices


def are_translucent(quads: Floats) -> NDArray[np.bool_]:
    translucent: NDArray[np.bool_] = (quads[:, 0, COVERAGE] >= TRANSLUCENT) | (quads[:, 0, ALPHA] < 1.0)
    return translucent


def chosen(vertices: Vertices, indices: NDArray[np.intp]) -> Vertices:
    """`vertices[indices]`, but numpy copies plain bytes many times faster than records."""
    return vertices.view(_WHOLE_QUAD).take(indices, axis=0).view(VERTEX)


def joined_vertices(parts: list[Vertices]) -> Vertices:
    return np.concatenate([part.view(_WHOLE_QUAD) for part in (NO_VERTICES, *parts)]).view(VERTEX)


def _triangles(quads: NDArray[np.intp]) -> NDArray[np.uint32]:
    return (quads[:, None] * 4 + (0, 1, 2, 0, 2, 3)).astype(np.uint32)


class QuadBuffers:
    """Makes vertex arrays that share their uniforms and one growing buffer of indices."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        # A software renderer samples both textures for every pixel, which adds a fifth to a frame that needs only one.
        self._programs = [load_program(ctx, "solid", WITH_ATLAS=with_atlas) for with_atlas in (0, 1)]
        self._indices = ctx.buffer(reserve=24)
        self._capacity = 0

    def upload(self, vertices: Vertices) -> "QuadArray":
        if len(vertices) > self._capacity:
            self._capacity = 2 * len(vertices)
            indices = _triangles(np.arange(self._capacity))
            self._indices.orphan(indices.nbytes)
            self._indices.write(indices)
        program = self._programs[bool((vertices["texture"][:, 0, 2] < 0.0).any())]
        return QuadArray(self._ctx.buffer(vertices.view(np.uint8)), program, self._indices)

    def set_uniforms(self, **values: object) -> None:
        for program in self._programs:
            set_uniforms(program, **values)

    def draw_once(self, vertices: Vertices) -> None:
        if len(vertices):
            array = self.upload(vertices)
            array.draw(0, len(vertices))
            array.release()

    def release(self) -> None:
        release_all(self._indices, *self._programs)


class QuadArray:
    def __init__(self, buffer: moderngl.Buffer, program: moderngl.Program, indices: moderngl.Buffer) -> None:
        self._buffer = buffer
        self._program = program
        self._array = self._indexed_by(indices)

    def _indexed_by(self, indices: moderngl.Buffer) -> moderngl.VertexArray:
        layout = [(self._buffer, "3f 3f 4f1", "position", "tile_position", "color")]
        return self._buffer.ctx.vertex_array(self._program, layout, indices)

    def draw_only(self, quads: NDArray[np.intp]) -> None:
        indices = self._buffer.ctx.buffer(_triangles(quads))
        array = self._indexed_by(indices)
        array.render(moderngl.TRIANGLES)
        array.release()
        indices.release()

    def draw(self, first: int, end: int) -> None:
        self._array.render(moderngl.TRIANGLES, (end - first) * 6, first * 6)

    def release(self) -> None:
        self._array.release()
        self._buffer.release()
