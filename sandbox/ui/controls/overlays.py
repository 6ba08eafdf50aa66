"""Switches for what the 3D view shows, the ghosts, and the cut-away plane."""

import math
from collections.abc import Iterable
from functools import partial

from imgui_bundle import imgui

from sandbox.physics.core.geometry import AXIS_NAMES, Box, cell_of
from sandbox.render.bounds import world_bounds
from sandbox.render.options import Cutaway
from sandbox.text import phrase, tr
from sandbox.ui.feature import Command, Feature
from sandbox.ui.state import ViewerState
from sandbox.ui.state.memo import Memo
from sandbox.ui.viewport.moment import MAX_GHOST_TICKS
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import icon, icon_button, segmented, tooltip
from sandbox.ui.widgets.theme import px

# Label, shortcut and, for those with a button, icon.
SWITCHES = {
    "step": (phrase("Marks of the step"), "O", "shapes"),
    "trails": (phrase("Trails"), "", "route"),
    "ghosts": (phrase("Ghosts of earlier and later ticks"), "G", "ghost"),
    "velocity": (phrase("Velocity arrows"), "", ""),
    "labels": (phrase("Labels"), "", ""),
    "legend": (phrase("Legend"), "", ""),
    "candidates": (phrase("Candidates that lost"), "", ""),
    "caption": (phrase("Caption"), "", ""),
    "boxes": (phrase("Entity boxes"), "", ""),
    "figures": (phrase("Entity figures"), "", ""),
    "fade_occluders": (phrase("Fade blocks that hide the selection"), "", ""),
    "grid": (phrase("Ground grid"), "", ""),
    "chunk_levels": (phrase("Chunk levels and tickets"), "", ""),
    "chunk_borders": (phrase("Chunk borders everywhere"), "", ""),
    "compass": (phrase("Compass"), "", ""),
}


class OverlaySwitches(Feature):
    order = 13

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        saved = {
            name: state.settings.get(f"overlays.{name}", getattr(self.director.overlays, name)) for name in SWITCHES
        }
        self.director.set_overlays(**saved)
        self._bounds = Memo[Box]()

    def commands(self) -> Iterable[Command]:
        overlays = self.director.overlays
        for name, (label, shortcut, glyph) in SWITCHES.items():
            shown = getattr(overlays, name)
            yield Command(
                tr(label), partial(self._switch, name, not shown), "view", shortcut, glyph and icon(glyph),
                checked=shown, group=20, submenu=tr("Overlays"), button="view" if glyph else None,
            )  # fmt: skip
        yield Command(
            tr("Cut away"), self._toggle_cutaway, "view", "X", icon("scissors"), checked=overlays.cutaway is not None,
            group=20, button="view", tip=tr("Hides the blocks on one side of a plane."),
        )  # fmt: skip

    def use_viewport(self, viewport: Viewport) -> bool:
        overlays = self.director.overlays
        if overlays.cutaway:
            with viewport.card("cutaway", padding=4):
                self._draw_cutaway(overlays.cutaway)
        if overlays.ghosts and self.shell.interactive:
            with viewport.card("ghosts", padding=4):
                imgui.set_next_item_width(px(170))
                label = f"{icon('ghost')}  {tr('±{count} ticks', count='%d')}"
                flags = imgui.SliderFlags_.always_clamp
                _, ticks = imgui.slider_int("##ghost ticks", overlays.ghost_ticks, 1, MAX_GHOST_TICKS, label, flags)
                tooltip(tr("Of the selected entity: grey before, violet after"))
                self.director.set_overlays(ghost_ticks=ticks)
        return False

    def _switch(self, name: str, shown: bool) -> None:
        self.director.set_overlays(**{name: shown})
        self.state.settings.set(f"overlays.{name}", shown)

    def _toggle_cutaway(self) -> None:
        forward = self.director.camera.forward
        axis = max(range(3), key=lambda axis: abs(forward[axis]))
        self.director.set_overlays(cutaway=None if self.director.overlays.cutaway else self._through_selection(axis))

    def _through_selection(self, axis: int) -> Cutaway:
        """Hiding the side that the camera is on."""
        subject = self.navigator.selection
        entity = self.navigator.view.entities.get(subject) if isinstance(subject, str) else None
        cell = (
            subject if isinstance(subject, tuple) else cell_of(*(entity.pos if entity else self.director.camera.target))
        )
        return Cutaway(axis, cell[axis], 1 if self.director.camera.forward[axis] <= 0 else -1)

    def _draw_cutaway(self, cut: Cutaway) -> None:
        axis = segmented("cut axis", cut.axis, dict(enumerate(AXIS_NAMES)))
        if axis != cut.axis:
            cut = self._through_selection(axis)
        key = self.session.revision, self.session.dimension
        bounds = self._bounds.get(key, lambda: world_bounds(self.navigator.view) or (0.0,) * 6)
        lowest, highest = min(math.floor(bounds[axis]), cut.layer), max(math.ceil(bounds[axis + 3]), cut.layer)
        imgui.same_line()
        imgui.set_next_item_width(px(140))
        shown = f"{AXIS_NAMES[axis]} {'≤' if cut.sign > 0 else '≥'} %d"
        _, layer = imgui.slider_int("##layer", cut.layer, lowest, highest, shown)
        imgui.same_line(0, px(2))
        flipped = icon_button(icon("right-left"), tr("Hide the other side"))
        self.director.set_overlays(cutaway=Cutaway(axis, layer, -cut.sign if flipped else cut.sign))
