"""One call draws the 3D view: sky, blocks, entities and marks."""

from collections.abc import Sequence
from typing import Final, NamedTuple

import moderngl
import numpy as np

from sandbox.analysis.marks import Mark
from sandbox.analysis.world_view import WorldView
from sandbox.physics.core.geometry import Cell, cell_box
from sandbox.render.blocks.deciding_shapes import deciding_shapes
from sandbox.render.blocks.loose_blocks import loose_block_quads, outline_cells, quads_round_the_eye
from sandbox.render.blocks.occluders import occluding_cells
from sandbox.render.blocks.signs import sign_captions
from sandbox.render.bounds import ground_level
from sandbox.render.camera import Camera, Size
from sandbox.render.context import is_software, release_all
from sandbox.render.entity_layer import entity_quads
from sandbox.render.lettering.labels import (
    Caption,
    Label,
    MeasureText,
    Rectangle,
    Slots,
    estimate_text,
    lay_out,
    screen_rectangle,
)
from sandbox.render.lines.mark_strokes import mark_strokes
from sandbox.render.lines.strokes import Strokes
from sandbox.render.mesh import NOTHING, Floats
from sandbox.render.options import DrawOptions
from sandbox.render.palette import Sky, sky_of
from sandbox.render.passes.backdrop import Backdrop
from sandbox.render.passes.finishing import Finisher
from sandbox.render.passes.grid import grid_strokes
from sandbox.render.passes.region import Region
from sandbox.render.passes.solid_pass import SolidPass
from sandbox.render.passes.stroke_pass import PackedStrokes
from sandbox.render.passes.surface import Surface, keeping_framebuffer

_DEFAULT_OPTIONS: Final = DrawOptions()
_QUADS_IN_A_FAST_FRAME: Final = 45_000  # On a software renderer.
_SMALL_CHANGE: Final = 0.06  # Of the view.
_FEW_ENTITIES: Final = 4  # With none selected, labels avoid them all.
_MOST_SAMPLES: Final = 17_000_000  # In all. Larger pictures have pixels too small to need smoothing.


class Picture(NamedTuple):
    texture: moderngl.Texture  # Bottom row first, with premultiplied alpha. The next `draw` overwrites it.
    labels: list[Label]
    faded: frozenset[Cell]  # For picking to ignore.


def subject_rectangles(view: WorldView, options: DrawOptions, camera: Camera, size: Size) -> list[Rectangle]:
    """What labels should not cover."""
    selected = view.entities.get(options.selected_entity or "")
    in_the_way = [selected] if selected else view.entities.values() if len(view.entities) <= _FEW_ENTITIES else ()
    return [place for entity in in_the_way if (place := screen_rectangle(entity.box, camera, size))]


