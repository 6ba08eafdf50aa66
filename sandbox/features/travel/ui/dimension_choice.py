"""Choosing the dimension that the view shows and the editor changes."""

from collections.abc import Iterable
from functools import partial

from imgui_bundle import imgui

from sandbox.analysis.chunk_marks import chunk_at, level_in, tickets_in
from sandbox.analysis.dimension_names import dimension_label, dimension_title, level_title
from sandbox.features.travel.ui.chunk_tool import ChunkTool
from sandbox.physics.core.dimensions import NETHER, OVERWORLD, VANILLA_DIMENSIONS, ticking_rank
from sandbox.physics.core.geometry import Cell, cell_centre
from sandbox.text import point, tr
from sandbox.ui.feature import Command, Feature, Tool
from sandbox.ui.state import ViewerState
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import note, segmented, text, theme


class Dimensions(Feature):
    order = 22

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.chunk_tool = ChunkTool(state)

    def _present(self, *more: str) -> list[str]:
        names = {part.dimension for part in (self.session.scene.setup, *self.session.scene.setup.elsewhere)}
        return sorted(names | {self.session.dimension, *more}, key=ticking_rank)

    def tools(self) -> Iterable[Tool]:
        return [self.chunk_tool]

    def commands(self) -> Iterable[Command]:
        shown, submenu = self.session.dimension, tr("Dimension")
        for name in self._present(*VANILLA_DIMENSIONS):
            look = partial(self.navigator.look_at, name)
            yield Command(dimension_label(name), look, "view", checked=name == shown, group=15, submenu=submenu)
        ring = self._present() if len(self._present()) > 1 else self._present(OVERWORLD, NETHER)
        following = partial(self.navigator.look_at, ring[(ring.index(shown) + 1) % len(ring)])
        yield Command(tr("Next dimension"), following, "view", "Shift+D", group=16, submenu=submenu)

    def use_viewport(self, viewport: Viewport) -> bool:
        names = self._present()
        if len(names) > 1 and self.shell.interactive:
            with viewport.card("dimensions", padding=3):
                labels = {name: dimension_label(name) for name in names}
                tip = tr("The dimension that is shown and edited (Shift+D)")
                self.navigator.look_at(segmented("dimension", self.session.dimension, labels, tip))
                entity = self.session.timeline.view(self.navigator.cursor).entities.get(str(self.navigator.selection))
                if entity and entity.dimension != self.session.dimension:
                    imgui.same_line()
                    text(
                        tr("{id} is in {dimension}.", id=entity.id, dimension=dimension_title(entity.dimension)),
                        theme.MUTED,
                    )
        return False

    def draw_inspector(self, subject: str | Cell) -> None:
        view = self.navigator.view
        entity = view.entities.get(subject) if isinstance(subject, str) else None
        if view.chunk_areas and (pos := cell_centre(subject) if isinstance(subject, tuple) else entity and entity.pos):
            state = ", ".join([level_title(level_in(view, chunk_at(pos))), *tickets_in(view, chunk_at(pos))])
            note(tr("Chunk {chunk}: {state}", chunk=point(chunk_at(pos)), state=state))
