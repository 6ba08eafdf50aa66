"""Slates in the viewer's own 3D view, with the panels round it."""

from collections.abc import Sequence
from dataclasses import replace

import moderngl
from PIL.Image import Image

from sandbox.features import viewer_features
from sandbox.features.teaching.lesson import Readout, Words
from sandbox.features.teaching.ui.clips.band import Band
from sandbox.features.teaching.ui.clips.painting import Layout, lay_out, paint_pane, paint_tag, tag_area
from sandbox.features.teaching.ui.clips.slate import Slate
from sandbox.render.lettering.labels import Rectangle
from sandbox.scene import Scene
from sandbox.scene.document import Document
from sandbox.scene.schema.lessons.clip import CaptionStyle
from sandbox.ui.feature import Feature
from sandbox.ui.shell.frame import Viewer
from sandbox.ui.shell.offscreen import Studio, scale_for
from sandbox.ui.state import ViewerState
from sandbox.ui.state.settings import Settings
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.viewport.stage import CAPTION_SIZE, Stage


class Presenter(Feature):
    """Shares the view's window between the 3D view, which is a slate's first pane, and the rest of that slate."""

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.slate: Slate | None = None
        self._second_stage: Stage | None = None

    def present(self, layout: Layout) -> Rectangle:
        """For `claim_view`."""
        if self.slate is None:
            return layout.area
        layout = layout.for_slate(self.slate)
        panes, pictures = self.slate.panes, layout.pictures(len(self.slate.panes))
        layout.paint_words(self.slate)
        if len(panes) > 1:
            self._second_stage = self._second_stage or self.state.canvas.new_stage()
            paint_pane(self._second_stage, panes[1], pictures[1], tag_at_foot=True)
        return pictures[0]

    def use_viewport(self, viewport: Viewport) -> bool:
        if self.slate:
            first = self.slate.panes[0]
            if len(self.slate.panes) > 1 or first.side.version != self.session.scene.version:
                viewport.covered.append(tag_area(first.tag, viewport.area, at_foot=True))
                paint_tag(first.tag, viewport.covered[-1])
        return False


class _Pose(Presenter):
    def __init__(
        self, state: ViewerState, words: Sequence[Words], readouts: Sequence[Sequence[Readout]], band: Band
    ) -> None:
        super().__init__(state)
        self.layout = Layout((0, 0, 1, 1), band)
        self._words, self._readouts = words, readouts

    def claim_view(self, area: Rectangle) -> Rectangle:
        if area != self.layout.area:
            self.layout = lay_out(area, self._words, self._readouts, self.layout.band)
        return self.present(self.layout)

    def decorate(self, moment: Moment) -> Moment:
        return self.slate.panes[0].moment if self.slate else replace(moment, heading="", caption="")


class PosedViewer:
    """A viewer of its own, with the default layout, which nobody can touch."""

    def __init__(
        self, ctx: moderngl.Context, scene: Scene, studio: Studio, words: Sequence[Words],
        readouts: Sequence[Sequence[Readout]], style: CaptionStyle,
    ) -> None:  # fmt: skip
        self._viewer = Viewer(Document(scene), Settings(), viewer_features(), ctx, scale_for(studio.size), False)
        self._studio, self._state = studio, self._viewer.state
        self._viewer.canvas.look = studio.look
        self._pose = _Pose(self._state, words, readouts, Band(style, CAPTION_SIZE))
        self._state.features.add(self._pose)
        self._settle()
        studio.screenshot(self._viewer)
        self.layout = self._pose.layout

    def picture(self, slate: Slate) -> Image:
        state, pane = self._state, slate.panes[0]
        if state.session.timeline is not pane.side.timeline:
            state.session.use_timeline(pane.side.timeline)
            self._settle()
        moved = (state.navigator.cursor, state.navigator.selection) != (pane.playhead.cursor, pane.side.subject)
        if moved:
            state.navigator.go_to(pane.playhead.cursor)
        state.navigator.place(pane.playhead)
        state.navigator.select(pane.side.subject)
        state.director.set_camera(pane.moment.camera)
        state.director.follow(None)
        self._pose.slate = slate
        # A panel scrolls to a new step one frame late.
        image = self._studio.screenshot(self._viewer, 3 if moved else 1)
        if state.messages.failures:
            raise state.messages.failures[0]
        return image

    def close(self) -> None:
        self._viewer.close()

    def _settle(self) -> None:
        """Nothing on the screen may depend on how fast the machine is."""
        while self._state.shell.jobs:
            self._state.shell.work()
        self._state.messages.forget_all()
