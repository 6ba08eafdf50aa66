"""The open scene and its run."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from sandbox.analysis.timeline import Timeline
from sandbox.files.errors import SceneError
from sandbox.scene import Scene
from sandbox.scene.document import Document
from sandbox.text import tr
from sandbox.ui.feature import SceneListener
from sandbox.ui.state.jobs import AT_ONCE_SECONDS, NO_JOB, SLICE_SECONDS, Job, Steps, Waiting, in_thread
from sandbox.ui.state.messages import Messages
from sandbox.ui.state.shell import Shell

RUN_AHEAD_BYTES = 250_000_000  # Past this much history, ticks are simulated only when asked for.


class Session:
    def __init__(self, document: Document, shell: Shell, messages: Messages) -> None:
        self._shell, self._messages = shell, messages
        self._listeners: list[SceneListener] = []
        self._document = document
        self._revision = self._longest = 0
        self._slowest_tick_seconds = 0.0
        self._jobs: list[Job] = []
        self._retired: Timeline | None = None  # Freeing a run takes time, so it waits until the edit has been shown.
        self._shown: tuple[Scene, Scene] | None = None  # With the scene that it was made from.
        self._begin(document)

    @property
    def document(self) -> Document:
        return self._document

    @property
    def scene(self) -> Scene:
        return self._document.scene

    @property
    def dimension(self) -> str:
        """The one that is shown and edited. `Navigator.look_at` changes it."""
        return self._dimension

    @property
    def shown(self) -> Scene:
        """The scene as seen from that dimension, for what edits places. `edit` takes its data too."""
        if self._shown is None or self._shown[0] is not self.scene or self._shown[1].dimension != self._dimension:
            self._shown = self.scene, self.scene.seen_from(self._dimension)
        return self._shown[1]

    def set_dimension(self, dimension: str) -> None:
        self._dimension = dimension

    @property
    def timeline(self) -> Timeline:
        return self._timeline

    def shown_timeline(self) -> Timeline:
        """The same run, with the dimension on show as its own. Of any but the scene's, it is simulated anew."""
        return self._timeline if self._dimension == self.scene.dimension else Timeline(self.shown.setup)

    @property
    def revision(self) -> int:
        """Rises whenever the timeline is replaced: a key for caches."""
        return self._revision

    @property
    def length(self) -> int:
        """The last tick of the run: the scene's own, or a later one that was visited."""
        return max(self.scene.ticks, self._longest)

    def set_length(self, ticks: int) -> None:
        self._longest = 0
        self.edit(self.scene.data | {"ticks": ticks}, tr("Change the run's length"))

    def lengthen(self, tick: int) -> None:
        """For now only: looking past the end is no edit."""
        self._longest = max(self._longest, tick)

    def add_listener(self, listener: SceneListener) -> None:
        self._listeners.append(listener)

    def edit(self, data: dict[str, Any], label: str, merge_key: str | None = None) -> bool:
        """Replace the scene's data, as one step of undo. Bad data changes nothing, shows why and gives False."""
        try:
            self.commit(data, label, merge_key)
        except SceneError as error:
            self._messages.error(error)
            return False
        self.resimulate()
        return True

    def commit(self, data: dict[str, Any], label: str, merge_key: str | None = None) -> None:
        """The first half of `edit`, for a caller that shows the `SceneError` itself and then calls `resimulate`."""
        is_from_elsewhere = data.get("dimension") == self._dimension != self.scene.dimension
        seen = self.shown.with_data(data) if is_from_elsewhere else None
        self._document.edit(self.scene.written_as_this(data) if seen else data, label, merge_key)
        self._shown = (self.scene, seen) if seen else None

    def resimulate(self, document: Document | None = None) -> None:
        """Catch up with the document after its undo, redo or reload, or with another that takes its place."""
        self._tell(lambda listener: listener.scene_editing())
        self._document = document or self._document
        self._retired = self._timeline
        if self._dimension == self._timeline.setup.dimension:
            self._dimension = self.scene.dimension
        self.use_timeline(self._timeline.edited(self.scene.setup))
        self._tell(lambda listener: listener.scene_edited())

    def open(self, source: str | Path | Document, then: Callable[[], object] | None = None) -> None:
        """A file, a bundled scene's name or a document, once no feature objects. `then` runs if it does open."""

        def steps() -> Steps[None]:
            document = (
                source if isinstance(source, Document) else (yield from in_thread(lambda _: Document.open(source)))
            )
            self._leave(lambda: show(document), self._listeners)

        def show(document: Document) -> None:
            self._shell.set_tool(None)
            self._begin(document)
            self._tell(lambda listener: listener.scene_opened())
            if then:
                then()

        self._shell.start(tr("Opening"), steps(), at_once=AT_ONCE_SECONDS)

    def quit(self) -> None:
        """Once no feature objects."""
        self._leave(self._shell.close, self._listeners)

    def use_timeline(self, timeline: Timeline) -> None:
        """Show another run, and simulate it to its end in the background. The caller places the cursor."""

        def run_ahead() -> Steps[None]:
            if self._slowest_tick_seconds > SLICE_SECONDS / 4:  # Show the edit first.
                yield from [Waiting(), Waiting()]
            self._retired = None
            while timeline.reached < self.length:
                if timeline.reached % 256 == 0 and timeline.history.size_in_bytes > RUN_AHEAD_BYTES:
                    return
                start = time.perf_counter()
                timeline.advance()
                self._slowest_tick_seconds = max(self._slowest_tick_seconds, time.perf_counter() - start)
                yield timeline.reached / self.length

        for job in self._jobs:
            job.cancel()
        self._timeline = timeline
        self._revision += 1
        self.start(tr("Simulating"), run_ahead(), SLICE_SECONDS / 2)

    def start(self, label: str, steps: Steps[object], at_once: float = 0.0, instead_of: Job = NO_JOB) -> Job:
        """As `shell.start`, for a job that ends when the run is replaced."""
        job = self._shell.start(label, steps, at_once=at_once, instead_of=instead_of)
        self._jobs = [*(other for other in self._jobs if other.running), job]
        return job

    def _begin(self, document: Document) -> None:
        timeline = Timeline(document.scene.setup)
        self._messages.dismiss_passing()
        self._document, self._longest, self._slowest_tick_seconds = document, 0, 0.0
        self._dimension, self._shown = self.scene.dimension, None
        self.use_timeline(timeline)
        for warning in self.scene.warnings:
            self._messages.warning(str(warning))

    def _leave(self, proceed: Callable[[], None], asking: Sequence[SceneListener]) -> None:
        def ask_the_rest() -> None:
            self._leave(proceed, asking[1:])

        if not asking:
            proceed()
        elif asking[0].may_leave(ask_the_rest):
            ask_the_rest()

    def _tell(self, call: Callable[[SceneListener], object]) -> None:
        for listener in self._listeners:
            with self._messages.guard():
                call(listener)
