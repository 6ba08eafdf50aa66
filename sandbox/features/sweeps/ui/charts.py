"""The map of outcomes against two numbers, and the spread against time."""

from typing import Final

import numpy as np
from imgui_bundle import ImVec4, imgui, implot

from sandbox.features.sweeps.inputs import SEED, VERSION
from sandbox.features.sweeps.report import inputs_text, spread_text
from sandbox.features.sweeps.result import SweepResult
from sandbox.features.sweeps.running.batch import Numbers, Spread
from sandbox.features.sweeps.ui.run_paths import COLORED_GROUPS, group_color
from sandbox.physics.core.rules import RELEASES, release_index
from sandbox.scene.schema.sweep_keys import FIELDS
from sandbox.text import tr
from sandbox.ui import widgets
from sandbox.ui.widgets import theme
from sandbox.ui.widgets.plots import draw_curve, draw_playhead, plot, was_clicked
from sandbox.ui.widgets.theme import packed, px

_POINTS_A_GROUP: Final = 5000
_FLOOR: Final = 1e-17  # Where a spread of 0 is drawn on the logarithmic axis.


def describe_run(result: SweepResult, number: int) -> None:
    run = result.run(number)
    with widgets.tooltip_window():
        widgets.text(tr("Run {number}", number=number), group_color(run.group))
        widgets.text(inputs_text(run.inputs).replace(", ", "\n"))
        widgets.text(tr("Click to open it"), theme.MUTED)


