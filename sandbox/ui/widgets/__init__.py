"""Widgets in the viewer's style."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Literal, TypeVar

from imgui_bundle import ImVec2, ImVec4, imgui
from imgui_bundle.immapp import icons_fontawesome_6

from sandbox.files.errors import SceneError
from sandbox.text import tr
from sandbox.ui.widgets import theme
from sandbox.ui.widgets.shortcuts import spelled
from sandbox.ui.widgets.theme import Color, px
from sandbox.ui.widgets.wrapping import with_line_breaks

Choice = TypeVar("Choice")
_FACES = ("regular", "bold", "mono")


@cache
def icon(name: str) -> str:
    """A glyph of Font Awesome 6 (solid) by its name there, such as "floppy-disk". It can stand in any text."""
    return str(getattr(icons_fontawesome_6, f"ICON_FA_{name.upper().replace('-', '_')}"))


# These three have no `finally`: after an error, `panels/guarding.py` closes all that is open, innermost first.
@contextmanager
def font(face: Literal["regular", "bold", "mono"], size: float = 0.0) -> Iterator[None]:
    """`size` is at a scale of 1; 0 keeps the current one."""
    imgui.push_font(imgui.get_io().fonts.fonts[_FACES.index(face)], size)
    yield
    imgui.pop_font()


@contextmanager
def colors(**by_name: Color) -> Iterator[None]:
    """Such as `colors(text=theme.MUTED, button=theme.CLEAR)`."""
    for name, color in by_name.items():
        imgui.push_style_color(imgui.Col_[name], ImVec4(*color))
    yield
    imgui.pop_style_color(len(by_name))


@contextmanager
def disabled(condition: bool) -> Iterator[None]:
    imgui.begin_disabled(condition)
    yield
    imgui.end_disabled()


def text(content: str, color: Color = theme.TEXT, wrap: bool = False) -> None:
    with colors(text=color):
        (imgui.text_wrapped if wrap else imgui.text_unformatted)(content)


def paragraph(content: str, color: Color = theme.TEXT) -> None:
    """Wrapped to a panel's width, but never within a number or a position."""
    text(with_line_breaks(content, imgui.get_content_region_avail().x), color)


def note(content: str) -> None:
    text(content, theme.MUTED, wrap=True)


def row_label(label: str, width: float, color: Color = theme.MUTED) -> None:
    """The next widget stands beside it, `width` from the left before scaling, or with 0 right after it."""
    shown = shortened(label, px(width - 14)) if width else label
    imgui.align_text_to_frame_padding()
    text(shown, color)
    tooltip(label if shown != label else "")
    imgui.same_line(px(width))


def heading(title: str) -> None:
    with font("bold", theme.SMALL_FONT_SIZE), colors(text=theme.MUTED):
        imgui.separator_text(title)


def error_text(problem: str | SceneError | None) -> None:
    """Nothing if there is no problem."""
    if problem:
        text(f"{icon('circle-exclamation')}  {problem}", theme.ERROR, wrap=True)


def shortened(content: str, width: float) -> str:
    """Cut, with an ellipsis, to fit in the current font."""
    if imgui.calc_text_size(content).x <= width:
        return content
    low, high = 0, len(content)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if imgui.calc_text_size(content[:middle] + "…").x <= width else (low, middle)
    return content[:low].rstrip() + "…"


@contextmanager
def tooltip_window() -> Iterator[None]:
    imgui.push_style_var(imgui.StyleVar_.window_padding, ImVec2(px(9), px(7)))
    imgui.push_style_var(imgui.StyleVar_.alpha, 1.0)
    imgui.begin_tooltip()
    imgui.push_text_wrap_pos(px(360))
    with font("regular", theme.FONT_SIZE), colors(text=theme.TEXT):
        yield
    imgui.pop_text_wrap_pos()
    imgui.end_tooltip()
    imgui.pop_style_var(2)


def tooltip(content: str, shortcut: str = "", details: str = "") -> None:
    """For the last item."""
    if content and imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip):
        with tooltip_window():
            imgui.text_unformatted(content)
            if shortcut:
                imgui.same_line()
                text(spelled(shortcut), theme.ACCENT)
            if details:
                text(details, theme.MUTED)


