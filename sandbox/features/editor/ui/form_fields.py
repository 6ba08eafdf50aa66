"""The fields of the editor's forms. Each gives back its value, which changes only when the user is done."""

from collections.abc import Callable, Mapping, Sequence

from imgui_bundle import imgui

from sandbox.features.editor.choices import Shelf, search
from sandbox.physics.core.geometry import AXIS_NAMES
from sandbox.scene.edits.rows import written_number
from sandbox.text import display_name, tr
from sandbox.text.chinese_names import chinese_name
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import (
    begin_dropdown,
    font,
    icon_button,
    in_sight,
    note,
    search_field,
    shortened,
    text,
    theme,
    tooltip,
)
from sandbox.ui.widgets.number_fields import number_field
from sandbox.ui.widgets.theme import packed, px

LABEL_WIDTH = 112
_queries: dict[int, str] = {}  # Of the lists that are open, by their ids.


def labelled(label: str, name: str, tip: str = "") -> str:
    """Draw a label, and give the id for the field that follows it."""
    start = imgui.get_cursor_pos_x()
    width = min(px(LABEL_WIDTH), imgui.get_content_region_avail().x * 0.42)
    imgui.align_text_to_frame_padding()
    shown = shortened(label, width - px(4))
    text(shown, theme.MUTED)
    tooltip(label if tip or shown != label else "", details=tip)
    imgui.same_line(0, 0)
    imgui.set_cursor_pos_x(start + width)
    return f"##{name}"


def column_field(name: str, vector: Sequence[float], width: float = -1.0) -> list[float]:
    """A vector with a line for each component, so that every digit shows."""
    left, result = imgui.get_cursor_pos_x(), list(vector)
    for axis, letter in enumerate(AXIS_NAMES):
        imgui.set_cursor_pos_x(left - px(13))
        imgui.align_text_to_frame_padding()
        text(letter, theme.AXES[axis])
        imgui.same_line(0, 0)
        imgui.set_cursor_pos_x(left)
        changed, value = number_field(f"{name}.{letter.lower()}", float(vector[axis]), width)
        result[axis] = written_number(value) if changed else result[axis]
    return result


def name_list(
    names: Sequence[str], current: str, height: float = 0.0, picture: Callable[[str, float], None] | None = None
) -> str | None:
    """The name that was clicked. `picture` paints over the start of the last item, at that size."""
    clicked, row = None, px(26 if picture else 20)
    imgui.begin_child("names", (0, height))
    if not names:
        note(tr("Nothing matches in this version."))
    for name in (names[index] for index in in_sight(len(names))):
        corner = imgui.get_cursor_screen_pos()
        if imgui.selectable(f"##{name}", name == current, size=(0, row))[0]:
            clicked = name
        tooltip(name, details=chinese_name(name))
        if picture:
            picture(name, row)
        _paint_name(name, corner.x + (row + px(6) if picture else px(2)), corner.y + row / 2)
    imgui.end_child()
    return clicked


def _paint_name(name: str, left: float, middle: float) -> None:
    draw_list, shown, top = imgui.get_window_draw_list(), display_name(name), middle - imgui.get_font_size() / 2
    draw_list.add_text((left, top), packed(theme.TEXT), shown)
    if shown != name:
        left += imgui.calc_text_size(shown).x + px(7)
        with font("regular", theme.SMALL_FONT_SIZE):
            draw_list.add_text((left, top + px(2)), packed(theme.MUTED), name)


def name_field(state: ViewerState, label: str, shelf: Shelf, current: str, width: float = -1.0) -> str:
    """A drop-down list of the game's names, with a search."""
    plain, key = current.removeprefix("minecraft:"), imgui.get_id(label)
    imgui.set_next_window_size((px(280), 0))
    if not begin_dropdown(label, display_name(plain), width):
        _queries.pop(key, None)
        return current
    entered, _queries[key] = search_field("##name search", _queries.get(key, ""), imgui.is_window_appearing())
    names = search(shelf, _queries[key], state.session.shown.version)
    chosen = name_list(names, plain, px(240)) or (names[0] if entered and names else None)
    if chosen:
        imgui.close_current_popup()
    imgui.end_combo()
    return chosen or current


def title_with_buttons(title: str, buttons: Mapping[str, str]) -> str | None:
    """`buttons` has the icon for each label. Gives the label that was clicked."""
    clicked, each = None, imgui.get_frame_height() + px(3)
    room = imgui.get_content_region_avail().x - each * len(buttons)
    left = imgui.get_cursor_pos_x() + room
    imgui.align_text_to_frame_padding()
    with font("bold"):
        text(shortened(title, room))
    for index, (label, glyph) in enumerate(buttons.items()):
        imgui.same_line(left + each * index)
        clicked = label if icon_button(glyph, label) else clicked
    return clicked
