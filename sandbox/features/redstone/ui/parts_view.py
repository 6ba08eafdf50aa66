"""Seeing inside a large build: only the blocks that take part are solid, and the rest is a ghost."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import Final

from sandbox.analysis.marks import BoxMark, Mark
from sandbox.analysis.world_view import WorldView
from sandbox.features.redstone.taking_part import taking_part
from sandbox.physics.core.block_state import AIR, block_state
from sandbox.physics.core.geometry import Cell, cell_box, joined
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.scene.edits.cell_box import Region
from sandbox.scene.flattening import box_entries
from sandbox.text import tr
from sandbox.ui.feature import Command, Feature
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps, in_thread
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import icon

_MOST_GHOST_BOXES: Final = 1200
_GHOST: Final = (0.8, 0.86, 0.96, 1.0)


def _ghost_of(blocks: BlockStore, parts: set[Cell]) -> tuple[Mark, ...]:
    """The rest as the fewest boxes, whatever its blocks are."""
    rest, solid = BlockStore(), block_state("stone").id
    for key, section in blocks.sections.items():
        rest.put_section(key, type(section)("H", [solid * (state != AIR.id) for state in section]))
    for cell in parts:
        if not rest.at(cell).is_air:
            rest.put(cell, AIR)
    regions = sorted(map(Region.of, box_entries(rest)), key=lambda region: -region.volume)
    opacity = 0.16 if len(regions) < _MOST_GHOST_BOXES / 2 else 0.09
    return tuple(
        BoxMark(region.box, "candidate", color=_GHOST, opacity=opacity) for region in regions[:_MOST_GHOST_BOXES]
    )


class PartsView(Feature):
    order = 5  # The others must meet the view without the ghost's blocks.

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.is_on = False
        self._frames_them = False  # Once they are found.
        self.parts: set[Cell] | None = None
        self._ghost: tuple[Mark, ...] = ()
        self._made_for: object = None
        self._job = NO_JOB
        self._store = BlockStore()
        self._shown: tuple[WorldView, Cell | None, WorldView] | None = None

    def commands(self) -> Iterable[Command]:
        yield Command(
            tr("Only the blocks that take part"), self._toggle, "view", "H", icon("x-ray"), checked=self.is_on,
            group=20, button="view", tip=tr("Those that the watched entity meets, and the circuit that drives them."),
        )  # fmt: skip

    def scene_opened(self) -> None:
        self.is_on, self.parts, self._made_for = False, None, None

    def _toggle(self) -> None:
        if self.navigator.watched is None and not self.is_on:
            self.state.messages.info(tr("Select an entity first, or throw a pearl."))
        else:
            self.is_on = self._frames_them = not self.is_on

    def update(self, seconds: float) -> None:
        session, subject = self.session, self.navigator.watched
        key = (session.revision, session.dimension, subject)
        if self.is_on and subject and key != self._made_for:
            self._job.cancel()
            self._made_for, self._job = key, self.shell.start(tr("Finding the parts"), self._find(subject), quiet=True)

    def _find(self, subject: str) -> Steps[None]:
        session, setup = self.session, self.session.shown.setup
        timeline = session.shown_timeline()
        yield from timeline.reaching(session.length)
        parts = taking_part(timeline, subject)
        self._ghost = yield from in_thread(lambda _: _ghost_of(setup.blocks, parts))
        solid = [cell_box(cell) for cell in parts if not setup.blocks.at(cell).is_air]
        if self._frames_them and solid and not self.director.followed:
            self.director.frame(reduce(joined, solid))
        self._frames_them = False
        self.parts, self._store, self._shown = parts, BlockStore(), None

    def _reduced(self, view: WorldView, parts: set[Cell]) -> WorldView:
        """The store is kept from view to view, so that only the sections that change are meshed again."""
        selection = self.navigator.selection
        selected = selection if isinstance(selection, tuple) and selection not in parts else None
        if self._shown is None or self._shown[0] is not view or self._shown[1] != selected:
            if self._shown and self._shown[1]:
                self._store.put(self._shown[1], AIR)
            for cell in [*parts, *filter(None, [selected])]:
                if self._store.at(cell) is not (state := view.blocks.at(cell)):
                    self._store.put(cell, state)
            moving = {cell: block for cell, block in view.moving.items() if cell in parts}
            self._shown = (
                view,
                selected,
                replace(view, blocks=self._store.copy(), tables=view.tables | {"moving": moving}),
            )
        return self._shown[2]

    def use_viewport(self, viewport: Viewport) -> bool:
        """The pointer passes through the ghost."""
        if self.is_on and self.parts is not None:
            viewport.view = self._reduced(viewport.view, self.parts)
        return False

    def decorate(self, moment: Moment) -> Moment:
        if not self.is_on or self.parts is None:
            return moment
        return replace(moment, view=self._reduced(moment.view, self.parts), marks=(*self._ghost, *moment.marks))
