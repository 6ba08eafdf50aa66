"""The rows of `items`, of a block or of a minecart."""

from imgui_bundle import imgui

from sandbox.features.editor.ui.form_fields import name_field
from sandbox.scene.edits.rows import Entry
from sandbox.text import tr
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import disabled, heading, icon, icon_button
from sandbox.ui.widgets.number_fields import whole_field
from sandbox.ui.widgets.theme import px

_LARGEST_NUMBER = 2**31 - 1


def draw_items(state: ViewerState, rows: list[Entry], slots: int) -> list[Entry] | None:
    """The new rows, once one is changed."""
    heading(tr("Items: slot, item and count"))
    kept, button = [], imgui.get_frame_height() + px(4)
    for index, row in enumerate(rows):
        imgui.push_id(index)
        _, slot = whole_field("##slot", row["slot"], 0, slots - 1, px(36))
        imgui.same_line(0, px(3))
        item = name_field(state, "##item", "item", row["item"], -(px(53) + button))
        imgui.same_line(0, px(3))
        _, count = whole_field("##count", row["count"], 0, _LARGEST_NUMBER, px(48))
        imgui.same_line(0, px(2))
        if not icon_button(icon("xmark"), tr("Remove the item")) and count:
            kept.append((row if item == row["item"] else {}) | {"slot": slot, "item": item, "count": count})
        imgui.pop_id()
    free = sorted(set(range(slots)) - {row["slot"] for row in rows})
    with disabled(not free):
        if imgui.button(tr("Add an item"), (-1, 0)):
            kept.append((rows[-1] if rows else {"item": "stone", "count": 1}) | {"slot": free[0]})
    return None if kept == rows else sorted(kept, key=lambda row: row["slot"])
