"""A form for an entity or an action, made from the tables of keys that the physics publishes."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from imgui_bundle import imgui

from sandbox.analysis.dimension_names import dimension_label
from sandbox.features.editor.ui.form_fields import column_field, labelled, name_field
from sandbox.features.editor.ui.panels.items_form import draw_items
from sandbox.features.editor.ui.wording import INPUT_NAMES, key_name
from sandbox.physics.core.dimensions import VANILLA_DIMENSIONS
from sandbox.physics.core.geometry import DIRECTION_BY_NAME
from sandbox.physics.state.setup import INPUT_KEYS
from sandbox.scene.build.dimension_rows import dimension_of
from sandbox.scene.edits.rows import Entry, without_keys, written_number
from sandbox.text import tr
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import begin_dropdown, choice, icon, icon_button, text, theme, tooltip
from sandbox.ui.widgets.number_fields import number_field, whole_field
from sandbox.ui.widgets.text_fields import text_field
from sandbox.ui.widgets.theme import px

LISTED_IDS = 500
_CART_SLOTS = 27
_LARGEST_WHOLE = 2**31 - 1
_BLANKS: dict[str, Any] = {
    "flag": False, "number": 0, "whole": 0, "vector": [0, 0, 0], "cell": [0, 0, 0], "block": "sand", "item": "stone",
    "direction": "south", "effects": [], "keys": [], "items": [], "pair": [1, 0], "contents": "",
}  # fmt: skip


@dataclass(frozen=True)
class Form:
    state: ViewerState
    kinds: Mapping[str, str]  # Every key that can be given, in order.
    required: Collection[str]
    usual: Collection[str]  # Shown even when absent, with their defaults.
    defaults: Mapping[str, Any]

    def draw(self, entry: Entry) -> Entry:
        """The entry, changed if the user changed it."""
        shown = [key for key in self.kinds if key in entry or key in self.usual]
        for key in shown:
            imgui.push_id(key)
            entry = self._draw_key(entry, key)
            imgui.pop_id()
        absent = [key for key in self.kinds if key not in shown and self._default(entry, key) is not None]
        if absent and begin_dropdown("##add a key", f"{icon('plus')}  {tr('More keys')}", -1):
            for key in absent:
                if imgui.selectable(f"{key_name(key)}##{key}", False)[0]:
                    entry = entry | {key: True if self.kinds[key] == "flag" else self._default(entry, key)}
                tooltip(key)
            imgui.end_combo()
        return entry

    def _default(self, entry: Entry, key: str) -> Any:
        if self.kinds[key] == "dimension":
            return self.state.session.dimension
        if self.kinds[key] == "entity":
            return next((name for name in self.state.session.shown.kinds if name != entry.get("id")), None)
        return self.defaults.get(key, _BLANKS.get(self.kinds[key]))

    def _draw_key(self, entry: Entry, key: str) -> Entry:
        removable = key not in self.required and key not in self.usual
        corner, button = imgui.get_cursor_pos(), imgui.get_frame_height() + px(2)
        if removable:
            imgui.set_cursor_pos_x(corner.x + imgui.get_content_region_avail().x - button)
            if icon_button(icon("xmark"), tr("Remove {key}", key=key)):
                return without_keys(entry, key)
            imgui.set_cursor_pos(corner)
        value = entry.get(key, self._default(entry, key))
        label = labelled(key_name(key), key, tip=key)
        typed = self._draw_value(label, self.kinds[key], value, -button - px(2) if removable else -1.0)
        if repr(typed) == repr(value):
            return entry
        is_default = key in self.usual and key not in self.required and repr(typed) == repr(self._default(entry, key))
        return without_keys(entry, key) if is_default else entry | {key: typed}

    def _draw_value(self, label: str, kind: str, value: Any, width: float) -> Any:
        if kind == "flag":
            return imgui.checkbox(label, value)[1]
        if kind == "number":
            changed, number = number_field(label, float(value), width)
            return written_number(number) if changed else value
        if kind == "whole":
            changed, whole = whole_field(label, int(value), -_LARGEST_WHOLE - 1, _LARGEST_WHOLE, width)
            return whole if changed else value
        if kind in ("vector", "cell"):
            return column_field(label, value, width)
        if kind in ("entity", "direction"):
            names = islice(self.state.session.shown.kinds, LISTED_IDS) if kind == "entity" else DIRECTION_BY_NAME
            return choice(label, value, {name: name for name in (*names, value)}, width)
        if kind == "dimension":
            own = dimension_of({"dimension": value}, value)
            chosen = choice(label, own, {name: dimension_label(name) for name in (*VANILLA_DIMENSIONS, own)}, width)
            return value if chosen == own else chosen
        if kind == "kind":
            return name_field(self.state, label, "throwable" if "as" in self.kinds else "kind", value, width)
        if kind == "item":
            return name_field(self.state, label, "item", value, width)
        if kind == "block":
            return self._draw_block(label, value, width)
        if kind == "items":
            imgui.new_line()
            whole_rows = [{"slot": slot, "count": 1} | row for slot, row in enumerate(value)]
            rows = draw_items(self.state, whole_rows, _CART_SLOTS)
            return value if rows is None else rows
        if kind == "pair":
            x, _, z = column_field(label, [value[0], 0, value[1]], width)
            return [x, z]
        if kind == "contents" and not isinstance(value, str):
            text(str(value), theme.MUTED)
            return value
        if kind == "effects":
            return self._draw_effects(value, width)
        return _draw_input_keys(value) if kind == "keys" else text_field(label, value, width)

    def _draw_block(self, label: str, value: str, width: float) -> str:
        left, name = imgui.get_cursor_pos_x(), value.partition("[")[0]
        chosen = name_field(self.state, f"{label} name", "block", name, width)
        imgui.set_cursor_pos_x(left)
        typed = text_field(label, value, width)
        return typed if chosen == name else chosen

    def _draw_effects(self, rows: list[Entry], width: float) -> list[Entry]:
        left, kept = imgui.get_cursor_pos_x(), []
        added = name_field(self.state, "##add an effect", "effect", "", width)
        for index, row in enumerate(rows):
            imgui.push_id(index)
            name = name_field(self.state, "##effect", "effect", row["id"], left - imgui.get_cursor_pos_x() - px(4))
            imgui.same_line(left)
            changed, amplifier = whole_field("##amplifier", int(row.get("amplifier", 0)), -128, 255, px(48))
            imgui.same_line()
            text(tr("amplifier"), theme.MUTED)
            imgui.same_line()
            if not icon_button(icon("xmark"), tr("Remove the effect")):
                kept.append(row | {"id": name} | ({"amplifier": amplifier} if changed else {}))
            imgui.pop_id()
        return [*kept, {"id": added}] if added else kept


def _draw_input_keys(held: list[str]) -> list[str]:
    left, wanted = imgui.get_cursor_pos_x(), set()
    for index, key in enumerate(INPUT_KEYS):
        if index % 2:
            imgui.same_line(left + px(88))
        else:
            imgui.set_cursor_pos_x(left)
        if imgui.checkbox(tr(INPUT_NAMES[key]), key in held)[1]:
            wanted.add(key)
    return held if wanted == set(held) else [key for key in INPUT_KEYS if key in wanted]
