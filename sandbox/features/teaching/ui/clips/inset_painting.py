"""Draws a plot, the piston gauge or an order of steps into a rectangle."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, Literal

from imgui_bundle import imgui

from sandbox.features.teaching.insets import Gauge, Inset, Order, Plot
from sandbox.physics.motion.move import PISTON_LIMIT
from sandbox.render.lettering.labels import Rectangle
from sandbox.text import number, tr
from sandbox.ui.widgets import font, shortened, theme
from sandbox.ui.widgets.theme import Color, faded, packed, px

_SERIES: Final = (theme.TEAL, theme.CHANGED, theme.PINK, theme.VIOLET, theme.GOOD, theme.ACCENT)
_PADDING, _TITLE_HEIGHT, _SMALL = 12, 24, 13.0
_TALLEST_PLOT, _TALLEST_ROW = 250, 42


def paint_insets(insets: Sequence[Inset], area: Rectangle) -> None:
    """One above the other, or in a wide area side by side."""
    left, top, right, bottom = area
    draw_list = imgui.get_window_draw_list()
    draw_list.add_rect_filled(area[:2], area[2:], packed(theme.PANEL))
    draw_list.push_clip_rect(area[:2], area[2:], True)
    is_wide = right - left > 2 * (bottom - top)
    width, height = (right - left) / (len(insets) if is_wide else 1), (bottom - top) / (1 if is_wide else len(insets))
    for index, inset in enumerate(insets):
        x, y = left + width * index * is_wide + px(_PADDING), top + height * index * (not is_wide) + px(_PADDING) / 1.5
        room = (round(x), round(y), round(x + width - 2 * px(_PADDING)), round(y + height - px(_PADDING) * 1.2))
        if isinstance(inset, Plot):
            _paint_plot(inset, room)
        elif isinstance(inset, Gauge):
            _paint_gauge(inset, room)
        else:
            _paint_order(inset, room)
    draw_list.pop_clip_rect()


def inset_height(inset: Inset) -> float:
    """All that it can use, at a scale of 1."""
    if isinstance(inset, Gauge):
        wanted = _TALLEST_ROW * (len(inset.pushes) + 2) + 20
    else:
        wanted = 170 if isinstance(inset, Plot) else 48
    return wanted + _TITLE_HEIGHT + 1.2 * _PADDING


def _write(
    text: str, x: float, y: float, color: Color, align: float = 0.0,
    size: float = _SMALL, face: Literal["regular", "bold"] = "regular",
) -> float:  # fmt: skip
    """Centred on `y`. `align` goes from 0, starting at `x`, to 1, ending there. Gives its width."""
    with font(face, size):
        extent = imgui.calc_text_size(text)
        imgui.get_window_draw_list().add_text(
            (round(x - extent.x * align), round(y - extent.y / 2)), packed(color), text
        )
    return extent.x


def _width(text: str) -> float:
    with font("regular", _SMALL):
        return imgui.calc_text_size(text).x


def _below_title(title: str, area: Rectangle, wanted: float) -> Rectangle:
    """As much of the wanted height as there is, in the middle of the area."""
    left, top, right, bottom = area
    top += max(bottom - top - wanted - px(_TITLE_HEIGHT), 0) // 2
    with font("bold", theme.FONT_SIZE):
        title = shortened(title, right - left)
    _write(title, left, top + px(8), theme.TEXT, size=theme.FONT_SIZE, face="bold")
    return left, top + px(_TITLE_HEIGHT), right, min(bottom, top + px(_TITLE_HEIGHT) + wanted)


def _dashes(start: tuple[float, float], end: tuple[float, float], color: Color, thickness: float) -> None:
    count = max(round((abs(end[0] - start[0]) + abs(end[1] - start[1])) / max(px(4), 2)) | 1, 1)
    stops = [
        (start[0] + (end[0] - start[0]) * i / count, start[1] + (end[1] - start[1]) * i / count)
        for i in range(count + 1)
    ]
    for one, other in list(pairwise(stops))[::2]:
        imgui.get_window_draw_list().add_line(one, other, packed(color), thickness)


def _paint_plot(plot: Plot, area: Rectangle) -> None:
    draw_list, is_keyed = imgui.get_window_draw_list(), bool(plot.title) or len(plot.curves) > 1
    title = plot.title or ("" if is_keyed or not plot.curves else plot.curves[0].label)
    left, top, right, bottom = _below_title(title, area, px(_TALLEST_PLOT))
    if is_keyed:
        x, top = left, top - px(_TITLE_HEIGHT) * (not title)
        for curve, color in zip(plot.curves, _SERIES * len(plot.curves), strict=False):
            if x > left and x + _width(f"● {curve.label}") > right:
                x, top = left, top + px(16)
            x += _write(f"● {curve.label}", x, top + px(6), color) + px(10)
        top += px(20)
    (low, high), (first, last) = plot.bounds, plot.ticks
    marked = {value: number(value, 3) for value in (*plot.levels, low, high)}
    left, bottom = left + max(map(_width, marked.values())) + px(7), bottom - px(18)
    spare = (high - low) * 0.08 or 1.0

    def placed(tick: float, value: float) -> tuple[float, float]:
        share = (value - low + spare) / (high - low + 2 * spare)
        return left + px(5) + (right - left - px(10)) * (tick - first) / (last - first), bottom - (bottom - top) * share

    draw_list.add_rect_filled((left, top), (right, bottom), packed(theme.BAR), px(3))
    written: list[float] = []
    for value, text in marked.items():
        y, color = placed(first, value)[1], theme.ERROR if value in plot.levels else theme.MUTED
        if all(abs(y - other) > px(13) for other in written):
            _write(text, left - px(5), y, color, 1.0)
            _dashes((left, y), (right, y), color if value in plot.levels else theme.LINE, px(1))
            written.append(y)
    _write(str(first), left + px(2), bottom + px(10), theme.MUTED)
    _write(tr("tick"), (left + right) / 2, bottom + px(10), theme.MUTED, 0.5)
    _write(str(last), right - px(2), bottom + px(10), theme.MUTED, 1.0)
    if first <= plot.now <= last:
        x = placed(plot.now, low)[0]
        draw_list.add_line((x, top), (x, bottom), packed(faded(theme.TEXT, 0.35)), px(1))
    for curve, color in zip(plot.curves, _SERIES * len(plot.curves), strict=False):
        for one, other in pairwise(curve.points):
            shade = color if other[0] <= plot.now else faded(color, 0.22)
            draw_list.add_line(placed(*one), placed(*other), packed(shade), px(2))
        for point in curve.points if len(curve.points) * px(6) < right - left else ():
            draw_list.add_circle_filled(
                placed(*point), px(3), packed(color if point[0] <= plot.now else faded(color, 0.22))
            )


def _signed(value: float) -> str:
    return "0" if abs(value) < 5e-7 else f"{'+' * (value > 0)}{number(value, 4)}"


def _paint_gauge(gauge: Gauge, area: Rectangle) -> None:
    """Each push as an arrow from the total before it, then the total and the true travel as bars."""
    draw_list, rows = imgui.get_window_draw_list(), len(gauge.pushes) + 2
    left, top, right, bottom = _below_title(gauge.title, area, px(_TALLEST_ROW) * rows + px(20))
    ends = [-PISTON_LIMIT, PISTON_LIMIT, *(push.before + push.request for push in gauge.pushes)]
    ends += [sum(push.moved for push in gauge.pushes[:count]) for count in range(rows - 1)]
    low, high, top = min(ends) - 0.06, max(ends) + 0.06, top + px(20)
    height = (bottom - top) / rows
    is_roomy = height >= px(27)  # The words then go above their bar, and not beside it.
    start = left if is_roomy else left + (right - left) * 0.46

    def x_of(value: float) -> float:
        return round(start + (right - start) * (value - low) / (high - low))

    def row(index: int, words: str, color: Color) -> float:
        y = top + height * (index + (0.72 if is_roomy else 0.5))
        size = min(max(height / imgui.get_style().font_scale_main * 0.95, 1.0), _SMALL)
        place = y - height * 0.44 if is_roomy else y
        _write(words, left, place, color, size=size)
        return round(y)

    for value in (-PISTON_LIMIT, 0.0, PISTON_LIMIT) if gauge.is_limited else (0.0,):
        color = theme.ERROR if value else theme.MUTED
        for index in range(rows):  # The lines leave a gap for each row's words.
            upper, lower = top + height * (index + 0.5 * is_roomy), top + height * (index + 1 - 0.04 * is_roomy)
            draw_list.add_line((x_of(value), upper), (x_of(value), lower), packed(color), px(2 if value else 1))
        x = min(max(x_of(value), start + px(12)), right - px(14))
        _write(_signed(value), x, top - px(12), color, 0.5, face="bold")
    half, total, actual = min(px(5), height * 0.3), 0.0, 0.0
    for index, push in enumerate(gauge.pushes):
        if not push.done:
            continue
        allowed, reached = push.total - push.before, push.before + (push.total - push.before) * push.done
        total, actual = reached, actual + push.moved * push.done
        is_cut, is_blocked = abs(allowed - push.request) > 1e-9, abs(push.moved) < abs(allowed) - 1e-9
        words = tr("Attempt {number}: {push}", number=index + 1, push=_signed(push.request))
        words += tr(", cut to {push}", push=_signed(allowed)) if is_cut else ""
        words += tr(", moves {moved}", moved=number(abs(push.moved), 4)) if is_blocked else ""
        color = theme.VIOLET if is_blocked else theme.CHANGED
        y, tip = row(index, words, color), x_of(reached)
        neck = tip - min(half * 1.6, abs(tip - x_of(push.before))) * (1 if push.request > 0 else -1)
        draw_list.add_line((x_of(push.before), y), (neck, y), packed(color), half * 0.8)
        draw_list.add_triangle_filled((tip, y), (neck, y + half), (neck, y - half), packed(color))
        if is_cut and push.done == 1.0:
            _dashes((tip, y), (x_of(push.before + push.request), y), theme.ERROR, half * 0.6)
    for index, (words, value, color) in enumerate(
        [(tr("Total counted"), total, theme.ACCENT), (tr("Really moved"), actual, theme.GOOD)], rows - 2
    ):
        y = row(index, f"{words}  {_signed(value)}", color)
        near, far = sorted((x_of(0.0), x_of(value)))
        draw_list.add_rect_filled((near, y - half), (far + 1, y + half), packed(color), px(2))


def _paint_order(order: Order, area: Rectangle) -> None:
    draw_list, count = imgui.get_window_draw_list(), max(len(order.steps), 1)
    is_row = area[2] - area[0] > 2 * (area[3] - area[1])
    left, top, right, bottom = _below_title(order.title, area, px(48) * (1 if is_row else count))
    gap = px(20)
    width = (right - left + gap) / count - gap if is_row else right - left
    height = bottom - top if is_row else (bottom - top + gap) / count - gap
    for index, (title, kind, begun) in enumerate(order.steps):
        x, y = (left + (width + gap) * index, top) if is_row else (left, top + (height + gap) * index)
        color, corners = _SERIES[kind % len(_SERIES)], ((x, y), (x + width, y + height))
        draw_list.add_rect_filled(*corners, packed(color if begun else faded(color, 0.1)), px(6))
        draw_list.add_rect(*corners, packed(color), px(6), thickness=px(1))
        with font("bold", theme.FONT_SIZE):
            words = shortened(f"{index + 1}. {title}", width - px(6))
        _write(words, x + width / 2, y + height / 2, theme.BAR if begun else color, 0.5, theme.FONT_SIZE, "bold")
        if index:
            place = (x - gap / 2, y + height / 2) if is_row else (x + width / 2, y - gap / 2)
            _write("→" if is_row else "↓", *place, theme.MUTED, 0.5, theme.FONT_SIZE)
