"""The selected entity or block as it is just after the step at the cursor, with what that step changed lit."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from imgui_bundle import imgui

from sandbox.analysis.timeline import Cursor
from sandbox.analysis.world_view import EntityView
from sandbox.physics.core.geometry import AXIS_NAMES, ZERO, Cell, Vec3
from sandbox.physics.motion.move import PISTON_LIMIT
from sandbox.physics.state.level_parts.block_entities import Items, Lid
from sandbox.text import display_name, number, phrase, point, tr
from sandbox.ui.panels.events import subject_name
from sandbox.ui.panels.field_names import FIELD_NAMES, field_label, field_origin
from sandbox.ui.panels.guarding import drawing
from sandbox.ui.panels.hover_tip import draw_shape
from sandbox.ui.panels.value_row import Value, draw_value
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import choice, font, heading, icon, icon_button, note, shortened, text, theme, tooltip
from sandbox.ui.widgets.terms import meanings
from sandbox.ui.widgets.theme import packed, px

LISTED_ENTITIES = 500
_SHOWN_ELSEWHERE = ("type", "family", "piston_displacement", "items")
_DETAIL_LABELS = {
    "output": phrase("Output"), "page": phrase("Page"), "pages": phrase("Pages"), "lid": phrase("Lid"),
    "disabled_slots": phrase("Disabled slots"),
}  # fmt: skip
_LABEL_WIDTH = 138


def draw_inspector(state: ViewerState) -> None:
    subject = state.navigator.selection
    _draw_chooser(state)
    if subject is None:
        note(tr("Click an entity or a block in the 3D view."))
        return
    imgui.begin_child("fields")
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (px(7), px(2)))
    if isinstance(subject, str):
        _draw_entity(state, subject)
    else:
        _draw_block(state, subject)
    imgui.pop_style_var()
    for feature in state.features:
        with drawing(state.messages):
            feature.draw_inspector(subject)
    imgui.end_child()


def _draw_chooser(state: ViewerState) -> None:
    subject, tracks = state.navigator.selection, state.session.timeline.history.tracks
    labels: dict[Any, str] = {
        name: f"{name}  ({display_name(track.type)})" for name, track in islice(tracks.items(), LISTED_ENTITIES)
    }
    if isinstance(subject, tuple):
        labels[subject] = f"{display_name(state.navigator.view.blocks.at(subject).name)}  {point(subject)}"
    labels.setdefault(subject, subject_name(subject) or tr("Nothing selected"))
    with font("bold"):
        state.navigator.select(choice("##selection", subject, labels, -(imgui.get_frame_height() + px(5))))
    imgui.same_line(0, px(3))
    following = subject is not None and state.director.followed == subject
    if icon_button(icon("crosshairs"), tr("Follow it"), "Shift+F", following, enabled=isinstance(subject, str)):
        state.director.follow(None if following else str(subject))


def _draw_entity(state: ViewerState, entity_id: str) -> None:
    entity = state.session.timeline.view(state.navigator.cursor).entities.get(entity_id)
    if entity is None and state.navigator.cursor.path:
        entity = state.session.timeline.view_before(state.navigator.cursor).entities.get(entity_id)
        if entity:
            note(tr("This step removes it. Just before:"))
    entity = entity or _draw_absent(state, entity_id)
    if entity is None:
        return
    earlier = state.session.timeline.view_before(state.navigator.cursor).entities.get(entity_id, entity).fields
    for field in sorted(dict.fromkeys([*FIELD_NAMES, *entity.fields]), key=lambda field: field == "box"):
        if field in _SHOWN_ELSEWHERE or field not in entity.fields:
            continue
        value = Value(entity_id, field, entity.fields[field], earlier.get(field))
        if field == "piston_movement_delta":
            _draw_piston_movement(state, value, entity.fields, earlier)
        elif field == "box":
            _draw_title(field)
            for index in (0, 3, 1, 4, 2, 5):
                _draw_component(state, value, index, ("≥", "≤")[index // 3])
        elif isinstance(value.now, Vec3) and (field in ("pos", "vel") or value.now != ZERO or value.changed):
            _draw_title(field)
            for axis in range(3):
                _draw_component(state, value, axis)
            imgui.dummy((0, px(2)))
        else:
            _draw_labelled(state, field_label(field), value)
    _draw_items(state, entity_id, entity.fields.get("items", ()), earlier.get("items", ()))


def _draw_absent(state: ViewerState, entity_id: str) -> EntityView | None:
    """Gives it as it is at the nearest tick at which it exists."""
    track = state.session.timeline.history.tracks.get(entity_id)
    if track is None:
        note(tr("It does not exist at this step."))
        return None
    is_early = state.navigator.cursor.tick <= track.first_tick
    tick = track.first_tick if is_early else track.last_tick
    if is_early:
        note(tr("Not here yet. It appears in tick {tick}, like this:", tick=tick))
    else:
        note(tr("Gone by now. In tick {tick}, its last, it is like this:", tick=tick))
    if imgui.text_link(tr("Go to tick {tick}", tick=tick)):
        state.navigator.go_to(Cursor(tick))
    return state.session.timeline.view(Cursor(tick)).entities.get(entity_id)


def _draw_title(field: str) -> None:
    with font("bold"):
        text(field_label(field))
    tooltip(field_origin(field) + meanings(field_label(field)))
    if name := FIELD_NAMES.get(field):
        imgui.same_line()
        with font("regular", theme.SMALL_FONT_SIZE):
            imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() + px(1))
            both = " · ".join(filter(None, [name.yarn, name.mojang]))
            fits = imgui.calc_text_size(both).x <= imgui.get_content_region_avail().x
            text(both if fits else shortened(name.yarn, imgui.get_content_region_avail().x), theme.MUTED)


def _draw_component(state: ViewerState, value: Value, index: int, sign: str = "", width: float = 0.0) -> None:
    with font("mono"):
        text(f"{AXIS_NAMES[index % 3]}{sign}", theme.AXES[index % 3])
    imgui.same_line()
    draw_value(state, replace(value, component=index), width)


def _draw_labelled(state: ViewerState, label: str, value: Value) -> None:
    text(shortened(label, px(_LABEL_WIDTH - 4)), theme.MUTED)
    tooltip((field_origin(value.field) if isinstance(value.target, str) else label) + meanings(label))
    imgui.same_line(px(_LABEL_WIDTH))
    draw_value(state, value)


def _draw_piston_movement(
    state: ViewerState, logical: Value, fields: Mapping[str, Any], earlier: Mapping[str, Any]
) -> None:
    name = "piston_displacement"
    actual = Value(logical.target, name, fields[name], earlier[name])
    _draw_title(logical.field)
    column = (imgui.get_content_region_avail().x - px(15)) / 3
    starts = [px(15) + column * index for index in range(3)]
    limited = state.navigator.view.rules.piston_limit
    headers = [
        (tr("logical"), tr("What pistons have asked for in this tick. The limit counts this.")),
        (tr("actual"), tr("How far pistons have really moved it in this tick, after collisions.")),
        (tr("limit ±0.51") if limited else tr("no limit"), ""),
    ]
    with font("regular", theme.SMALL_FONT_SIZE):
        imgui.dummy((0, 0))
        for start, (header, meaning) in zip(starts, headers, strict=True):
            imgui.same_line(start)
            text(header, theme.MUTED)
            tooltip(meaning)
    for axis in range(3):
        _draw_component(state, logical, axis, width=column - px(6))
        imgui.same_line(starts[1])
        draw_value(state, replace(actual, component=axis), column - px(6))
        imgui.same_line(starts[2])
        _draw_gauge(logical.now[axis], actual.now[axis], axis, column, limited)
    imgui.dummy((0, px(3)))


def _draw_gauge(logical: float, actual: float, axis: int, width: float, limited: bool) -> None:
    """The logical total as a bar between the limits, and the actual displacement as a notch."""
    corner, height, draw_list = imgui.get_cursor_screen_pos(), imgui.get_font_size(), imgui.get_window_draw_list()
    imgui.dummy((width, height))
    tooltip(tr("Logical {logical}, actual {actual}", logical=number(logical), actual=number(actual)))

    def bar(start: float, end: float, color: theme.Color, inset: float) -> None:
        low, high = (corner.x + (width - 2) * (1 + min(max(v / PISTON_LIMIT, -1), 1)) / 2 for v in sorted((start, end)))
        draw_list.add_rect_filled((low, corner.y + inset), (high + px(2), corner.y + height - inset), packed(color), 1)

    bar(-PISTON_LIMIT, PISTON_LIMIT, theme.FIELD, px(3))
    at_limit = limited and abs(logical) >= PISTON_LIMIT
    bar(0.0, logical, theme.WARNING if at_limit else theme.AXES[axis] if logical else theme.MUTED, px(3))
    if actual:
        bar(actual, actual, theme.TEXT, 0)


def _draw_block(state: ViewerState, cell: Cell) -> None:
    view = state.navigator.view
    before = state.session.timeline.view_before(state.navigator.cursor).seen_from(view.dimension)
    block, earlier = view.blocks.at(cell), before.blocks.at(cell)
    _draw_labelled(state, tr("Block"), Value(cell, "block", block.name, earlier.name))
    for key, setting in block.properties.items():
        _draw_labelled(state, key, Value(cell, "block", setting, earlier.properties.get(key), name=key))
    if moving := view.moving.get(cell):
        heading(tr("Moving block"))
        for key, label in [("carried", tr("Carries")), ("progress", tr("Progress")), ("extending", tr("Extending"))]:
            was = getattr(before.moving.get(cell), key, None)
            _draw_labelled(state, label, Value(cell, "moving", getattr(moving, key), was, name=key))
    for name, label in _DETAIL_LABELS.items():
        if (held := view.tables[name].get(cell)) is not None:
            _draw_labelled(state, tr(label), Value(cell, name, _detail(held), _detail(before.tables[name].get(cell))))
    _draw_items(state, cell, view.containers.get(cell, ()), before.containers.get(cell, ()))
    imgui.dummy((0, px(4)))
    draw_shape(moving.carried if moving else block)


def _detail(held: object) -> object:
    return held.progress if isinstance(held, Lid) else " ".join(map(str, held)) if isinstance(held, tuple) else held


def _draw_items(state: ViewerState, holder: str | Cell, items: Items, before: Items) -> None:
    if items:
        heading(tr("Items"))
    had = {slot: f"{stack.size} × {display_name(stack.item)}" for slot, stack in before}
    for slot, stack in items:
        value = Value(holder, "items", f"{stack.size} × {display_name(stack.item)}", had.get(slot), name=f"slot {slot}")
        _draw_labelled(state, tr("Slot {slot}", slot=slot), value)