class OutcomeMap:
    def __init__(self, result: SweepResult) -> None:
        self.result = result
        groups = np.minimum(result.group_numbers, COLORED_GROUPS)
        layers = [np.flatnonzero(groups == group) for group in range(COLORED_GROUPS + 1)]
        # An even stride would line up with a grid's rows.
        self._rows = np.concatenate([np.random.default_rng(0).permutation(r)[:_POINTS_A_GROUP] for r in layers])
        self._groups, outcomes = result.group_numbers[self._rows], result.outcomes[self._rows]
        self._runs = outcomes["run"]
        settings = [result.plan.settings(run) for run in self._runs.tolist()]
        self.columns: dict[str, Numbers] = {
            varied.name: np.array(
                [release_index(str(s[varied])) if varied == VERSION else s[varied] for s in settings], float
            )
            for varied in result.plan.inputs
        }
        self.columns |= {f"first vel.{letter}": outcomes["first_vel"][:, axis] for axis, letter in enumerate("xyz")}
        self.columns |= {f"last {name}": outcomes["state"][:, column] for column, name in enumerate(FIELDS)}
        if result.plan.target:
            self.columns["distance"] = outcomes["distance"]
        # Neighbouring seeds have nothing in common, but the throws that they give do.
        wanted = [varied.name for varied in result.plan.inputs if varied != SEED]
        wanted += ["distance", "first vel.x", "first vel.z"]
        varying = [n for n in [*wanted, *self.columns] if n in self.columns and len(np.unique(self.columns[n])) > 1]
        self.names = [*dict.fromkeys([*varying, *self.columns])][:2]
        self._fitted: list[str] = []

    def _label(self, name: str) -> str:
        when, _, field = name.partition(" ")
        if name == "distance":
            return tr("distance to the target")
        if when == "first" and field.startswith("vel."):
            return tr("first {field}", field=field)
        return tr("last {field}", field=field) if when == "last" and field in FIELDS else name

    def draw(self, only_group: int | None, opened: int | None) -> int | None:
        """Returns a run that was clicked."""
        labels, width = {name: self._label(name) for name in self.columns}, imgui.get_content_region_avail().x / 2
        for index, glyph in enumerate(("arrow-right", "arrow-up")):
            imgui.align_text_to_frame_padding()
            widgets.text(widgets.icon(glyph), theme.MUTED)
            imgui.same_line(0, px(3))
            self.names[index] = widgets.choice(f"##map axis {index}", self.names[index], labels, width - px(22))
            if not index:
                imgui.same_line(0, px(5))
        fit, self._fitted = self._fitted != self.names, self.names[:]
        with plot("##outcome map", fit) as is_open:
            return self._draw_points(only_group, opened) if is_open else None

    def _draw_points(self, only_group: int | None, opened: int | None) -> int | None:
        for axis, name in zip((implot.ImAxis_.x1, implot.ImAxis_.y1), self.names, strict=True):
            implot.setup_axis_format(axis, "%.10g")
            if name == VERSION.name:
                places = np.unique(self.columns[name]).tolist()
                places = places[:: 1 + len(places) // 6]
                implot.setup_axis_ticks(axis, places, [list(RELEASES)[int(place)] for place in places])
        xs, ys = (self.columns[name] for name in self.names)
        shown = np.isfinite(xs) & np.isfinite(ys) & (True if only_group is None else self._groups == only_group)
        size = px(8 if len(xs) < 200 else 5 if len(xs) < 1000 else 3) / 2
        for group in range(COLORED_GROUPS + 1):
            layer = shown & (np.minimum(self._groups, COLORED_GROUPS) == group)
            if layer.any():
                ink = ImVec4(*group_color(group))
                style = implot.Spec(
                    marker=implot.Marker_.square, marker_size=size * (1.3 if group else 1.0), marker_fill_color=ink,
                    marker_line_color=ImVec4(*theme.CLEAR),
                )  # fmt: skip
                implot.plot_scatter(f"##{group}", xs[layer], ys[layer], style)
        for row in np.flatnonzero(shown & (self._runs == opened)):
            self._ring(xs[row], ys[row], theme.TEXT)
        if not (implot.is_plot_hovered() and shown.any()):
            return None
        mouse, limits, pixels = implot.get_plot_mouse_pos(), implot.get_plot_limits(), implot.get_plot_size()
        gaps = np.hypot((xs - mouse.x) * pixels.x / limits.x.size(), (ys - mouse.y) * pixels.y / limits.y.size())
        # Among points that overlap, the rarer outcome is on top, and is the one that is meant.
        nearest = int(np.where(shown, gaps - size * (self._groups > 0), np.inf).argmin())
        if gaps[nearest] > px(12):
            return None
        self._ring(xs[nearest], ys[nearest], theme.ACCENT)
        describe_run(self.result, int(self._runs[nearest]))
        return int(self._runs[nearest]) if was_clicked() else None

    def _ring(self, x: float, y: float, color: theme.Color) -> None:
        implot.push_plot_clip_rect()
        implot.get_plot_draw_list().add_circle(
            implot.plot_to_pixels(float(x), float(y)), px(7), packed(color), 0, px(2)
        )
        implot.pop_plot_clip_rect()


class SpreadChart:
    def __init__(self, result: SweepResult) -> None:
        self.result = result
        self.first_column, self.logarithmic = 0, False
        self._widths: dict[int | None, Numbers] = {None: result.spread.width}
        self._fitted: object = None

    def _width(self, group: int | None) -> Numbers:
        if group is not None and group not in self._widths:
            result, spread = self.result, Spread(self.result.plan.ticks)
            for run in result.paths.keys() & set(result.groups[group].runs.tolist()):
                spread.add_path(result.paths[run], result.groups[group].ending)
            self._widths[group] = spread.width
        return self._widths[group]

    def draw(self, only_group: int | None, now: float) -> int | None:
        """Returns a tick that was clicked."""
        self.first_column = widgets.segmented("spread of", self.first_column, {0: "pos", 3: "vel"})
        imgui.same_line()
        _, self.logarithmic = imgui.checkbox(tr("Logarithmic"), self.logarithmic)
        for axis, letter in enumerate("XYZ"):
            imgui.same_line()
            widgets.text(letter, theme.AXES[axis])
        key = self.first_column, self.logarithmic, only_group
        fit, self._fitted = self._fitted != key, key
        widths = self._width(only_group)[:, self.first_column : self.first_column + 3]
        with plot("##spread", fit) as is_open:
            return self._draw_lines(widths, now) if is_open else None

    def _draw_lines(self, widths: Numbers, now: float) -> int | None:
        if self.logarithmic:
            implot.setup_axis_scale(implot.ImAxis_.y1, implot.Scale_.log10)
        ticks = np.flatnonzero(~np.isnan(widths[:, 0]))
        for axis in range(3):
            values = np.maximum(widths[ticks, axis], _FLOOR if self.logarithmic else 0.0)
            draw_curve(f"##{axis}", ticks.astype(float), values, theme.AXES[axis], len(ticks))
        draw_playhead(now)
        if not implot.is_plot_hovered():
            return None
        tick = round(min(max(implot.get_plot_mouse_pos().x, 0), len(widths) - 1))
        with widgets.tooltip_window():
            widgets.text(tr("Tick {tick}", tick=tick))
            for axis in range(3):
                widgets.text(f"{FIELDS[self.first_column + axis]}  {spread_text(widths[tick, axis])}", theme.AXES[axis])
        return tick if was_clicked() else None
