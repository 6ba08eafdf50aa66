"""What a sweep found, as a list of its groups of runs."""

from collections.abc import Callable
from dataclasses import dataclass

from imgui_bundle import imgui

from sandbox.features.sweeps.report import (
    SHOWN_GROUPS,
    candidate_rows,
    candidates,
    group_cause,
    group_state,
    group_title,
    headline,
    inputs_text,
    match_text,
)
from sandbox.features.sweeps.result import SweepResult
from sandbox.features.sweeps.running.batch import physics_of
from sandbox.features.sweeps.ui.charts import OutcomeMap, SpreadChart
from sandbox.features.sweeps.ui.run_paths import Paths, group_color
from sandbox.features.sweeps.verdict import verdict_details
from sandbox.scene import Scene
from sandbox.text import point, tr
from sandbox.ui import widgets
from sandbox.ui.widgets import theme
from sandbox.ui.widgets.theme import px


@dataclass
class Findings:
    result: SweepResult
    paths: dict[str, Paths]  # By dimension.
    map: OutcomeMap
    spread: SpreadChart
    only_group: int | None = None
    opened: int | None = None
    opened_scene: Scene | None = None

    def __post_init__(self) -> None:
        self.aligned = [self.result.is_aligned(group) for group in self.result.groups[:SHOWN_GROUPS]]


@dataclass
class FindingsList:
    found: Findings
    scene: Scene  # The one that is shown.
    open_run: Callable[[int, SweepResult | None, bool], None]

    def draw(self, base: Scene) -> None:
        """`base` is the scene that a new sweep would vary."""
        found, result = self.found, self.found.result
        now, then = (physics_of(scene.data) | {"ticks": scene.ticks} for scene in (base, result.scene))
        if now != then:
            widgets.text(tr("The scene has changed since this sweep."), theme.WARNING, wrap=True)
        if result.cancelled:
            widgets.text(headline(result), theme.WARNING, wrap=True)
        for warning in result.warnings:
            widgets.text(warning, theme.WARNING, wrap=True)
        with widgets.font("bold"):
            widgets.text(result.verdict, theme.CHANGED, wrap=True)
        for line in verdict_details(result):
            widgets.note(line)
        if result.best:
            self._draw_matches(result)
        if result.plan.chosen is not None:
            widgets.note(headline(result))
            return
        for number in range(min(len(result.groups), SHOWN_GROUPS)):
            self._draw_group(found, number)
        if rest := [group.count for group in result.groups[SHOWN_GROUPS:]]:
            widgets.note(tr("{runs:,} more runs are in {groups:,} smaller groups.", runs=sum(rest), groups=len(rest)))

    def _draw_matches(self, result: SweepResult) -> None:
        widgets.heading(tr("Nearest to the target"))
        rows = candidate_rows(result)
        flags = imgui.TableFlags_.sizing_fixed_fit | imgui.TableFlags_.scroll_x | imgui.TableFlags_.row_bg
        with widgets.font("regular", theme.SMALL_FONT_SIZE):
            height = (len(rows) + 1) * imgui.get_frame_height()
            if not imgui.begin_table("candidates", len(rows[0]) - 1, flags, (0, height)):
                return
            for index, (row, listed) in enumerate(zip(rows, [None, *candidates(result)], strict=True)):
                imgui.table_next_column()
                whole_row = imgui.SelectableFlags_.span_all_columns
                if listed is None:
                    widgets.text(row[0].removesuffix(".copies"), theme.MUTED)
                elif imgui.selectable(f"{row[0]}##candidate {index}", False, whole_row)[0]:
                    self.open_run(listed[1].run, listed[0], False)
                if listed:
                    widgets.tooltip(tr("Open this run"), details=f"{match_text(listed[1])}\n{point(listed[1].pos)}")
                # The error comes before the position, which a narrow panel has to scroll to.
                inputs = len(rows[0]) - rows[0][::-1].index("x") - 1
                for text in [*row[1:inputs], *row[inputs + 3 : -1], *row[inputs : inputs + 3]]:
                    imgui.table_next_column()
                    widgets.text(text.removesuffix(".copies"), theme.TEXT if listed else theme.MUTED)
            imgui.end_table()

    def _draw_group(self, found: Findings, number: int) -> None:
        result, group = found.result, found.result.groups[number]
        imgui.push_id(number)
        imgui.separator()
        with widgets.colors(text=group_color(number)):
            icon = widgets.icon("circle-check" if found.aligned[number] else "play" if result.plan.target else "bug")
            opens = widgets.icon_button(icon, tr("Open one of these runs"), tip=tr("Again for the next"))
            imgui.same_line(0, 0)
            if widgets.icon_button(widgets.icon("eye"), tr("Show only these"), active=found.only_group == number):
                found.only_group = None if found.only_group == number else number
        if opens:
            later = group.runs[group.runs > (found.opened or 0)] if found.opened in group.runs else group.runs
            self.open_run(int((later if len(later) else group.runs)[0]), None, True)
        imgui.same_line(0, px(4))
        imgui.begin_group()
        widgets.text(group_title(result, group), group_color(number), wrap=True)
        with widgets.font("regular", theme.SMALL_FONT_SIZE):
            if cause := group_cause(group):
                widgets.text(cause, wrap=True)
            for line in group_state(result, group):
                widgets.note(line)
            if found.opened is not None and self.scene is found.opened_scene and found.opened in group.runs:
                inputs = inputs_text(result.run(found.opened).inputs)
                widgets.text(tr("Open: run {number}, {inputs}", number=found.opened, inputs=inputs), theme.ACCENT, True)
        imgui.end_group()
        imgui.pop_id()
