"""Draws blocks and figures into a texture of colour and one of depth."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Final

import moderngl
import numpy as np

from sandbox.physics.geometry import Cell, cell_of
from sandbox.render.camera import Camera, Size
from sandbox.render.context import load_program, set_uniforms
from sandbox.render.mesh import Floats
from sandbox.render.terrain import Terrain
from sandbox.render.tiles import TILE_NAMES, painted_tiles
from sandbox.render.tiles.canvas import SIZE
from sandbox.render.vertices import QuadBuffers, Vertices, are_translucent, chosen, joined_vertices, lit_vertices

_COARSE: Final = 1024.0  # An offset is sent as a multiple of 1/1024, which adds to a vertex exactly, and the rest.


@contextmanager
def keeping_framebuffer(ctx: moderngl.Context) -> Iterator[None]:
    """Binds the caller's framebuffer again afterwards."""
    previous = ctx.fbo
    try:
        yield
    finally:
        if previous is not None and not isinstance(previous.mglo, moderngl.InvalidObject):
            previous.use()


class Surface:
    """A framebuffer and its textures."""

    def __init__(self, ctx: moderngl.Context, size: Size, with_depth: bool) -> None:
        self.size = size
        self.color = ctx.texture(size, 4)
        self.color.repeat_x = self.color.repeat_y = False
        self.depth = ctx.depth_texture(size) if with_depth else None
        if self.depth:
            self.depth.compare_func = ""
            self.depth.filter = (moderngl.NEAREST, moderngl.NEAREST)
        self.framebuffer = ctx.framebuffer([self.color], self.depth)

    def release(self) -> None:
        for resource in (self.framebuffer, self.color, self.depth):
            if resource:
                resource.release()


@lru_cache(maxsize=4)
def view_projection(camera: Camera, size: Size) -> tuple[float, ...]:
    return tuple((camera.view_matrix() @ camera.projection_matrix(size)).ravel().tolist())


def anchor_of(camera: Camera) -> Cell:
    """The point that loose quads are measured from."""
    return cell_of(*camera.target)


class SolidPass:
    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._buffers = QuadBuffers(ctx, load_program(ctx, "solid"))
        self.terrain = Terrain(self._buffers)
        self._tiles = ctx.texture_array((SIZE, SIZE, len(TILE_NAMES)), 4)
        self._tiles_uploaded = 0

    def draw(self, surface: Surface, camera: Camera, size: Size, loose: Floats) -> None:
        """`loose` are the quads that are not terrain, in blocks from `anchor_of(camera)`."""
        self._bind_tiles()
        surface.framebuffer.use()
        surface.framebuffer.depth_mask = True
        surface.framebuffer.clear()
        self._ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._ctx.depth_func = "<="
        set_uniforms(self._buffers.program, view_projection=view_projection(camera, size), least_alpha=0.4, opaque=1.0)
        anchor, target = np.array(anchor_of(camera), float), np.array(camera.target)
        translucent: list[Vertices] = []
        shifts = []
        for corner, mesh, buckets in self.terrain.visible(camera, size):
            self._place(corner - target)
            mesh.draw(buckets)
            if len(mesh.translucent):
                translucent.append(mesh.translucent)
                shifts.append(corner - anchor)
        self._place(anchor - target)
        vertices, see_through = lit_vertices(loose), are_translucent(loose)
        self._buffers.draw_once(chosen(vertices, np.flatnonzero(~see_through)))

        translucent.append(chosen(vertices, np.flatnonzero(see_through)))
        shifts.append(np.zeros(3))
        self._ctx.enable(moderngl.BLEND)
        self._ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        surface.framebuffer.depth_mask = False
        set_uniforms(self._buffers.program, least_alpha=0.004, opaque=0.0)
        self._buffers.draw_once(_far_to_near(translucent, np.array(shifts, "f4"), camera))

    def release(self) -> None:
        self.terrain.release()
        self._buffers.release()
        self._tiles.release()

    def _place(self, offset: Floats) -> None:
        coarse = np.rint(offset * _COARSE) / _COARSE
        set_uniforms(self._buffers.program, coarse_offset=tuple(coarse), fine_offset=tuple(offset - coarse))

    def _bind_tiles(self) -> None:
        if fresh := painted_tiles[self._tiles_uploaded :]:
            for tile in fresh:
                self._tiles.write(tile.pixels, (0, 0, tile.layer, SIZE, SIZE, 1))
            self._tiles_uploaded += len(fresh)
            self._tiles.build_mipmaps()
            self._tiles.filter = (moderngl.NEAREST_MIPMAP_NEAREST, moderngl.NEAREST)
        self._tiles.use(0)


def _far_to_near(parts: list[Vertices], shifts: "np.typing.NDArray[np.float32]", camera: Camera) -> Vertices:
    vertices = joined_vertices(parts)
    positions, quad_shifts = vertices["position"], shifts.repeat([len(part) for part in parts], axis=0)
    for axis in range(3):
        positions[:, :, axis] += quad_shifts[:, axis, None]
    centres = (positions[:, 0] + positions[:, 2]) / 2.0
    if camera.orthographic:
        distances = centres @ np.array(camera.forward)
    else:
        from_eye = centres - (np.array(camera.eye) - anchor_of(camera))
        distances = np.einsum("qa,qa->q", from_eye, from_eye)
    return chosen(vertices, np.argsort(-distances, kind="stable"))
