"""Numbers that lose no bits: fields to type them in, and menus to copy them from."""

import struct
from collections.abc import Sequence

from imgui_bundle import imgui

from sandbox.files.errors import SceneError
from sandbox.files.limits import MAX_COORDINATE
from sandbox.physics.core.geometry import AXIS_NAMES, Cell, Vec3, cell_of
from sandbox.scene.syntax.conditions import parse_number
from sandbox.text import exact, tr
from sandbox.ui.widgets import error_text, font, text, theme, tooltip_window
from sandbox.ui.widgets.text_fields import draft_field
from sandbox.ui.widgets.theme import px


def hex_bits(value: float) -> str:
    return "0x" + struct.pack(">d", value).hex().upper()


def show_bits(value: float) -> None:
    """The double in full, in hexadecimal, and as its sign, exponent and fraction."""
    bits = f"{int(hex_bits(value), 16):064b}"
    with font("mono"):
        text(exact(value))
        text(hex_bits(value), theme.MUTED)
    imgui.push_text_wrap_pos(-1)
    with font("mono", theme.SMALL_FONT_SIZE - 1):
        text(f"{bits[0]} {bits[1:12]} {bits[12:]}", theme.MUTED)
    imgui.pop_text_wrap_pos()


def copy_items(value: float, vector: Sequence[float] = ()) -> None:
    """Items for an open menu."""
    if imgui.menu_item(tr("Copy"), exact(value), False)[0]:
        imgui.set_clipboard_text(exact(value))
    if vector and imgui.menu_item(tr("Copy all three"), "", False)[0]:
        imgui.set_clipboard_text(f"[{', '.join(map(exact, vector))}]")
    if imgui.menu_item(tr("Copy the bits"), hex_bits(value), False)[0]:
        imgui.set_clipboard_text(hex_bits(value))


def exact_on_demand(value: float, name: str) -> None:
    """Give the last item a tooltip with every bit of a value, and a right-click menu that copies it."""
    if imgui.is_item_hovered(imgui.HoveredFlags_.for_tooltip) and not imgui.is_item_active():
        with tooltip_window():
            show_bits(value)
    if imgui.begin_popup_context_item(f"copy {name}"):
        with font("regular"):
            copy_items(value)
        imgui.end_popup()


def number_field(label: str, value: float, width: float) -> tuple[bool, float]:
    """Takes arithmetic such as `1 + 3/16`. It changes on Enter or on leaving; what is not a number is dropped."""
    with font("mono"):
        shown = exact(value).removesuffix(".0")
        typed = draft_field(label, shown, width, flags=imgui.InputTextFlags_.auto_select_all)
    active, finished = imgui.is_item_active(), imgui.is_item_deactivated_after_edit()
    result = value
    try:
        parsed = parse_number(typed) if active or finished else value
        result = parsed if finished else value
    except SceneError as error:
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        imgui.get_window_draw_list().add_rect(low, high, theme.packed(theme.ERROR), px(4))
        imgui.set_next_window_pos((low.x, high.y + px(2)))
        with tooltip_window():
            error_text(error)
    if not isinstance(value, int):
        exact_on_demand(value, label)
    return exact(float(result)) != exact(float(value)), result


def whole_field(label: str, value: int, low: int, high: int, width: float) -> tuple[bool, int]:
    _, typed = number_field(label, value, width)
    result = value if typed == value else min(max(round(typed), low), high)
    return result != value, result


def vector_field(name: str, vector: Sequence[float], width: float = 0.0) -> tuple[bool, Vec3]:
    """Three number fields in a row, called `NAME.x`, `NAME.y` and `NAME.z`. The name is not shown."""
    each = ((width or imgui.get_content_region_avail().x) - 2 * px(5)) / 3
    results = []
    for axis, letter in enumerate(AXIS_NAMES):
        if axis:
            imgui.same_line(0, px(5))
        imgui.align_text_to_frame_padding()
        text(letter, theme.AXES[axis])
        imgui.same_line(0, px(3))
        room = max(each - imgui.calc_text_size(letter).x - px(3), px(20))
        results.append(number_field(f"##{name}.{letter.lower()}", vector[axis], room))
    return any(changed for changed, _ in results), Vec3(*(value for _, value in results))


def cell_field(name: str, cell: Sequence[float], width: float = 0.0) -> Cell:
    """A typed position, as F3 shows it, gives the cell that it is in."""
    typed = vector_field(name, cell, width)[1]
    return cell_of(*(min(max(part, -MAX_COORDINATE), MAX_COORDINATE) for part in typed))
