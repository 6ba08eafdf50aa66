"""Goes from stop to stop. In between, the learner may step, turn and edit as always."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from sandbox.analysis.navigation.playback import Playhead
from sandbox.analysis.timeline import Cursor
from sandbox.features.teaching.lesson import Lesson, Visit, Words
from sandbox.features.teaching.playing import shots_to
from sandbox.features.teaching.runs import Runs, Side
from sandbox.features.teaching.shots import Shot, at_step
from sandbox.features.teaching.ui.clips.band import Band
from sandbox.features.teaching.ui.clips.cameras import Aim, Operator
from sandbox.features.teaching.ui.clips.painting import Layout, lay_out
from sandbox.features.teaching.ui.clips.posing import Presenter
from sandbox.features.teaching.ui.clips.slate import Pane, Slate, commentary, pane_of, steadied, with_overlays
from sandbox.features.teaching.ui.lessons.annotation_tool import AnnotationTool
from sandbox.features.teaching.ui.lessons.player_controls import CONTROLS_WIDTH, draw_controls, draw_lane
from sandbox.physics.core.geometry import added, subtracted
from sandbox.render.lettering.labels import Rectangle
from sandbox.scene.build.roster import leading_entity
from sandbox.scene.bundled import bundled_scenes
from sandbox.scene.schema.lessons.clip import ClipOptions
from sandbox.text import language, tr
from sandbox.ui.feature import Command, TimelineRow
from sandbox.ui.state import ViewerState
from sandbox.ui.state.director import FLIGHT_SECONDS
from sandbox.ui.state.jobs import NO_JOB, Steps, Waiting
from sandbox.ui.state.memo import Memo
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.viewport.stage import CAPTION_SIZE
from sandbox.ui.widgets import icon, primary_button, tooltip
from sandbox.ui.widgets.theme import px


class LessonPlayer(Presenter):
    order = 99  # At a stop it replaces the moment, and with it the marks of other features, which no caption explains.

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.index: int | None = None  # Of the current stop.
        self._job = NO_JOB
        self.sequel: Path | None = None  # The next bundled scene.
        self._way: list[tuple[Shot, tuple[Aim, ...]]] = []  # The first is under way; the last stays.
        self._elapsed = 0.0
        self._placed: Playhead | None = None  # Where we last put the playhead.
        self._was_at_stop = False  # In the last frame. An edit moves the cursor before we hear of it.
        self._overlays = self.director.overlays  # The user's, on arrival.
        self._words: dict[int, Words] = {}
        self._layout = Memo[Layout]()
        self._panes = Memo[list[Pane]]()
        self._use_scene()

    @property
    def visit(self) -> Visit | None:
        return None if self.index is None else self.lesson.visit(self.index)

    @property
    def at_stop(self) -> bool:
        """Or on the way to it."""
        return self.index is not None and self.navigator.playhead == self._placed

    @property
    def _options(self) -> ClipOptions:
        return self.session.scene.extras.get("clip") or ClipOptions()

    def go(self, index: int, keep_camera: bool = False, again: bool = False) -> None:
        """Animated, once the stops have been found: from the cursor, or `again` from the stop before."""
        self._job.cancel()
        self._job = self.shell.start(tr("Finding the lesson's steps"), self._prepare(index, keep_camera, again))

    def open(self, path: Path) -> None:
        """Another scene, at its first stop if it has any."""
        self.session.open(path, lambda: self.go(0) if self.session.scene.stops else None)

    def leave(self) -> None:
        self._job.cancel()
        self.index = self.slate = None
        self._show(Side(self.session.scene.version, self.lesson.runs.own, self.navigator.cursor))

    def scene_opened(self) -> None:
        self._job.cancel()
        self.index = self.slate = None
        self._words.clear()
        self.sequel = dict(pairwise(bundled_scenes().values())).get(self.session.scene.path or Path())
        self._use_scene()

    def scene_edited(self) -> None:
        """The stop is found again, under the camera as it is."""
        self._job.cancel()
        self._use_scene()
        if self.index is None or not self.lesson.stops:
            self.index = self.slate = None
            return
        self.index = min(self.index, len(self.lesson.stops) - 1)
        visit = self.lesson.visit(self.index)
        self._plan(shots_to(visit, None, self._options, 0.0))
        if self._was_at_stop:
            self._show(visit.sides[0])
            self._elapsed, self._placed = 0.0, Playhead(visit.sides[0].cursor)

    def commands(self) -> Iterable[Command]:
        count, index = len(self.session.scene.stops), self.index
        go = partial(Command, menu="go", group=25)
        following = 0 if index is None else index + 1
        label = tr("Start the lesson") if index is None else tr("Next stop")
        onward = partial(go, shortcut="PageDown|Shift+Right")
        if count and following == count and self.sequel:
            yield onward(tr("Next lesson"), partial(self.open, self.sequel))
        else:
            yield onward(label, partial(self.go, following), enabled=following < count)
        yield go(
            tr("Previous stop"), partial(self.go, following - 2), shortcut="PageUp|Shift+Left", enabled=bool(index)
        )
        yield go(tr("Leave the lesson"), self.leave, enabled=index is not None)

    def timeline_rows(self) -> Iterable[TimelineRow]:
        if self.index is not None:
            yield TimelineRow(tr("Lesson"), partial(draw_lane, self))

    def update(self, seconds: float) -> None:
        if not (self._way and self.at_stop) or self.navigator.playing:
            return
        self._elapsed += seconds
        while len(self._way) > 1 and self._elapsed >= self._way[0][0].seconds:
            self._elapsed -= self._way.pop(0)[0].seconds
            self._take_aim()
        shot = self._way[0][0]
        self._placed = shot.playhead(0, self._elapsed)
        self.navigator.place(self._placed)

    def claim_view(self, area: Rectangle) -> Rectangle:
        visit = self.visit
        if visit is None or self.index is None:
            return area
        self._words[self.index], self._was_at_stop = visit.words, self.at_stop
        self.slate = self._make_slate(visit)
        band = Band(self._options.caption_style, CAPTION_SIZE, px(CONTROLS_WIDTH))

        def share_out() -> Layout:
            layout = lay_out(area, list(self._words.values()), [visit.readouts], band)
            return layout._replace(band=layout.band._replace(height=max(layout.band.height, px(78))))

        key = (area, tuple(self._words.values()), visit.readouts, self.state.canvas.scale, band)
        layout = self._layout.get(key, share_out)
        picture = self.present(layout)
        draw_controls(self, self.index, layout.for_slate(self.slate).band_area(len(visit.sides)))
        return picture

    def decorate(self, moment: Moment) -> Moment:
        if self.slate and self.at_stop and isinstance(self.shell.tool, AnnotationTool | None):
            return replace(self.slate.panes[0].moment, camera=moment.camera)
        return replace(moment, heading="", caption="") if self.slate else moment

    def use_viewport(self, viewport: Viewport) -> bool:
        if self.session.scene.stops and self.index is None and self.shell.interactive and not self.shell.tool:
            with viewport.card("lesson", padding=4):
                if primary_button(f"{icon('graduation-cap')}  {tr('Start the lesson')}"):
                    self.go(0)
                tooltip(tr("Stops: {count}", count=len(self.session.scene.stops)), "PageDown")
        return super().use_viewport(viewport)

    def _use_scene(self) -> None:
        subject = self.session.scene.camera.get("follow") or leading_entity(self.session.timeline.setup)
        self.lesson = Lesson(Runs(self.session.scene, self.session.timeline), subject)
        self._words = {index: words for index, words in self._words.items() if index < len(self.session.scene.stops)}

    def _prepare(self, index: int, keep_camera: bool, again: bool) -> Steps[None]:
        lesson = self.lesson
        for number, stop in enumerate(lesson.stops):
            yield from lesson.runs.own.reaching(stop.tick or 0)
            self._words[number] = lesson.visit(number).words
            yield number / len(lesson.stops)
        visit = lesson.visit(index)
        start = None if keep_camera else Side("", self.session.timeline, self.navigator.cursor)
        if again:
            start = lesson.visit(index - 1).sides[0] if index else visit.sides[0]._replace(cursor=Cursor(0))
        self._plan(shots_to(visit, start, self._options, FLIGHT_SECONDS, brisk=True))
        self.index, self._elapsed, self._overlays = index, 0.0, self.director.overlays
        self._show(visit.sides[0])
        shot = self._way[0][0]
        self._placed = shot.playhead(0, 0.0)
        self.navigator.place(self._placed)
        if not keep_camera:
            self._take_aim()
        self._job.quiet = True
        while self.at_stop and (len(self._way) > 1 or self._placed != Playhead(visit.sides[0].cursor)):
            yield Waiting()

    def _plan(self, shots: list[Shot]) -> None:
        def aspect_of(shot: Shot) -> float:
            layout = self._layout.latest
            return layout.aspect(shot) if layout else self.director.aspect * 1.2 / len(shot.sides)

        operator = Operator(self.session.scene.camera, {}, self.session.scene.ticks)
        aims = operator.aims(shots, aspect_of, Aim(self.director.camera, self.director.followed))
        self._way = list(zip(shots, aims, strict=True))

    def _show(self, side: Side) -> None:
        if self.session.timeline is not side.timeline:
            self.session.use_timeline(side.timeline)
        self.navigator.go_to(side.cursor)
        self.navigator.select(side.subject or self.navigator.selection)

    def _take_aim(self) -> None:
        shot, aims = self._way[0]
        self.director.follow(aims[0].follow)
        self.director.fly_to(aims[0].camera_in(shot.sides[0], self.navigator.view))

    def _make_slate(self, visit: Visit) -> Slate:
        key = (
            self.navigator.playhead,
            self.director.overlays,
            self.navigator.selection,
            self.session.revision,
            self.index,
            language(),
            self.at_stop,
            self._elapsed if self._way[0][0].passing else None,
        )
        first, *others = self._panes.get(key, lambda: self._make_panes(visit))
        aims = self._way[0][1]
        for number, pane in enumerate(others):
            # The second picture turns and zooms with the first.
            target = added(self.director.camera.target, subtracted(aims[-1].camera.target, aims[0].camera.target))
            moment = replace(pane.moment, camera=replace(self.director.camera, target=target))
            moment = moment.with_options(antialiasing="fast" if self.director.moving or self.shell.jobs else "best")
            others[number] = pane._replace(moment=moment.following(self.director.followed))
        if self.at_stop:
            return Slate((first, *others), visit.words)
        words = commentary([pane.side for pane in (first, *others)], self.navigator.cursor, self.session.scene.title)
        return Slate((first, *others), words._replace(position=visit.words.position))

    def _make_panes(self, visit: Visit) -> list[Pane]:
        overlays, navigator = self.director.overlays, self.navigator

        def panes_of(shot: Shot, playheads: Iterable[Playhead]) -> list[Pane]:
            shot = replace(shot, sides=tuple(side._replace(subject=navigator.selection) for side in shot.sides))
            panes = (pane_of(shot, *each, self.director.camera, overlays) for each in enumerate(playheads))
            return [pane._replace(moment=pane.moment.with_signs_of(self.session.scene)) for pane in panes]

        if not self.at_stop:
            is_stops_run = self.session.timeline is visit.sides[0].timeline
            version = visit.sides[0].version if is_stops_run else self.session.scene.version
            sides = at_step(
                [Side(version, self.session.timeline, navigator.cursor), *visit.sides[1:]], navigator.cursor
            )
            return panes_of(Shot(1.0, sides), (Playhead(side.cursor, navigator.playhead.fraction) for side in sides))
        # A switch that the learner has flipped since arriving wins over the stop's.
        flipped = {name for name, value in vars(overlays).items() if value != getattr(self._overlays, name)}
        overlays = with_overlays(
            overlays, {key: each for key, each in visit.stop.overlays.items() if key not in flipped}
        )
        shot, goal = replace(self._way[0][0], visit=visit), replace(self._way[-1][0], visit=visit)
        panes = panes_of(shot, (shot.playhead(number, self._elapsed) for number in range(len(shot.sides))))
        if self._placed == Playhead(visit.sides[0].cursor) and not shot.passing:
            return panes[:1] + [pane._replace(moment=replace(pane.moment, legend=())) for pane in panes[1:]]
        at_rest = zip(panes_of(goal, (Playhead(side.cursor) for side in goal.sides)), self._way[-1][1], strict=True)
        aimed = [pane._replace(moment=replace(pane.moment, camera=aim.camera)) for pane, aim in at_rest]
        return list(steadied(panes, aimed))
