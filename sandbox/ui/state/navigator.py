"""Where the user is in the run: the cursor, playback and the selection."""

from collections.abc import Callable
from typing import Literal

from sandbox.analysis.navigation.playback import Mode, Playback, Playhead, dimension_at
from sandbox.analysis.navigation.search import Search
from sandbox.analysis.navigation.walk import Stride, lineage, same_place, stepped, subject_at
from sandbox.analysis.steps import describe
from sandbox.analysis.timeline import Cursor
from sandbox.analysis.world_view import WorldView
from sandbox.files.limits import MAX_TICKS
from sandbox.physics.state.trace import Node, Subject
from sandbox.scene.build.roster import leading_entity
from sandbox.text import tr
from sandbox.ui.feature import SceneListener
from sandbox.ui.state.jobs import AT_ONCE_SECONDS, NO_JOB, Steps
from sandbox.ui.state.messages import Messages
from sandbox.ui.state.session import Session

Move = Literal["key_moment", "step", "overview", "dimension"]  # What the camera should make of it.


class Navigator(SceneListener):
    def __init__(self, session: Session, messages: Messages) -> None:
        self._session, self._messages = session, messages
        self._playback = Playback()
        self._stride: Stride = "step"
        self._seek = NO_JOB
        self._on_move: Callable[[Move], None] = lambda _: None
        session.add_listener(self)
        self.scene_opened()

    def scene_opened(self) -> None:
        self._playhead = Playhead(Cursor(0))
        self._playback.playing, self._playback.loop = False, None
        self._place: tuple[int, list[Node]] | None = None  # Where an edit's cursor is on its way back to.
        self._entities, self._leading = self._session.scene.kinds, leading_entity(self._session.timeline.setup)
        self._watched: str | None = self._session.scene.camera.get("follow") or self._leading
        self._selection: Subject = self._watched
        self._last_lead: str | None = self.opening_dimension
        self._session.set_dimension(self.opening_dimension)

    def scene_editing(self) -> None:
        tick = self.cursor.tick
        self._place = self._place or (tick, lineage(self._session.timeline.trace(tick), self.node.path))
        self._session.lengthen(self._place[0])

    def scene_edited(self) -> None:
        timeline, entities = self._session.timeline, self._session.scene.kinds
        leading = leading_entity(timeline.setup)
        gone = self._watched in self._entities and self._watched not in entities
        if gone and self._selection == self._watched:
            self._selection = None
        if gone or (leading != self._leading and self._selection != self._watched) or self._watched is None:
            self._watched = leading
        self._entities, self._leading = entities, leading
        tick, steps = self._place or (0, [])
        self._playhead = Playhead(Cursor(min(tick, timeline.reached)))

        def return_to_place() -> None:
            self._playhead, self._place = Playhead(Cursor(tick, same_place(steps, timeline.trace(tick)))), None

        self._when_reached(tick, return_to_place)

    # The selection

    @property
    def selection(self) -> Subject:
        return self._selection

    @property
    def watched(self) -> str | None:
        """The selected entity, or else the one selected last, until an edit makes the scene about another."""
        return self._watched

    def select(self, subject: Subject) -> None:
        self._selection = subject
        if isinstance(subject, str):
            is_new, self._watched = subject != self._watched, subject
            if is_new:
                self._last_lead = None
                self._follow_lead()

    # The dimension

    @property
    def opening_dimension(self) -> str:
        timeline = self._session.timeline
        subject = self._session.scene.camera.get("follow") or self._leading
        built = [part.dimension for part in (timeline.setup, *timeline.setup.elsewhere) if part.blocks.sections]
        return dimension_at(timeline, Playhead(Cursor(0)), subject) or next(iter(built), timeline.setup.dimension)

    def look_at(self, dimension: str) -> None:
        """Until a step elsewhere is chosen, or the watched entity changes dimension."""
        if dimension != self._session.dimension:
            self._session.set_dimension(dimension)
            self._selection = self._selection if isinstance(self._selection, str) else None
            self._on_move("dimension")

    def _follow_lead(self) -> None:
        if not self._session.timeline.setup.elsewhere:
            return
        lead = dimension_at(self._session.timeline, self._playhead, self._watched)
        if lead and (self.cursor.path or lead != self._last_lead):
            self.look_at(lead)
        if not self.cursor.path or isinstance(self.node.subject, str):
            self._last_lead = lead

    # The cursor

    @property
    def playhead(self) -> Playhead:
        return self._playhead

    @property
    def cursor(self) -> Cursor:
        return self._playhead.cursor

    @property
    def node(self) -> Node:
        return self._session.timeline.node(self.cursor)

    @property
    def view(self) -> WorldView:
        """The shown dimension, just after the step at the cursor."""
        return self._session.timeline.view(self.cursor).seen_from(self._session.dimension)

    @property
    def stride(self) -> Stride:
        return self._stride

    def set_stride(self, stride: Stride) -> None:
        self._stride = stride

    def on_move(self, callback: Callable[[Move], None]) -> None:
        self._on_move = callback

    def place(self, playhead: Playhead) -> None:
        """For those who keep their own time. Unlike `go_to`, it leaves playback, selection and camera alone."""
        self._playhead = playhead
        self._follow_lead()

    def go_to(self, cursor: Cursor, reveal: bool = False) -> None:
        """At once if its tick is simulated or near; else in slices. `reveal` brings the step into view."""
        self.pause()
        self._place = None
        tick = min(max(cursor.tick, 0), MAX_TICKS)
        self._when_reached(tick, lambda: self._arrive(Cursor(tick, cursor.path), reveal))

    def step(self, forwards: bool = True, stride: Stride | None = None) -> None:
        last = min(max(self._session.length, self.cursor.tick + 1), MAX_TICKS)
        self.go_to(stepped(self._session.timeline, self.cursor, stride or self._stride, forwards, last))

    def search(self, label: str, search: Search, end_tick: int, not_found: str, keep_selection: bool = False) -> None:
        """Run a search of `analysis.navigation.search`, and go to what it finds."""
        self.pause()
        start, selection = self.cursor.tick, self._selection if keep_selection else None

        def steps() -> Steps[None]:
            while True:
                try:
                    yield abs(next(search) - start) / max(abs(end_tick - start), 1)
                except StopIteration as end:
                    return self._arrive(end.value, True, selection) if end.value else self._messages.info(not_found)

        self._seek = self._session.start(label, steps(), AT_ONCE_SECONDS, self._seek)

    def _arrive(self, cursor: Cursor, reveal: bool = False, selection: Subject = None) -> None:
        node = self._session.timeline.node(cursor)
        self._session.lengthen(cursor.tick)
        self._place = None
        self._playhead = Playhead(Cursor(cursor.tick, node.path))
        subject = subject_at(self._session.timeline.trace(cursor.tick), node.path)
        self._follow_lead()
        self.select(selection or (subject if isinstance(subject, str) else self._selection))
        self._report_move(reveal)

    def _report_move(self, reveal: bool) -> None:
        self._on_move("key_moment" if reveal else "overview" if self.cursor == Cursor(0) else "step")

    def _when_reached(self, tick: int, then: Callable[[], None]) -> None:
        def steps() -> Steps[None]:
            yield from self._session.timeline.reaching(tick)
            then()

        self._seek = self._session.start(tr("Going to tick {tick}", tick=tick), steps(), AT_ONCE_SECONDS, self._seek)

    # Playback

    @property
    def playing(self) -> bool:
        return self._playback.playing

    @property
    def mode(self) -> Mode:
        return self._playback.mode

    @property
    def speed(self) -> float:
        return self._playback.speed

    @property
    def loop(self) -> tuple[int, int] | None:
        return self._playback.loop

    def set_mode(self, mode: Mode) -> None:
        self._playback.mode = mode

    def set_speed(self, speed: float) -> None:
        self._playback.speed = speed

    def set_loop(self, first: int, last: int) -> None:
        """A loop that holds no tick is none."""
        self._playback.loop = (first, last) if first < last else None

    def pause(self) -> None:
        self._playback.playing = False

    def toggle_playing(self) -> None:
        self._playback.playing = not self.playing
        if not self.playing:
            self._playhead = Playhead(self.cursor)
            return
        if self._playhead == Playhead(Cursor(self._session.length)):
            self._playhead = Playhead(Cursor(0))
        if self.mode == "smooth":
            self._on_move("overview")

    def advance(self, seconds: float) -> None:
        if not self.playing:
            return
        timeline, length, before = self._session.timeline, self._session.length, self.cursor
        # On a run that is slower to simulate than to play, a frame goes at most one tick into the unknown.
        known = min(length, timeline.reached + 1)
        self._playhead = self._playback.advance(timeline, self._playhead, seconds, length, self._selection)
        if self.cursor.tick > known:
            self._playhead = Playhead(Cursor(known))
        self._follow_lead()
        if self.mode == "explain" and self.cursor != before:
            self._report_move(self.cursor.path != () and describe(self.node).notable)