def icon_button(
    glyph: str, label: str, shortcut: str = "", active: bool = False, enabled: bool = True, tip: str = ""
) -> bool:
    """A flat, square button. `label` is its tooltip."""
    side = imgui.get_frame_height()
    imgui.push_style_var(imgui.StyleVar_.frame_padding, ImVec2(0, imgui.get_style().frame_padding.y))
    with disabled(not enabled), _lit(active, theme.CLEAR):
        clicked = imgui.button(f"{glyph}###{label}", (side + px(2), side))
    imgui.pop_style_var()
    tooltip(label, shortcut, tip)
    return clicked


def primary_button(label: str, enabled: bool = True, width: float = 0.0) -> bool:
    with disabled(not enabled), _lit(True, theme.FIELD):
        return imgui.button(label, (width, 0))


@contextmanager
def _lit(active: bool, otherwise: Color) -> Iterator[None]:
    hovered = theme.ACCENT_HOVERED if active else theme.FIELD_HOVERED
    with colors(button=theme.ACCENT_FILL if active else otherwise, button_hovered=hovered):
        yield


def segmented(name: str, current: Choice, labels: Mapping[Choice, str], tip: str = "") -> Choice:
    """A row of joined buttons, one of which is lit."""
    imgui.push_id(name)
    chosen = current
    for index, (choice, label) in enumerate(labels.items()):
        if index:
            imgui.same_line(0, px(1))
        with _lit(choice == current, theme.FIELD):
            if imgui.button(label):
                chosen = choice
        tooltip(tip)
    imgui.pop_id()
    return chosen


def begin_dropdown(label: str, preview: str, width: float = 0.0) -> bool:
    """As `imgui.begin_combo`, with a quieter arrow."""
    if width:
        imgui.set_next_item_width(width)
    corner, width, draw_list = imgui.get_cursor_screen_pos(), imgui.calc_item_width(), imgui.get_window_draw_list()
    flags = imgui.ComboFlags_.height_large | imgui.ComboFlags_.no_arrow_button
    is_open = imgui.begin_combo(label, shortened(preview, width - px(28)), flags)
    with font("regular", 11):
        place = (corner.x + width - px(17), corner.y + px(6))
        draw_list.add_text(place, imgui.get_color_u32(imgui.Col_.text_disabled), icon("chevron-down"))
    return is_open


def choice(label: str, current: Choice, labels: Mapping[Choice, str], width: float = 0.0) -> Choice:
    """A drop-down list."""
    if begin_dropdown(label, labels.get(current, ""), width):
        shown = current
        for index, (value, name) in enumerate(labels.items()):
            if imgui.selectable(f"{name}##{index}", value == shown)[0]:
                current = value
            if value == shown:
                imgui.set_item_default_focus()
        imgui.end_combo()
    return current


def button_row(labels: Sequence[str], enabled: bool = True) -> str | None:
    """At the right of a dialog's foot. The first is the main one, which `enabled` governs. Gives the label clicked."""
    style = imgui.get_style()
    widths = [max(px(76), imgui.calc_text_size(label).x + px(22)) for label in labels]
    spare = imgui.get_content_region_avail().x - sum(widths) - style.item_spacing.x * (len(labels) - 1)
    imgui.spacing()
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + max(spare, 0))
    clicked = labels[0] if primary_button(labels[0], enabled, widths[0]) else None
    for label, width in zip(labels[1:], widths[1:], strict=True):
        imgui.same_line()
        if imgui.button(label, (width, 0)):
            clicked = label
    return clicked


def in_sight(count: int, height: float = -1.0) -> Iterator[int]:
    """Of that many rows of one height, those that need drawing. Loop to the end."""
    clipper = imgui.ListClipper()
    clipper.begin(count, height)
    while clipper.step():
        yield from range(clipper.display_start, clipper.display_end)


def search_field(name: str, query: str, focus: bool = False, hint: str = "", width: float = -1.0) -> tuple[bool, str]:
    """Whether Enter was pressed, and the query."""
    if focus:
        imgui.set_keyboard_focus_here()
    imgui.set_next_item_width(width)
    flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
    return imgui.input_text_with_hint(name, f"{icon('magnifying-glass')}  {hint or tr('Search')}", query, flags)
