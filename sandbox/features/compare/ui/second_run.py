"""A second run drawn over the first: another file, another version, or the scene as it was before some edits."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from sandbox.analysis.marks import DimensionMark, LabelMark, Mark
from sandbox.analysis.navigation.playback import Playhead, view_at
from sandbox.analysis.navigation.walk import lineage, same_place
from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.analysis.trails import trail_marks
from sandbox.analysis.world_view import WorldView
from sandbox.features.compare import sentences
from sandbox.features.compare.comparison import compare
from sandbox.features.compare.lining_up import Sides, line_up, load_beside
from sandbox.features.compare.ui.difference_list import OTHER, Report
from sandbox.formats.saves.folders import LEVEL_FILE
from sandbox.formats.schematics import SUFFIXES
from sandbox.physics.core.geometry import Vec3, subtracted
from sandbox.physics.core.rules import RELEASES
from sandbox.render.options import Ghost
from sandbox.scene import Scene
from sandbox.scene.build.roster import leading_entity
from sandbox.scene.loading import SCENE_SUFFIXES
from sandbox.text import exact, number, tr
from sandbox.ui import widgets
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.feature import Command, Feature, Panel, TimelineRow
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps, in_thread
from sandbox.ui.state.memo import Memo
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.widgets.lane import Lane

_OFF, _BEFORE_EDITS, _BEFORE_LAST_EDIT, _FILE = "off", "before", "last", "file"
_COMPARABLE = (*SCENE_SUFFIXES, *SUFFIXES, LEVEL_FILE)


class Comparison(Feature):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.against = _OFF  # Or `_BEFORE_EDITS`, `_BEFORE_LAST_EDIT`, `_FILE` or a release.
        self.baseline: Scene = self.session.scene
        self.file: Scene | None = None
        self.other: Timeline | None = None
        self.report: Report | None = None
        self._job = NO_JOB
        self._ticks = 0  # How many were compared.
        self._counterpart = Memo[tuple[Playhead, WorldView]]()

    def commands(self) -> Iterable[Command]:
        show = partial(self.shell.show_panel, "comparison")
        yield Command(tr("Compare two runs"), show, "tools", "Ctrl+K", widgets.icon("code-compare"), group=20)

    def panels(self) -> Iterable[Panel]:
        yield Panel("comparison", tr("Compare"), self._draw_panel, "right")

    def scene_opened(self) -> None:
        self.baseline, self.file = self.session.scene, None  # It was cut and placed to suit the scene before.
        self.compare(_OFF)

    def scene_edited(self) -> None:
        self.compare(self.against)

    def update(self, seconds: float) -> None:
        if self.other and self._ticks < self.session.length and not self._job.running:
            self.compare(self.against)

    def compare_with_file(self, path: Path) -> None:
        self.file = load_beside(self.session.scene, path)
        self.compare(_FILE, reveal=True)

    def compare(self, against: str, reveal: bool = False) -> None:
        self._job.cancel()
        self.against, self.other, self.report = _OFF, None, None
        if against != _OFF:
            known = {_BEFORE_EDITS: self.baseline, _BEFORE_LAST_EDIT: self.session.document.previous_scene}
            other = self.file if against == _FILE else known.get(against)
            other = other or self.session.scene.with_version(against)
            self.against, self._ticks = against, self.session.length
            self._job = self.shell.start(tr("Comparing"), self._run(self.session.scene, other, reveal))

    def _run(self, scene: Scene, other: Scene, reveal: bool) -> Steps[None]:
        sides = Sides(scene.setup, other.setup, self._ticks)
        if self.against == _FILE:
            sides = yield from in_thread(lambda _: line_up(scene, other, may_borrow=False))
        self.other = timeline = Timeline(sides.theirs)
        subject = self.navigator.watched or leading_entity(sides.theirs)
        found = yield from compare(sides.mine, sides.theirs, self._ticks, subject)
        self.report = Report(self.state, found, sides)
        if reveal and found.faults and found.faults[0].culprits:
            self.report.show(found.faults[0].culprits[0])
        yield from timeline.reaching(self._ticks)

    @property
    def names(self) -> sentences.Names:
        if self.against == _FILE and self.file and self.file.path:
            return tr("this scene"), self.file.path.name
        if self.against in (_BEFORE_EDITS, _BEFORE_LAST_EDIT):
            return tr("the edited scene"), tr("the earlier scene")
        return self.session.scene.version, self.against

    def _other_place(self) -> tuple[Playhead, WorldView] | None:
        """The counterpart of the step at the cursor, and the other run's world there."""
        other, playhead, (tick, path) = self.other, self.navigator.playhead, self.navigator.cursor
        if other is None or tick > other.reached + 1:
            return None

        def find() -> tuple[Playhead, WorldView]:
            steps = lineage(self.session.timeline.trace(tick), self.navigator.node.path) if path else []
            place = Playhead(Cursor(tick, same_place(steps, other.trace(tick)) if path else ()), playhead.fraction)
            return place, view_at(other, place).seen_from(self.session.dimension)

        return self._counterpart.get((other, playhead, self.session.dimension), find)

    def decorate(self, moment: Moment) -> Moment:
        if self.report and self.shell.open_panels.get("comparison"):
            moment = self.report.decorate(moment)
        if self.other is None or not (place := self._other_place()):
            return moment
        (playhead, view), selected = place, self.navigator.watched
        trails = trail_marks(self.other, playhead, view, selected)
        marks: list[Mark] = [replace(mark, color=OTHER) for mark in trails]
        if selected in view.entities:
            theirs, mine = view.entities[selected], moment.view.entities.get(selected)
            if mine is None or mine.pos != theirs.pos:
                marks.append(LabelMark(Vec3(theirs.pos.x, theirs.box[4], theirs.pos.z), "other_run", self.names[1]))
            if mine is not None and mine.pos != theirs.pos:
                gap = math.dist(theirs.pos, mine.pos)
                marks.append(DimensionMark(mine.pos, theirs.pos, "other_run", f"Δ {number(gap)}"))
        return moment.adding(marks, [Ghost(entity, 0.45, OTHER) for entity in view.entities.values()])

    def timeline_rows(self) -> Iterable[TimelineRow]:
        if self.report and (parting := self.report.found.parting) and not parting.is_harmless:
            yield TimelineRow(tr("Difference"), self._draw_row)

    def _draw_row(self, lane: Lane) -> None:
        found = self.report and self.report.found
        for index, parting in enumerate(filter(None, (found.parting, found.effect)) if found else ()):
            lane.span(parting.tick, self.session.length, OTHER, 2)
            if lane.marker(f"parting {index}", parting.tick, OTHER, "triangle"):
                self.navigator.go_to(parting.cursors[0], reveal=True)
            widgets.tooltip(sentences.difference_sentence(parting, self.names))

    def _draw_panel(self) -> None:
        choices = {
            _OFF: tr("Nothing"),
            _BEFORE_EDITS: tr("Before my edits"),
            _BEFORE_LAST_EDIT: tr("Before the last edit"),
        }
        choices |= {_FILE: self.file.path.name} if self.file and self.file.path else {}
        choices |= {release: release for release in reversed(RELEASES) if release != self.session.scene.version}
        widgets.text(tr("Compare with"))
        button = f"{widgets.icon('folder-open')} {tr('A file…')}"
        room = imgui.calc_text_size(button).x + 2 * imgui.get_style().frame_padding.x + imgui.get_style().item_spacing.x
        picked = widgets.choice("##against", self.against if self.against in choices else _OFF, choices, -room)
        if picked != self.against:
            with self.state.messages.guard():
                self.compare(picked)
        imgui.same_line()
        if imgui.button(f"{button}###compare with a file"):
            choose_file(self.state, tr("Compare with"), _COMPARABLE, self.compare_with_file)
        if self.against == _BEFORE_EDITS and imgui.button(tr("Count edits from now")):
            self.baseline = self.session.scene
            self.compare(_BEFORE_EDITS)
        if self.against == _OFF:
            widgets.note(
                tr("Run a build that works, another game version, or the scene before your edits beside this one.")
            )
        elif self.report is not None:
            self.report.draw(self.names)
            self._draw_gap()

    def _draw_gap(self) -> None:
        selected, place = self.navigator.watched or "", self._other_place()
        mine, theirs = self.navigator.view.entities.get(selected), place and place[1].entities.get(selected)
        if not (mine and theirs):
            return
        widgets.heading(tr("{entity}: theirs minus ours", entity=selected))
        with widgets.font("mono"):
            for field in ("pos", "vel"):
                for axis, gap in zip("xyz", subtracted(theirs.fields[field], mine.fields[field]), strict=True):
                    widgets.text(f"{field}.{axis}  {exact(gap)}")
