"""The sweep's panels, and opening one of its runs."""

import math
import threading
from collections.abc import Callable, Iterable
from functools import partial
from typing import Final

from imgui_bundle import imgui

from sandbox.analysis.timeline import Cursor
from sandbox.analysis.workers import Workers, core_count
from sandbox.features.sweeps.plan import Plan
from sandbox.features.sweeps.report import SHOWN_GROUPS, group_title
from sandbox.features.sweeps.result import SweepResult
from sandbox.features.sweeps.sweeping import run_plan
from sandbox.features.sweeps.ui.charts import OutcomeMap, SpreadChart, describe_run
from sandbox.features.sweeps.ui.group_list import Findings, FindingsList
from sandbox.features.sweeps.ui.run_paths import Paths, group_color
from sandbox.features.sweeps.ui.sweep_form import Form
from sandbox.features.sweeps.ui.sweep_saving import draw_saving
from sandbox.physics.core.geometry import Vec3
from sandbox.render.bounds import ground_level
from sandbox.scene import Scene, SceneError
from sandbox.scene.edits.rows import without_keys
from sandbox.text import tr
from sandbox.ui import widgets
from sandbox.ui.dialogs.prompts import question
from sandbox.ui.feature import Command, Feature, Panel
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Job, Steps, in_thread
from sandbox.ui.state.memo import Memo
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets.theme import px

_ENDINGS: Final = ("hit", "removed")
_DECISIVE_STEPS: Final = ("piston_push", "move", "raycast")


