"""The blocks that stand still, kept on the GPU a section at a time and meshed again only where they change."""

from array import array
from collections.abc import Iterator
from typing import Final

import numpy as np

from sandbox.analysis.view import WorldView
from sandbox.physics.geometry import DIRECTIONS, Cell
from sandbox.render.block_table import DETAIL, SLANTED, TRANSLUCENT_BUCKET, BlockTable
from sandbox.render.camera import Camera, Size
from sandbox.render.mesh import Floats
from sandbox.render.options import Cutaway
from sandbox.render.section_mesher import AROUND, Padded, SectionQuads, mesh_section, padded_section
from sandbox.render.vertices import QuadBuffers, Vertices

_SPARE_MESHES: Final = 48  # Kept after their last use, since stepping goes back and forth.
_DETAIL_PIXELS: Final = 5.0  # To a block. With fewer, small quads are left out.
_SECTION_RADIUS: Final = 15.5


class SectionMesh:
    def __init__(self, quads: SectionQuads, buffers: QuadBuffers) -> None:
        self._starts = quads.starts
        opaque = quads.starts[TRANSLUCENT_BUCKET]
        self._array = buffers.upload(quads.vertices[:opaque]) if opaque else None
        self.translucent: Vertices = quads.vertices[opaque:].copy()
        self.is_empty = not len(quads.vertices)

    def draw(self, buckets: list[bool]) -> None:
        """Neighbouring buckets go in one call."""
        first = end = 0
        for bucket, wanted in enumerate([*buckets, False]):
            if wanted:
                end = self._starts[bucket + 1]
                continue
            if self._array and end > first:
                self._array.draw(first, end)
            first = self._starts[min(bucket + 1, TRANSLUCENT_BUCKET)]

    def release(self) -> None:
        if self._array:
            self._array.release()


class Terrain:
    def __init__(self, buffers: QuadBuffers) -> None:
        self._buffers = buffers
        self._table: BlockTable | None = None
        self._sections: dict[Cell, array[int]] = {}
        self._cutaway: Cutaway | None = None
        self._left_out: frozenset[Cell] = frozenset()
        self._by_content: dict[bytes, SectionMesh] = {}  # Equal sections, as in a wide floor, share a mesh.
        self._placed: dict[Cell, SectionMesh] = {}
        self._corners = np.zeros((0, 3))
        self.sections_meshed = 0

    def update(self, view: WorldView, cutaway: Cutaway | None, left_out: frozenset[Cell]) -> None:
        if self._table is None or self._table.rules != view.rules:
            self.release()
            self._table = BlockTable(view.rules)
        sections = view.blocks.copy().sections  # In a copy, a changed section is a different array.
        stale = self._stale_sections(sections, cutaway, left_out)
        self._sections, self._cutaway, self._left_out = sections, cutaway, left_out
        for key in sorted(stale):
            self._placed.pop(key, None)
            if key in sections and not (mesh := self._mesh_of(key, self._table)).is_empty:
                self._placed[key] = mesh
        if stale:
            self._placed = dict(sorted(self._placed.items()))
            self._corners = np.array(list(self._placed), float).reshape(-1, 3) * 16.0
            self._drop_spare_meshes()

    def visible(self, camera: Camera, size: Size) -> Iterator[tuple[Floats, SectionMesh, list[bool]]]:
        """The sections in view, nearest first: the corner, the mesh, and which of its buckets can be seen."""
        right, up, forward = np.array(camera.axes)
        from_eye = self._corners + 8.0 - camera.eye
        depth = from_eye @ forward
        spread = np.ones(len(depth)) if camera.orthographic else (depth + _SECTION_RADIUS) / camera.distance
        half_height = spread * camera.view_height / 2.0
        in_view = (np.abs(from_eye @ up) <= half_height + _SECTION_RADIUS) & (spread > 0.0)
        in_view &= np.abs(from_eye @ right) <= half_height * size[0] / size[1] + _SECTION_RADIUS

        wanted = np.ones((len(depth), TRANSLUCENT_BUCKET), bool)
        for way in DIRECTIONS:
            facing = forward[way.axis] * way.sign < 0 if camera.orthographic else from_eye[:, way.axis] * way.sign < 9
            wanted[:, way.index] = facing
        nearness = 1.0 if camera.orthographic else (depth[:, None] - _SECTION_RADIUS) / camera.distance
        wanted[:, DETAIL:] = wanted[:, : SLANTED + 1] & (nearness * camera.blocks_per_pixel(size) * _DETAIL_PIXELS < 1)

        meshes = list(self._placed.values())
        for index in np.argsort(depth, kind="stable").tolist():
            if in_view[index]:
                yield self._corners[index], meshes[index], wanted[index].tolist()

    def release(self) -> None:
        for mesh in self._by_content.values():
            mesh.release()
        self._by_content, self._placed, self._sections, self._corners = {}, {}, {}, np.zeros((0, 3))

    def _stale_sections(
        self, sections: dict[Cell, "array[int]"], cutaway: Cutaway | None, left_out: frozenset[Cell]
    ) -> set[Cell]:
        keys = sections.keys() | self._sections.keys()
        changed = {key for key in keys if sections.get(key) is not self._sections.get(key)}
        changed.update((x >> 4, y >> 4, z >> 4) for x, y, z in left_out ^ self._left_out)
        stale = {(x + dx, y + dy, z + dz) for x, y, z in changed for dx, dy, dz in AROUND} & keys
        if cutaway != self._cutaway:
            stale.update(key for key in keys if _cut_layers(cutaway, key) != _cut_layers(self._cutaway, key))
        return stale

    def _mesh_of(self, key: Cell, table: BlockTable) -> SectionMesh:
        padded = self._shown_cells(key)
        table.learn(padded)
        content = padded.tobytes() + (str(key).encode() if table.off_centre[padded].any() else b"")
        mesh = self._by_content.pop(content, None)
        if mesh is None:
            mesh = SectionMesh(mesh_section(padded, table, key), self._buffers)
            self.sections_meshed += 1
        self._by_content[content] = mesh
        return mesh

    def _shown_cells(self, key: Cell) -> Padded:
        padded = padded_section(self._sections, key)
        by_axis = padded.transpose(2, 0, 1)
        if cut := _cut_layers(self._cutaway, key):
            np.moveaxis(by_axis, cut[0], 0)[cut[1] : cut[2]] = 0
        for cell in self._left_out:
            x, y, z = cell[0] - key[0] * 16 + 1, cell[1] - key[1] * 16 + 1, cell[2] - key[2] * 16 + 1
            if 0 <= x < 18 and 0 <= y < 18 and 0 <= z < 18:
                by_axis[x, y, z] = 0
        return padded

    def _drop_spare_meshes(self) -> None:
        in_use = set(self._placed.values())
        spare = [content for content, mesh in self._by_content.items() if mesh not in in_use]
        for content in spare[:-_SPARE_MESHES]:
            self._by_content.pop(content).release()


def _cut_layers(cutaway: Cutaway | None, key: Cell) -> tuple[int, int, int] | None:
    """The axis, and the range of the padded section that is cut away."""
    if cutaway is None:
        return None
    kept = cutaway.layer - key[cutaway.axis] * 16 + 1
    first, end = (max(kept + 1, 0), 18) if cutaway.sign > 0 else (0, min(kept, 18))
    return (cutaway.axis, first, end) if first < end else None
