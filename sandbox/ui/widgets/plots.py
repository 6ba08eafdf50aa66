"""A plot in the viewer's style, which fills its panel."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from imgui_bundle import ImVec2, ImVec4, imgui, implot
from numpy.typing import NDArray

from sandbox.ui.widgets import font, theme
from sandbox.ui.widgets.theme import px

_DOTTED_BELOW = 80


@contextmanager
def plot(name: str, fit: bool, margins: tuple[float, float] = (0.12, 0.12)) -> Iterator[bool]:
    """Draw in it only if it gives True."""
    if fit:
        implot.set_next_axes_to_fit()
    style = implot.get_style()
    style.plot_padding, style.fit_padding = ImVec2(px(2), px(4)), ImVec2(*margins)
    for part, color in [("frame_bg", theme.CLEAR), ("plot_bg", theme.BAR), ("axis_text", theme.MUTED)]:
        style.set_color_(implot.Col_[part], ImVec4(*color))
    flags = implot.Flags_.no_legend | implot.Flags_.no_menus | implot.Flags_.no_mouse_text | implot.Flags_.no_title
    with font("regular", theme.SMALL_FONT_SIZE):
        is_open = implot.begin_plot(name, (-1, max(imgui.get_content_region_avail().y, px(60))), flags)
        try:
            yield is_open
        finally:
            if is_open:
                implot.end_plot()


def draw_curve(name: str, ticks: NDArray[Any], values: NDArray[Any], color: theme.Color, ticks_in_sight: float) -> None:
    marker = implot.Marker_.circle if ticks_in_sight < _DOTTED_BELOW else implot.Marker_.none
    style = implot.Spec(line_color=ImVec4(*color), line_weight=px(3) / 2, marker=marker, marker_size=px(3) / 2)
    implot.plot_line(name, ticks, values, style)


def draw_playhead(time: float) -> None:
    corner, size, x = implot.get_plot_pos(), implot.get_plot_size(), implot.plot_to_pixels(float(time), 1.0).x
    if corner.x <= x <= corner.x + size.x:
        implot.get_plot_draw_list().add_line((x, corner.y), (x, corner.y + size.y), theme.packed(theme.TEXT))


def was_clicked() -> bool:
    return imgui.is_mouse_released(0) and not imgui.internal.is_mouse_drag_past_threshold(0)
