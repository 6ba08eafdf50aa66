"""The game's log beside our run: its paths in the view, and the first difference."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from imgui_bundle import imgui

from sandbox.analysis.marks import LineMark, Mark, PointMark
from sandbox.analysis.timeline import Cursor
from sandbox.features.game.logs.game_log import LOG_SUFFIXES, compare_with_log, read_log
from sandbox.features.game.logs.log_result import LogComparison, with_expectations
from sandbox.features.game.logs.seeding import seeded
from sandbox.features.game.mismatch_report import write_report
from sandbox.files.errors import SceneError
from sandbox.text import exact, tr
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.feature import Command, Feature, Panel, TimelineRow
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps, in_thread
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.widgets import (
    disabled,
    error_text,
    heading,
    icon,
    icon_button,
    note,
    primary_button,
    text,
    theme,
    tooltip,
)
from sandbox.ui.widgets.cells import begin_titled_table, cell
from sandbox.ui.widgets.lane import Lane

PANEL = "game_log"
DRAWN_PATHS = 50
DRAWN_TICKS = 1000  # On each side of the cursor.


class GameLog(Feature):
    order = 44

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.comparison: LogComparison | None = None
        self._path: Path | None = None
        self._problem: SceneError | None = None
        self._job = NO_JOB

    def commands(self) -> Iterable[Command]:
        yield Command(tr("Compare with a game log…"), self._choose, "tools", icon=icon("file-lines"), group=30)
        tip = tr("Saves the scene, the log's numbers and the versions as a zip, with no names or paths.")
        yield Command(
            tr("Report a mismatch…"), self._report, "tools", icon=icon("bug"), enabled=self.comparison is not None,
            group=30, tip=tip,
        )  # fmt: skip

    def panels(self) -> Iterable[Panel]:
        yield Panel(PANEL, tr("Game log"), self._draw_panel, "lower_right")

    def drop(self, path: Path) -> bool:
        is_log = path.suffix.lower() in LOG_SUFFIXES
        if is_log:
            self._open(path)
        return is_log

    def scene_opened(self) -> None:
        self._forget()

    def scene_edited(self) -> None:
        self._compare(go_there=False)

    def _choose(self) -> None:
        choose_file(self.state, tr("Compare with a game log"), LOG_SUFFIXES, self._open)

    def _open(self, path: Path) -> None:
        self._forget()
        self._path = path
        self.shell.show_panel(PANEL)
        self._compare(go_there=True)

    def _forget(self) -> None:
        self._job.cancel()
        self.comparison = self._path = self._problem = None

    def _compare(self, go_there: bool) -> None:
        scene, path = self.session.scene, self._path
        if path is None:
            return

        def steps() -> Steps[None]:
            try:
                self.comparison, self._problem = (yield from in_thread(lambda _: compare_with_log(scene, path))), None
            except SceneError as error:
                self.comparison, self._problem = None, error
            if go_there:
                self._go_to_difference()

        self._job = self.shell.start(tr("Comparing with the log"), steps(), instead_of=self._job)

    def _start_from_log(self, path: Path) -> None:
        def steps() -> Steps[None]:
            start = yield from in_thread(lambda _: seeded(scene, read_log(path).tracks))
            if scene is self.session.scene and self.session.edit(start.data, tr("Start from the log")):
                self.navigator.select(start.id)
                self.state.messages.info(start.sentence)

        scene = self.session.scene
        self.shell.start(tr("Start from the log"), steps())

    def _report(self) -> None:
        def steps(log: Path, path: Path) -> Steps[None]:
            self.state.messages.info((yield from in_thread(lambda _: write_report(scene, read_log(log), path))))

        scene, log, title = self.session.scene, self._path, tr("Report a mismatch")
        if log:
            choose_file(
                self.state, title, [".zip"], lambda path: self.shell.start(title, steps(log, path)), "mismatch.zip"
            )

    def _go_to_difference(self) -> None:
        if self.comparison and self.comparison.difference:
            self.navigator.select(self.comparison.difference.id or None)
            self.navigator.go_to(Cursor(self.comparison.difference.tick), reveal=True)

    def decorate(self, moment: Moment) -> Moment:
        return moment.adding(self._marks(self.comparison, moment.view.tick)) if self.comparison else moment

    def _marks(self, comparison: LogComparison, now: int) -> Iterator[Mark]:
        selected = self.navigator.selection
        for name in sorted(comparison.paths, key=lambda name: name != selected)[:DRAWN_PATHS]:
            path = comparison.paths[name]
            points = tuple(path[tick] for tick in range(now - DRAWN_TICKS, now + DRAWN_TICKS) if tick in path)
            if len(points) > 1:
                yield LineMark(points, "other_run", dashed=True, dotted_points=True)
            if now in path:
                yield PointMark(path[now], "other_run", tr("In the game") if name == selected else "")

    def timeline_rows(self) -> Iterable[TimelineRow]:
        if self.comparison:
            yield TimelineRow(tr("Game log"), self._draw_lane)

    def _draw_lane(self, lane: Lane) -> None:
        if self.comparison:
            difference = self.comparison.difference
            lane.span(0, difference.tick if difference else self.comparison.last_tick, theme.faded(theme.GOOD, 0.4))
            if difference:
                if lane.marker("difference", difference.tick, theme.ERROR):
                    self._go_to_difference()
                tooltip(self.comparison.sentence)

    def _draw_panel(self) -> None:
        if self._path is None:
            note(tr("Open the game's logs/latest.log, with lines of Carpet, TIS Addition, /data get or our data pack."))
            if primary_button(tr("Open a log…")):
                self._choose()
            return
        if icon_button(icon("rotate"), tr("Read the log again")):
            self._compare(go_there=True)
        imgui.same_line(0, 0)
        if icon_button(icon("xmark"), tr("Close the log")):
            self._forget()
            return
        imgui.same_line(0, 0)
        tip = tr("Starts an entity where the log's last flight, TNT or /data get does.")
        if icon_button(icon("seedling"), tr("Start from the log"), tip=tip):
            self._start_from_log(self._path)
        imgui.same_line(0, 0)
        if icon_button(icon("bug"), tr("Report a mismatch…"), enabled=self.comparison is not None):
            self._report()
        imgui.same_line()
        text(self._path.name, theme.MUTED)
        error_text(self._problem)
        if self.comparison:
            self._draw_comparison(self.comparison)

    def _draw_comparison(self, comparison: LogComparison) -> None:
        state = self.state
        text(comparison.sentence, theme.WARNING if comparison.difference else theme.GOOD, wrap=True)
        if comparison.difference:
            if primary_button(tr("Go to that tick")):
                self._go_to_difference()
            imgui.same_line()
        with disabled(not comparison.expectations):
            clicked = imgui.button(tr("Make it the expectations"))
        if clicked and self.session.edit(with_expectations(self.session.scene, comparison), tr("Expect the game log")):
            state.messages.info(tr("The scene now expects the log. Save it to have a test or a bug report."))
        tooltip(tr("Replaces what the scene expects of these entities with what the game did."))
        for sentence in [*comparison.notes, *comparison.warnings]:
            note(sentence)
        self._draw_positions(comparison)

    def _draw_positions(self, comparison: LogComparison) -> None:
        tick, name = self.navigator.cursor.tick, self.navigator.selection
        track = self.session.timeline.history.tracks.get(name) if isinstance(name, str) else None
        game = comparison.paths.get(name, {}).get(tick) if isinstance(name, str) else None
        if game is None or track is None or not track.has(tick):
            return
        heading(tr("Position of {id} at tick {tick}", id=name, tick=tick))
        if begin_titled_table("positions", ["", tr("In the game"), tr("Ours − game")]):
            for axis, (theirs, ours) in enumerate(zip(game, track.pos(tick), strict=True)):
                gap = theme.MUTED if ours == theirs else theme.WARNING
                cells = ("XYZ"[axis], theme.AXES[axis]), (exact(theirs), theme.TEXT), (f"{ours - theirs:.3g}", gap)
                for content, color in cells:
                    cell(content, color, "mono", theme.SMALL_FONT_SIZE)
            imgui.end_table()
