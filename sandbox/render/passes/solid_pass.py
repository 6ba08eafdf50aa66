"""Draws blocks and figures into a texture of colour and one of depth."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

import moderngl
import numpy as np
from numpy.typing import NDArray

from sandbox.render.atlas import AtlasTexture
from sandbox.render.blocks.portraits import SIDE, Portraits
from sandbox.render.blocks.splats import NO_SPLATS, SplatPass, among, by_octant, gathered, unhidden
from sandbox.render.blocks.terrain import SECTION_RADIUS, SectionInView, Terrain
from sandbox.render.camera import Camera, Size
from sandbox.render.context import release_all
from sandbox.render.mesh import COVERAGE, Floats
from sandbox.render.passes.region import WHOLE_VIEW, Frustum, Region
from sandbox.render.passes.surface import Surface
from sandbox.render.tiles import TILE_NAMES, painted_tiles
from sandbox.render.tiles.pixels import SIZE, UPPERMOST
from sandbox.render.vertices import QuadBuffers, Vertices, are_translucent, chosen, joined_vertices, lit_vertices

_LARGEST_SPLAT: Final = 100.0  # In pixels to a block.
_SMALL_REGION: Final = 0.25  # Of the view. Within one, it pays to choose quads one by one.
_COARSE: Final = 1024.0  # An offset is sent as a multiple of 1/1024, which adds to a vertex exactly, and the rest.


@lru_cache(maxsize=4)
def view_projection(camera: Camera, size: Size) -> tuple[float, ...]:
    return tuple((camera.view_matrix() @ camera.projection_matrix(size)).ravel().tolist())


class SolidPass:
    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._buffers = QuadBuffers(ctx)
        self.terrain = Terrain(self._buffers)
        self._tiles = ctx.texture_array((SIZE, SIZE, len(TILE_NAMES)), 4)
        self._tiles_uploaded = 0
        self._atlas = AtlasTexture(ctx)
        self._splats: SplatPass | None = None
        self._portraits = Portraits(ctx, self._draw_flat)

    def draw(self, surface: Surface, camera: Camera, sections: list[SectionInView], loose: Floats) -> Region:
        """`loose` are the quads that are not terrain, in blocks from `camera.anchor`.

        Only the part of the surface that is out of date is drawn again, and that is returned.
        """
        region = surface.stale_region(camera, loose)
        surface.remember(camera, loose)
        if region.area:
            self._begin(surface, camera, region)
            self._draw_quads(surface, camera, sections, loose, region)
        return region

    def sketch(self, surface: Surface, camera: Camera, sections: list[SectionInView], loose: Floats) -> Region:
        """Like `draw`, but with portraits for all but the nearest blocks."""
        surface.remember(camera, loose)
        surface.is_sketch = True
        self._splats = self._splats or SplatPass(self._ctx)
        near: list[SectionInView] = []
        far: list[SectionInView] = []
        for section in sections:
            (far if _is_worth_sketching(section) else near).append(section)
        splats = NO_SPLATS
        if far:
            corners = np.array([section.corner for section in far]) - camera.target
            splats = unhidden(gathered([section.mesh.splats for section in far], corners), camera, surface.size)
        table, matrix = self.terrain.table, view_projection(camera, surface.size)
        assert table is not None
        parts = [(part, self._portraits.sheet(table, octant)) for octant, part in by_octant(splats, camera).items()]
        self._begin(surface, camera, WHOLE_VIEW)
        for part, sheet in parts:
            self._splats.draw(among(part, part["is_solid"]), camera, surface.size, matrix, sheet, SIDE)
        self._blend(surface, True)
        for part, sheet in parts:
            self._splats.draw(among(part, ~part["is_solid"])[::-1], camera, surface.size, matrix, sheet, SIDE)
        self._draw_quads(surface, camera, near, loose, WHOLE_VIEW)
        return WHOLE_VIEW

    def _draw_flat(self, opaque: Vertices, translucent: Vertices) -> None:
        """With no camera, into the framebuffer that is bound."""
        self._bind_tiles()
        self._place(np.zeros(3))
        self._ctx.depth_func, self._ctx.blend_func = "<=", (moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA)
        self._buffers.set_uniforms(view_projection=tuple(np.eye(4).ravel()), least_alpha=0.4, opaque=1.0)
        self._ctx.enable_only(moderngl.DEPTH_TEST)
        self._buffers.draw_once(opaque)
        self._buffers.set_uniforms(least_alpha=0.004, opaque=0.0)
        self._ctx.enable_only(moderngl.DEPTH_TEST | moderngl.BLEND)
        self._buffers.draw_once(translucent)

    def _begin(self, surface: Surface, camera: Camera, region: Region) -> None:
        self._bind_tiles()
        self._blend(surface, False)
        surface.clear(region)
        self._ctx.depth_func = "<="
        self._buffers.set_uniforms(view_projection=view_projection(camera, surface.size))

    def _blend(self, surface: Surface, on: bool) -> None:
        self._ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE | moderngl.BLEND * on)
        self._ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        surface.framebuffer.depth_mask = not on
        self._buffers.set_uniforms(least_alpha=0.004 if on else 0.4, opaque=float(not on))

    def _draw_quads(
        self, surface: Surface, camera: Camera, sections: list[SectionInView], loose: Floats, region: Region
    ) -> None:
        self._blend(surface, False)
        anchor, target = np.array(camera.anchor, float), np.array(camera.target)
        vertices, see_through = lit_vertices(loose), are_translucent(loose)
        uppermost = loose[:, 0, COVERAGE] == UPPERMOST
        translucent, shifts = [chosen(vertices, np.flatnonzero(see_through & ~uppermost))], [np.zeros(3)]
        for (corner, mesh, buckets, _), wanted in _quads_to_draw(sections, region, camera, surface.size):
            self._place(corner - target)
            translucent.append(mesh.draw(buckets, wanted))
            shifts.append(corner - anchor)
        self._place(anchor - target)
        self._buffers.draw_once(chosen(vertices, np.flatnonzero(~see_through)))
        self._blend(surface, True)
        self._buffers.draw_once(_far_to_near(translucent, np.array(shifts, "f4"), camera))
        self._buffers.draw_once(chosen(vertices, np.flatnonzero(uppermost)))

    def release(self) -> None:
        release_all(self.terrain, self._buffers, self._tiles, self._atlas, self._portraits, self._splats)

    def _place(self, offset: Floats) -> None:
        coarse = np.rint(offset * _COARSE) / _COARSE
        self._buffers.set_uniforms(coarse_offset=tuple(coarse), fine_offset=tuple(offset - coarse))

    def _bind_tiles(self) -> None:
        if fresh := painted_tiles[self._tiles_uploaded :]:
            for tile in fresh:
                self._tiles.write(tile.pixels, (0, 0, tile.layer, SIZE, SIZE, 1))
            self._tiles_uploaded += len(fresh)
            self._tiles.build_mipmaps()
            self._tiles.filter = (moderngl.NEAREST_MIPMAP_NEAREST, moderngl.NEAREST)
        self._atlas.use(self.terrain.look.atlas, 1)
        self._tiles.use(0)
        self._buffers.set_uniforms(tiles=0, atlas=1)


def _quads_to_draw(
    sections: list[SectionInView], region: Region, camera: Camera, size: Size
) -> Iterator[tuple[SectionInView, NDArray[np.bool_] | None]]:
    """Each section that may show in the region, with those of its quads that may, or None for all."""
    if region.area >= _SMALL_REGION or len(sections) <= 8:
        yield from ((section, None) for section in sections)
        return
    frustum = Frustum(region, camera, size)
    corners = np.array([section.corner for section in sections]) - camera.target
    for index in np.flatnonzero((frustum.depths(corners + 8.0) > -SECTION_RADIUS).all(axis=0)).tolist():
        wanted = frustum.may_show(sections[index].mesh.spheres, corners[index])
        if wanted.any():
            yield sections[index], wanted


def _is_worth_sketching(section: SectionInView) -> bool:
    """A point costs what a quad does, so a flat floor gains nothing."""
    saves = section.mesh.cost(section.buckets) > 1.1 * len(section.mesh.splats)
    return saves and section.pixels_per_block <= _LARGEST_SPLAT


def _far_to_near(parts: list[Vertices], shifts: NDArray[np.float32], camera: Camera) -> Vertices:
    vertices = joined_vertices(parts)
    positions, quad_shifts = vertices["position"], shifts.repeat([len(part) for part in parts], axis=0)
    for axis in range(3):
        positions[:, :, axis] += quad_shifts[:, axis, None]
    centres = (positions[:, 0] + positions[:, 2]) / 2.0
    if camera.orthographic:
        distances = np.einsum("qa,a->q", centres, camera.forward)
    else:
        from_eye = centres - (np.array(camera.eye) - camera.anchor)
        distances = np.einsum("qa,qa->q", from_eye, from_eye)
    return chosen(vertices, np.argsort(-distances, kind="stable"))
