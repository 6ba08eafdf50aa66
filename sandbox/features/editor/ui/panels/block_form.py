"""The form for a block: its type, its properties and what it holds."""

from typing import Any

from imgui_bundle import imgui

from sandbox.features.editor.ui.editing import Editing
from sandbox.features.editor.ui.form_fields import labelled, name_field, title_with_buttons
from sandbox.features.editor.ui.panels.items_form import draw_items
from sandbox.features.editor.ui.tools.piston_tool import firing_label
from sandbox.features.editor.ui.wording import key_name
from sandbox.physics.core.block_state import AIR, BlockState, block_state
from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.setup import DETAILS
from sandbox.scene.edits.block_edits import block_keys, change_block, with_state
from sandbox.scene.edits.boxes import move_block
from sandbox.scene.edits.orientation import turning_key
from sandbox.scene.edits.rows import without_keys
from sandbox.text import point, tr
from sandbox.ui.widgets import choice, icon, note, row_label, segmented
from sandbox.ui.widgets.number_fields import cell_field, whole_field

_MOST_BUTTONS = 4  # A property with more values gets a drop-down list.
_LARGEST_NUMBER = 2**31 - 1


def draw_block_form(editing: Editing, selected: Cell) -> None:
    state = editing.state
    cell, block = editing.starting_block(selected)
    buttons = {tr("Rotate"): icon("rotate-right")} if turning_key(block) else {}
    buttons |= {} if block is AIR else {tr("Delete"): icon("trash")}
    clicked = title_with_buttons(tr("{name} at the start", name=point(cell)), buttons)
    if (now := state.navigator.view.blocks.at(cell)).name != block.name:
        note(tr("At the current step this cell holds {block}.", block=now.name))
    row_label(tr("Position"), 64)
    if (typed := cell_field("block position", cell)) != cell:
        _move(editing, cell, typed, block)
        return
    keys = block_keys(state.session.shown, cell)
    changed = with_state(keys, _draw_state(editing, block))
    for key in [key for key, holder in DETAILS.items() if holder == block.name]:
        if (value := _draw_detail(key, keys.get(key))) is not None:
            changed = without_keys(changed, key) | ({key: value} if value else {})
    if block.type.slots and (items := draw_items(editing.state, keys.get("items", []), block.type.slots)) is not None:
        changed = without_keys(changed, "items") | ({"items": items} if items else {})
    if (base := editing.piston_base(cell)) and imgui.button(f"{icon('bolt')}  {firing_label(editing, base)}", (-1, 0)):
        editing.fire_piston(base)
    if clicked == tr("Rotate"):
        editing.turn_block(selected)
    elif clicked:
        editing.remove_blocks([cell])
    elif changed != keys and editing.apply(tr("Change the block"), lambda scene: change_block(scene, cell, changed)):
        editing.select(cell)


def _move(editing: Editing, cell: Cell, to: Cell, block: BlockState) -> None:
    """For an empty cell only the selection moves, so that a block can then be chosen for the typed place."""
    offset = (to[0] - cell[0], to[1] - cell[1], to[2] - cell[2])
    if block is AIR or editing.apply(tr("Move the block"), lambda scene: move_block(scene, cell, offset)):
        editing.select(to)


def _draw_detail(key: str, value: Any) -> Any:
    """The new value, once it is changed."""
    label = labelled(tr("Cooldown") if key == "cooldown" else key_name(key), key)
    if key != "disabled_slots":
        least, most = (0, _LARGEST_NUMBER) if key in ("output", "cooldown") else (1, 100)
        typed, number = whole_field(label, value or least, least, most, -1)
        return number if typed else None
    left, disabled = imgui.get_cursor_pos_x(), []
    for slot in range(9):
        imgui.same_line() if slot % 3 else imgui.set_cursor_pos_x(left)
        if imgui.checkbox(f"##disabled {slot}", slot in (value or ()))[1]:
            disabled.append(slot)
    return None if disabled == list(value or ()) else disabled


def _draw_state(editing: Editing, block: BlockState) -> BlockState:
    name = name_field(editing.state, labelled(tr("Block"), "block"), "block", block.name)
    changed = block if name == block.name else _with_properties_of(block_state(name), block)
    for key, values in block.type.properties.items():
        if key == "part" or "lower" in values:  # Each half is in its own cell.
            continue
        label, current = labelled(key, key), block.properties[key]
        labels = {value: value for value in values}
        if set(values) == {"true", "false"}:
            chosen = str(imgui.checkbox(label, current == "true")[1]).lower()
        elif len(values) <= _MOST_BUTTONS and all(len(value) == 1 for value in values):
            chosen = segmented(label, current, labels)
        else:
            chosen = choice(label, current, labels, -1)
        changed = changed if chosen == current else block.with_value(key, chosen)
    return changed


def _with_properties_of(new: BlockState, old: BlockState) -> BlockState:
    for key, value in old.properties.items():
        if value in new.type.properties.get(key, ()):
            new = new.with_value(key, value)
    return new