class SceneRenderer:
    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self.is_software = is_software(ctx)
        self._largest_side: int = ctx.info["GL_MAX_TEXTURE_SIZE"]
        self.solids = SolidPass(ctx)
        self._backdrop = Backdrop(ctx)
        self._finisher = Finisher(ctx, self._backdrop)
        self._surfaces: dict[int, Surface] = {}  # By samples along the side of a pixel; 0 is the finished picture.
        self._is_heavy = False  # The last picture would be too much for a software renderer in a hurry.
        self._faded: frozenset[Cell] = frozenset()
        self._marks: tuple[Mark, ...] = ()
        self._mark_strokes = PackedStrokes(Strokes())
        self._captions: list[Caption] = []

    def draw(
        self,
        view: WorldView,
        camera: Camera,
        marks: Sequence[Mark] = (),
        options: DrawOptions = _DEFAULT_OPTIONS,
        size: Size = (1280, 720),
        measure: MeasureText = estimate_text,
        keep_clear: Sequence[Rectangle] = (),
        slots: Slots | None = None,
    ) -> Picture:
        """Labels avoid the rectangles of `keep_clear`. The framebuffer that was bound is bound again afterwards."""
        width, height = (min(self._largest_side, max(1, int(side))) for side in size)
        size = (width, height)
        selected = view.entities.get(options.selected_entity or "")
        cell = options.selected_cell if options.uncover_selected_cell else None
        in_focus = selected.box if selected else cell and cell_box(cell)
        # Fading other blocks means meshing their sections again, which a heavy picture leaves until it rests.
        if not (in_focus and options.fade_occluders):
            self._faded = frozenset()
        elif not (self._is_heavy and self._is_hurried(options)):
            self._faded = occluding_cells(view, in_focus, camera) - {cell}
        faded = self._faded
        changed = self.solids.terrain.update(view, options.cutaway, faded, options.look)
        for surface in self._surfaces.values():
            surface.outdate(changed)
        self._take_marks(marks if options.look.follows_shapes else [*deciding_shapes(view, marks), *marks])

        own_strokes = Strokes()
        ground = ground_level(view, camera) if options.grid and not options.transparent else None
        loose = entity_quads(view, camera, options, size, own_strokes)
        loose += loose_block_quads(view, options, faded, camera) + quads_round_the_eye(view, camera, options.look)
        outline_cells(own_strokes, view, options, faded)

        picture = self._surface(0, size)
        with keeping_framebuffer(self._ctx):
            sky = None if options.transparent else sky_of(view.dimension)
            solids, repainted = self._draw_solids(camera, options, size, sky, np.concatenate([NOTHING.quads, *loose]))
            layers = (grid_strokes(camera, size, ground), PackedStrokes(own_strokes), self._mark_strokes)
            self._finisher.draw(picture, solids, repainted, layers, camera, options.scale, self._is_hurried(options))
        captions = [*self._captions, *sign_captions(view, options.signs, {options.hovered_cell, options.selected_cell})]
        subjects = subject_rectangles(view, options, camera, size)
        labels = lay_out(captions, camera, size, measure, options.scale, keep_clear, subjects, slots)
        return Picture(picture.color, labels, faded)

    def release(self) -> None:
        release_all(self.solids, self._finisher, self._backdrop, *self._surfaces.values())
        self._surfaces.clear()

    def _take_marks(self, marks: Sequence[Mark]) -> None:
        if tuple(marks) != self._marks:
            strokes, self._captions = mark_strokes(marks)
            self._marks, self._mark_strokes = tuple(marks), PackedStrokes(strokes)

    def _is_hurried(self, options: DrawOptions) -> bool:
        return self.is_software and options.antialiasing == "fast"

    def _draw_solids(
        self, camera: Camera, options: DrawOptions, size: Size, sky: Sky | None, loose: Floats
    ) -> tuple[Surface, Region]:
        """Returns the surface that it chose, and the part of it that has changed."""
        sections, samples = self.solids.terrain.visible(camera, size), self._best_samples(size)
        hurried = self._is_hurried(options)
        self._is_heavy = sum(section.mesh.cost(section.buckets) for section in sections) > _QUADS_IN_A_FAST_FRAME
        heavy = hurried and self._is_heavy
        # A small change to a heavy picture is drawn in full, into whichever surface already has the rest.
        patchable = [count for count in (samples, 1) if heavy and self._needs_little(count, size, camera, loose)]
        samples = patchable[0] if patchable else 1 if hurried else samples
        surface = self._surface(samples, size)
        self._backdrop.put_behind(surface, sky)
        if surface.is_sketch and not heavy:
            surface.forget()
        draw = self.solids.sketch if heavy and not patchable else self.solids.draw
        return surface, draw(surface, camera, sections, loose)

    def _needs_little(self, samples: int, size: Size, camera: Camera, loose: Floats) -> bool:
        surface = self._surfaces.get(samples)
        if not surface or surface.size != (size[0] * samples, size[1] * samples):
            return False
        return surface.stale_region(camera, loose).area <= _SMALL_CHANGE

    def _best_samples(self, size: Size) -> int:
        """Supersampling smooths patterns and cut-outs too, and on a software renderer costs about what MSAA does."""
        samples = 2 if self.is_software else 3
        while samples > 1 and (
            size[0] * size[1] * samples**2 > _MOST_SAMPLES or max(size) * samples > self._largest_side
        ):
            samples -= 1
        return samples

    def _surface(self, samples: int, size: Size) -> Surface:
        wanted = (size[0] * max(samples, 1), size[1] * max(samples, 1))
        if samples in self._surfaces and self._surfaces[samples].size != wanted:
            self._surfaces.pop(samples).release()
        if samples not in self._surfaces:
            self._surfaces[samples] = Surface(self._ctx, wanted, with_depth=samples > 0)
            if not samples:  # It is shown pixel for pixel, and filtering is slow in software.
                self._surfaces[0].color.filter = (moderngl.NEAREST, moderngl.NEAREST)
        return self._surfaces[samples]