class Sweeps(Feature):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.form = Form(self.session.scene)
        self.findings: Findings | None = None
        self.shows_paths, self.chart = True, "map"
        self._job = NO_JOB
        self._stop = threading.Event()
        self._so_far: list[str] = []  # The groups of the sweep in progress.
        self._pointed = Memo[int | None]()

    def commands(self) -> Iterable[Command]:
        yield Command(
            tr("Sweep"), lambda: self.shell.show_panel("sweep"), "tools", "Ctrl+E", widgets.icon("dice"), group=20
        )

    def panels(self) -> Iterable[Panel]:
        yield Panel("sweep", tr("Sweep"), self._draw_panel, "right")
        yield Panel("sweep_charts", tr("Outcomes"), self._draw_charts, "lower_right", scrolls=False)

    def scene_opened(self) -> None:
        self.close()
        self.form, self.findings = Form(self.session.scene), None

    def scene_edited(self) -> None:
        if repr(self.session.scene.data.get("sweep", {})) != repr(self.form.source):
            self.form = Form(self.session.scene)
        self._follow_the_build()

    def _follow_the_build(self) -> None:
        """A sweep on show runs again once its world or schematic has been read again."""
        found, scene = self.findings, self.session.scene
        if not (found and scene.built.include_entries and self.shell.open_panels.get("sweep")):
            return
        swept = found.result.scene
        if (
            swept.built.include_entries == scene.built.include_entries
            and swept.built.included is not scene.built.included
        ):
            shows_a_run = found.opened_scene and found.opened_scene.data is scene.data
            self.start(scene.with_data(swept.data) if shows_a_run else scene)

    def close(self) -> None:
        self._stop.set()
        self._job.cancel()

    @property
    def _base(self) -> Scene:
        """Looking at one of its runs does not change what is swept."""
        found, scene = self.findings, self.session.scene
        return found.result.scene if found and scene is found.opened_scene else scene

    def start(self, base: Scene | None = None) -> None:
        scene, stop = base or self._base, threading.Event()
        plan = self.form.plan(scene)
        if isinstance(plan, SceneError):
            return

        so_far: list[str] = []

        def show(result: SweepResult) -> None:
            so_far[:] = [group_title(result, group) for group in result.groups[:SHOWN_GROUPS]]

        def work(report: Callable[[float], None]) -> Findings | None:
            # Even on one core, a process of its own keeps the window smooth and can be stopped at once.
            with Workers(core_count()) as workers:
                result = run_plan(
                    scene, plan, workers, core_count(), lambda done, n: report(done / n), stop, True, show
                )
            if not len(result):
                return None
            paths = {part.dimension: Paths(result, part.dimension) for part in scene.setup.dimensions}
            return Findings(result, paths, OutcomeMap(result), SpreadChart(result))

        def steps() -> Steps[None]:
            try:
                found = yield from in_thread(work)
            finally:
                stop.set()
            if found:
                found.opened_scene = self.findings.opened_scene if self.findings and self._base is scene else None
                self.findings, self.form.make_room = found, True
                self.shell.show_panel("sweep_charts" if found.result.plan.chosen is None else "sweep")
                if found.result.best and plan.target:
                    self.navigator.look_at(plan.target.dimension)
                    self.director.frame(found.paths[plan.target.dimension].best_flight)

        self.close()
        self._so_far = so_far
        self._stop, self._job = stop, self.shell.start(tr("Sweeping"), steps(), quiet=True)

    def open_run(self, number: int, source: SweepResult | None = None, reveal: bool = False) -> None:
        """As an edit, so undo leads back. It stops where the run first departs from the usual ones."""
        found = self.findings
        if found is None:
            return
        opening = partial(self._open_run, found, number, source or found.result, reveal)
        if without_keys(self._base.data, "sweep") == without_keys(found.result.scene.data, "sweep"):
            opening()
        else:
            message = tr("Opening a run of this sweep takes back the edits that you have made since.")
            self.shell.show(question(tr("Sweep"), message, {tr("Open this run"): opening, tr("Cancel"): None}))

    def _open_run(self, found: Findings, number: int, result: SweepResult, reveal: bool) -> None:
        run = result.run(number)
        if not self.session.edit(result.scene_of(number).data, tr("Open run {number}", number=number), "sweep run"):
            return
        found.opened, found.opened_scene = number if result is found.result else None, self.session.scene
        deviation = None if result.plan.target else result.groups[run.group].deviation
        self.navigator.select(result.plan.subject)
        nearest = next((match.tick for match in result.nearest if match.run == number), run.tick)
        tick = min(deviation.tick, run.tick) if deviation else nearest
        self.session.start(tr("Simulating"), self._show_step(tick, deviation is not None, reveal))

    def _show_step(self, tick: int, went_wrong: bool, reveal: bool) -> Steps[None]:
        timeline, subject = self.session.timeline, self.navigator.selection
        yield from timeline.reaching(tick)
        own = [node for node in timeline.trace(tick).walk() if node.subject == subject]
        # Its end, or else the push or the move that should have gone otherwise.
        kinds = _ENDINGS + _DECISIVE_STEPS * went_wrong
        step = next((node for kind in kinds for node in own if node.kind == kind), None)
        self.navigator.go_to(Cursor(tick, step.path if step else ()), reveal and went_wrong and step is not None)

    def decorate(self, moment: Moment) -> Moment:
        found = self.findings
        if found is None or not self._paths_are_shown:
            return moment
        return moment.adding(found.paths[self.session.dimension].marks(found.only_group, self.navigator.playing))

    @property
    def _paths_are_shown(self) -> bool:
        are_here = self.findings is not None and self.session.dimension in self.findings.paths
        return are_here and self.shows_paths and any(map(self.shell.open_panels.get, ("sweep", "sweep_charts")))

    def context_commands(self, viewport: Viewport) -> Iterable[Command]:
        if self.shell.open_panels.get("sweep") and (place := self._place_under(viewport)):
            yield Command(tr("Make this the target"), partial(self._aim_at, place), icon=widgets.icon("crosshairs"))

    def _aim_at(self, place: Vec3) -> None:
        self.form.aim_at(place, self.session.dimension)

    def _place_under(self, viewport: Viewport) -> Vec3 | None:
        """Where no block is, the point at the height of the ground grid."""
        ground = ground_level(viewport.view, viewport.camera)
        return viewport.hit.point if viewport.hit else viewport.on_plane(1, ground, farthest=math.inf)

    def use_viewport(self, viewport: Viewport) -> bool:
        found = self.findings
        if self.form.is_picking and viewport.hovered and not viewport.dragging:
            imgui.set_mouse_cursor(imgui.MouseCursor_.hand)
            if viewport.clicked and (place := self._place_under(viewport)):
                self._aim_at(place)
            return viewport.clicked
        if not (found and self._paths_are_shown and viewport.hovered) or viewport.dragging or self.shell.tool:
            return False
        if imgui.is_mouse_down(1) or imgui.is_mouse_down(2) or self.director.moving:
            return False
        paths = found.paths[self.session.dimension]
        key = (paths, found.only_group, viewport.mouse, viewport.camera)
        run = self._pointed.get(key, lambda: paths.run_under(viewport, found.only_group))
        if run is None or run == found.opened:
            return False
        describe_run(found.result, run)
        if viewport.clicked:
            self.open_run(run)
        return viewport.clicked

    def _draw_panel(self) -> None:
        self.form.draw(self._base)
        plan = self.form.plan(self._base)
        if self._job.running:
            self._draw_progress(self._job)
            if self._so_far:
                self._draw_groups_so_far()
                return
        else:
            self._draw_buttons(plan)
        if self.findings:
            FindingsList(self.findings, self.session.scene, self.open_run).draw(self._base)
        elif isinstance(plan, Plan):
            widgets.note(tr("Run the scene many times, with another seed or other inputs each time."))

    def _draw_progress(self, job: Job) -> None:
        imgui.progress_bar(job.progress or 0.0, (-px(74), 0))
        imgui.same_line()
        if imgui.button(f"{tr('Stop here')}###stop sweep", (-1, 0)):
            self._stop.set()
        widgets.tooltip(tr("The runs so far are kept"))

    def _draw_groups_so_far(self) -> None:
        widgets.heading(tr("Groups so far"))
        for number, title in enumerate(self._so_far[:]):
            widgets.text(title, group_color(number), wrap=True)

    def _draw_buttons(self, plan: Plan | SceneError) -> None:
        label = tr("Sweep {count:,} runs", count=plan.total) if isinstance(plan, Plan) else tr("Sweep")
        label = tr("Solve for the target") if isinstance(plan, Plan) and plan.solves else label
        if widgets.primary_button(f"{label}###start sweep", width=-3 * (imgui.get_frame_height() + px(4))):
            self.start()
        imgui.same_line(0, px(2))
        if widgets.icon_button(widgets.icon("route"), tr("Show the paths"), active=self.shows_paths):
            self.shows_paths = not self.shows_paths
        imgui.same_line(0, px(2))
        if widgets.icon_button(
            widgets.icon("thumbtack"), tr("Keep these options in the scene"), enabled=isinstance(plan, Plan)
        ):
            self.session.edit(self.session.scene.data | {"sweep": self.form.table()}, tr("Sweep"))
        imgui.same_line(0, px(2))
        if widgets.icon_button(widgets.icon("file-export"), tr("Save the results"), enabled=self.findings is not None):
            imgui.open_popup("save sweep")
        if imgui.begin_popup("save sweep"):
            if self.findings:
                draw_saving(self.state, self.findings)
            imgui.end_popup()
        if isinstance(plan, SceneError):
            widgets.error_text(plan)

    def _draw_charts(self) -> None:
        found = self.findings
        if found is None:
            widgets.note(tr("A sweep's map and spread appear here."))
            return
        is_map = self.chart == "map"
        label = tr("Show the spread in each tick") if is_map else tr("Show the map of outcomes")
        if widgets.icon_button(widgets.icon("chart-line" if is_map else "table-cells"), label):
            self.chart = "spread" if is_map else "map"
        imgui.same_line(0, px(4))
        if is_map:
            if (run := found.map.draw(found.only_group, found.opened)) is not None:
                self.open_run(run)
        elif (tick := found.spread.draw(found.only_group, self.navigator.playhead.time)) is not None:
            self.navigator.go_to(Cursor(tick))
