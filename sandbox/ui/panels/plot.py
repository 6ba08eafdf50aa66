"""Any field of the selected entity against time."""

import numpy as np
from imgui_bundle import imgui, implot

from sandbox.analysis.history import Track
from sandbox.analysis.timeline import Cursor
from sandbox.physics.core.geometry import AXIS_NAMES
from sandbox.text import exact, tr
from sandbox.ui.feature import StateUser
from sandbox.ui.panels.field_names import field_label
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import choice, colors, font, icon, icon_button, note, text, theme, tooltip_window
from sandbox.ui.widgets.plots import draw_curve, draw_playhead, plot, was_clicked
from sandbox.ui.widgets.theme import Color, px

DRAWN_POINTS = 600


def plot_field(state: ViewerState, field: str, axis: int | None = None) -> None:
    state.settings.set("plot.field", field)
    state.settings.set("plot.axes", "xyz" if axis is None else "xyz"[axis])
    state.shell.show_panel("plot")


def fields_of(track: Track) -> dict[str, str]:
    """Each field's label, by its name."""
    return {field: field_label(field) for field in (name.partition(".")[0] for name in track.names)}


def selected_track(state: ViewerState) -> Track | None:
    """To the end of the run, though a search may have simulated further."""
    track, length = state.session.timeline.history.tracks.get(state.navigator.watched or ""), state.session.length
    return track.up_to(length) if track and track.has(length) and track.has(length + 1) else track


class PlotPanel(StateUser):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self._fitted: object = None

    def draw(self) -> None:
        track = selected_track(self.state)
        if track is None:
            note(tr("Select an entity to plot its numbers."))
            return
        lines = self._choose_lines(track)
        fitted, self._fitted = self._fitted, (self.session.revision, self.navigator.watched, lines, track.last_tick)
        with plot("##plot", fitted != self._fitted, (0.03, 0.16)) as is_open:
            if is_open:
                self._draw_plot(track, lines)

    def _choose_lines(self, track: Track) -> dict[str, Color]:
        settings, fields = self.state.settings, fields_of(track)
        field, axes = settings.get("plot.field", "vel"), settings.get("plot.axes", "xyz")
        field = choice("##plotted field", field if field in fields else "vel", fields, -4 * px(25) - px(2))
        settings.set("plot.field", field)
        for axis, letter in enumerate("xyz"):
            imgui.same_line(0, px(1 if axis else 3))
            shown = letter in axes
            with colors(text=theme.AXES[axis] if shown else theme.faded(theme.MUTED, 0.5)):
                label = tr("Plot {axis}", axis=AXIS_NAMES[axis])
                if icon_button(AXIS_NAMES[axis], label, enabled=field not in track.names):
                    settings.set("plot.axes", axes.replace(letter, "") if shown else axes + letter)
        imgui.same_line(0, px(1))
        if icon_button(icon("table"), tr("Table and CSV export")):
            self.shell.show_panel("table")
        if field in track.names:
            return {field: theme.CHANGED}
        return {f"{field}.{letter}": theme.AXES[axis] for axis, letter in enumerate("xyz") if letter in axes}

    def _draw_plot(self, track: Track, lines: dict[str, Color]) -> None:
        implot.setup_axis_format(implot.ImAxis_.y1, "%.12g")
        implot.setup_axis_zoom_constraints(implot.ImAxis_.x1, 4, 1e9)
        limits = implot.get_plot_limits()
        for name, color in lines.items():
            values = np.array(track.series(name))
            ticks = np.arange(track.first_tick, track.last_tick + 1, dtype=np.float64)
            kept = _outline_of(values, int(limits.x.min) - track.first_tick, int(limits.x.max) - track.first_tick)
            draw_curve(name, ticks[kept], values[kept], color, limits.x.size())
        draw_playhead(self.navigator.playhead.time)
        if implot.is_plot_hovered():
            self._use_pointer(track, lines)

    def _use_pointer(self, track: Track, lines: dict[str, Color]) -> None:
        tick = round(min(max(implot.get_plot_mouse_pos().x, track.first_tick), track.last_tick))
        with tooltip_window():
            text(tr("Tick {tick}", tick=tick))
            with font("mono"):
                for name, color in lines.items():
                    text(f"{name} {exact(track.row(tick)[name])}", color)
        if was_clicked():
            self.navigator.go_to(Cursor(tick))


def _outline_of(values: "np.ndarray", first: int, last: int) -> "np.ndarray":
    """The indices to draw: of a long series its ends, its extremes, and the extremes of each stretch in sight."""
    if len(values) <= DRAWN_POINTS:
        return np.arange(len(values))
    first, last = min(max(first - 1, 0), len(values) - 1), min(max(last + 2, 1), len(values))
    step = max(1, 2 * (last - first) // DRAWN_POINTS)
    stretches = values[first : first + max(last - first, 0) // step * step].reshape(-1, step)
    starts = first + step * np.arange(len(stretches))
    whole = [0, len(values) - 1, values.argmin(), values.argmax()]
    return np.unique(np.concatenate([whole, starts + stretches.argmin(1), starts + stretches.argmax(1)]))
