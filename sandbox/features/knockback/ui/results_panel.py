"""The selected profile's hits one by one, and where its victims come to rest when chance takes part."""

from collections.abc import Iterator
from typing import Final

import numpy as np
from imgui_bundle import ImVec4, imgui, implot

from sandbox.analysis.marks import Mark, PointMark
from sandbox.features.knockback.scatter import is_random, sample_outcomes, scatter_of
from sandbox.features.knockback.scenario import MELEE_REACH
from sandbox.features.knockback.tables import blow_velocity, scatter_sentence
from sandbox.features.knockback.ui.bench import Bench
from sandbox.physics.core.geometry import Vec3
from sandbox.text import tr
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps
from sandbox.ui.widgets import font, note, text, theme, tooltip
from sandbox.ui.widgets.cells import begin_titled_table, cell
from sandbox.ui.widgets.theme import px

SAMPLES: Final = 400
_BINS: Final = 20
_DOTS: Final = 120


class ResultsPanel:
    def __init__(self, state: ViewerState, bench: Bench) -> None:
        self.state, self.bench = state, bench
        self.distances: list[float] = []
        self._ends: list[Vec3] = []
        self._sampled: object = None
        self._job = NO_JOB

    def keep_sampling(self, paused: bool) -> None:
        """Drop the samples of other settings. Unless `paused`, begin on those of the present ones."""
        scenario, profile = key = self.bench.scenario, self.bench.selected.profile
        if key == self._sampled:
            return
        self._job.cancel()
        self.distances, self._ends, self._sampled = [], [], None if paused else key

        def steps() -> Steps[None]:
            for outcome in sample_outcomes(scenario, profile, SAMPLES):
                self.distances.append(outcome.distance)
                self._ends.append(outcome.path[-1])
                yield len(self.distances) / SAMPLES

        if not paused and is_random(scenario, profile):
            self._job = self.state.shell.start(tr("Simulating"), steps(), quiet=True)

    def marks(self) -> Iterator[Mark]:
        # Dots that came one by one would have the view redrawn for each.
        ends = self._ends[:_DOTS] if len(self._ends) >= _DOTS else []
        return (PointMark(end, "landing", color=self.bench.selected.color, opacity=0.35) for end in ends)

    def draw(self) -> None:
        with font("regular", theme.SMALL_FONT_SIZE):
            if self.distances:
                self._draw_histogram()
            self._draw_blows()
            if not is_random(self.bench.scenario, self.bench.selected.profile):
                note(tr("With jitter, a histogram of the distances appears here."))

    def _draw_histogram(self) -> None:
        scatter = scatter_of(self.distances, _BINS)
        edges = np.array(scatter.edges)
        implot.set_next_axes_to_fit()
        for part, color in [("frame_bg", theme.CLEAR), ("plot_bg", theme.BAR), ("axis_text", theme.MUTED)]:
            implot.get_style().set_color_(implot.Col_[part], ImVec4(*color))
        if implot.begin_plot("##histogram", (-1, px(115)), implot.Flags_.canvas_only | implot.Flags_.no_inputs):
            ink = ImVec4(*self.bench.selected.color)
            width = 0.85 * float(edges[1] - edges[0]) or 0.01
            counts = np.array(scatter.counts, dtype=np.float64)
            implot.plot_bars(
                "distances", (edges[:-1] + edges[1:]) / 2, counts, width, implot.Spec(fill_color=ink, line_color=ink)
            )
            implot.end_plot()
        note(scatter_sentence(scatter))

    def _draw_blows(self) -> None:
        bench = self.bench
        outcome = bench.outcome(bench.selected)
        if begin_titled_table("hits", [tr("Hit"), tr("Reach"), tr("Velocity sent")]):
            for index, blow in enumerate(outcome.blows):
                imgui.table_next_column()
                flags = imgui.SelectableFlags_.span_all_columns
                if imgui.selectable(f"{index + 1}###hit {index + 1}", index == bench.chosen_blow, flags)[0]:
                    bench.blow = index
                too_far = blow.reach > MELEE_REACH
                tooltip(tr("Tick {tick}", tick=blow.tick), details=tr("A player reaches only 3 blocks.") * too_far)
                cell(f"{blow.reach:.2f}", theme.WARNING if too_far else theme.TEXT)
                cell(blow_velocity(blow), theme.TEXT if blow.velocity else theme.WARNING)
            imgui.end_table()
        note(tr("The victim touches down after {landing} blocks, and slides on.", landing=f"{outcome.landing:.3f}"))
        if not outcome.settled:
            text(tr("The victim never comes to rest here, so the run is cut short."), theme.WARNING, wrap=True)
