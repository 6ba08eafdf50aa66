"""The part of an action's form that makes it wait for something."""

from functools import lru_cache
from typing import Final

from imgui_bundle import imgui

from sandbox.analysis.moments import tick_of_action
from sandbox.analysis.timeline import Cursor
from sandbox.features.editor.ui.editing import Editing
from sandbox.features.editor.ui.form_fields import column_field, labelled
from sandbox.files.limits import MAX_TICKS
from sandbox.scene.build.roster import leading_entity
from sandbox.scene.edits.rows import Entry, without_keys
from sandbox.scene.schema.waits import BLOCK_EVENTS, ENTITY_EVENTS
from sandbox.text import phrase, tr
from sandbox.ui.panels.events import event_name
from sandbox.ui.widgets import choice, note
from sandbox.ui.widgets.number_fields import whole_field
from sandbox.ui.widgets.text_fields import text_field

_KINDS: Final = {
    "": phrase("Only its tick"), "condition": phrase("A condition"), "entity": phrase("An entity's event"),
    "block": phrase("A block's event"), "state": phrase("A block's state"),
}  # fmt: skip
_SEARCHED_TICKS: Final = 1200
_tick_of: Final = lru_cache(maxsize=1)(tick_of_action)


def draw_waiting(editing: Editing, index: int, entry: Entry) -> Entry:
    """The entry, changed if the user changed it."""
    given = entry.get("when", {})
    when: Entry = {"condition": given} if isinstance(given, str) else given
    kind = next((key for key in ("state", "block", "condition") if key in when), "entity" if when else "")
    imgui.separator()
    chosen = choice(labelled(tr("Waits for"), "when"), kind, {key: tr(label) for key, label in _KINDS.items()}, -1)
    if chosen != kind:
        waits = {"tick": entry["tick"] if kind else 0, "when": _first(editing, chosen or "condition", entry)}
        return entry | waits if chosen else without_keys(entry, "when", "delay")
    if not kind:
        return entry
    changed = _draw_when(editing, kind, when)
    typed, delay = whole_field(labelled(tr("Then ticks more"), "delay"), entry.get("delay", 0), 0, MAX_TICKS, -1)
    scene, last = editing.session.scene, min(editing.session.length, _SEARCHED_TICKS)
    if (tick := _tick_of(scene, index, last)) is None:
        note(tr("That does not come by tick {tick}.", tick=last))
    elif imgui.button(tr("It runs in tick {tick}", tick=tick), (-1, 0)):
        editing.navigator.go_to(Cursor(tick))
    return entry | {"delay": delay} if typed else entry if changed == when else entry | {"when": changed}


def _first(editing: Editing, kind: str, entry: Entry) -> Entry:
    """About what is selected, for the user to adjust."""
    selection, setup = editing.navigator.selection, editing.session.shown.setup
    cell = selection if isinstance(selection, tuple) else tuple(int(part // 1) for part in entry.get("pos", (0, 0, 0)))
    entity = {"id": name} if (name := leading_entity(setup)) else {}
    firsts: dict[str, Entry] = {
        "condition": entity | {"condition": "vel.y < 0"},
        "entity": entity | {"event": "push"},
        "block": {"block": list(cell), "event": "extend"},
        "state": {"block": list(cell), "state": setup.blocks.get(*cell).short},
    }
    return firsts[kind]


def _draw_when(editing: Editing, kind: str, when: Entry) -> Entry:
    changed = dict(when)
    if "block" in when:
        changed["block"] = column_field(labelled(tr("Block"), "when block"), when["block"])
    else:
        name = when.get("id") or leading_entity(editing.session.shown.setup) or ""
        names = {each: each for each in [*list(editing.session.shown.kinds)[:500], name]}
        changed |= (
            {"id": other} if (other := choice(labelled(tr("Entity"), "when id"), name, names, -1)) != name else {}
        )
    if "event" in when:
        events = {event: event_name(event) for event in (BLOCK_EVENTS if "block" in when else ENTITY_EVENTS)}
        changed["event"] = choice(labelled(tr("Event"), "when event"), when["event"].lower(), events, -1)
    if kind in ("condition", "state"):
        label = labelled(tr("Condition") if kind == "condition" else tr("Block state"), f"when {kind}")
        changed[kind] = text_field(label, when[kind], -1)
    typed, count = whole_field(labelled(tr("Which time"), "occurrence"), when.get("occurrence", 1), 1, MAX_TICKS, -1)
    return changed | {"occurrence": count} if typed else changed
