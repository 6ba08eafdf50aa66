"""The scene's actions on the timeline, to click, drag and delete."""

from collections.abc import Iterator
from functools import partial

from imgui_bundle import imgui

from sandbox.analysis.timeline import Cursor
from sandbox.features.editor.ui.editing import PROPERTIES, Editing
from sandbox.features.editor.ui.new_actions import adding_commands
from sandbox.features.editor.ui.wording import action_details, action_name
from sandbox.scene import Scene
from sandbox.scene.edits.action_edits import actions_of, neighbour_in_tick
from sandbox.text import tr
from sandbox.ui.feature import Command, StateUser
from sandbox.ui.panels.command_widgets import menu_items
from sandbox.ui.state.memo import Memo
from sandbox.ui.widgets import icon, text, theme, tooltip, tooltip_window
from sandbox.ui.widgets.lane import Lane, Shape, paint_shape
from sandbox.ui.widgets.theme import px

_LOOKS: dict[str, tuple[theme.Color, Shape]] = {
    "extend": (theme.ACCENT, "triangle"), "retract": (theme.VIOLET, "square"), "input": (theme.TEAL, "dot"),
    "throw": (theme.GOOD, "diamond"), "spawn": (theme.GOOD, "dot"), "attack": (theme.ERROR, "diamond"),
    "explode": (theme.ERROR, "triangle"),
}  # fmt: skip
_OTHER_LOOK: tuple[theme.Color, Shape] = (theme.CHANGED, "square")
_SPACING, _CLOSEST = 11, 3
_MENU = "action menu"


def action_commands(editing: Editing, index: int) -> Iterator[Command]:
    state = editing.state
    entry = actions_of(state.session.shown)[index]
    yield Command(tr("Go to its tick"), partial(state.navigator.go_to, Cursor(int(entry["tick"]))), group=1)
    yield Command(
        tr("Move it to the current tick"),
        partial(editing.change_action, index, entry | {"tick": state.navigator.cursor.tick}),
        enabled=entry["tick"] != state.navigator.cursor.tick, group=2,
    )  # fmt: skip
    for label, direction in [(tr("Earlier in its tick"), -1), (tr("Later in its tick"), 1)]:
        other = neighbour_in_tick(state.session.shown, index, direction)
        yield Command(label, partial(editing.reorder_action, index, other or 0), enabled=other is not None, group=2)
    yield Command(tr("Duplicate"), partial(editing.duplicate, entry), None, "Ctrl+D", icon("clone"), group=3)
    yield Command(tr("Delete"), partial(editing.change_action, index, None), None, "Delete", icon("trash"), group=3)


class ActionRow(StateUser):
    def __init__(self, editing: Editing) -> None:
        super().__init__(editing.state)
        self.editing = editing
        self._grip: float | None = None  # How far right of its tick the dragged action was taken hold of.
        self._menu_tick: int | None = None  # None if the menu is about the selected action.
        self._places = Memo[list[tuple[int, float]]]()

    def draw(self, lane: Lane) -> None:
        editing = self.editing
        if imgui.is_item_hovered() and imgui.is_mouse_clicked(1):
            self._menu_tick = lane.mouse_tick
            imgui.open_popup(_MENU)
        tooltip("" if imgui.is_item_active() else tr("Right-click to add an action at this tick."))
        scene, selected = self.session.shown, editing.action
        rows = actions_of(scene)
        for index, place in self._places.get((scene, lane, selected), lambda: _places_in(lane, scene, selected)):
            entry = rows[index]
            color, shape = _LOOKS.get(entry["do"], _OTHER_LOOK)
            if index == selected:
                paint_shape(shape, (lane.x(place), lane.middle), px(8), theme.TEXT)
            self._use_marker(lane, index, lane.marker(f"action {index}", place, color, shape))
        self._drag(lane)
        if imgui.begin_popup(_MENU):
            self._draw_menu()
            imgui.end_popup()

    def _use_marker(self, lane: Lane, index: int, clicked: bool) -> None:
        editing, entry = self.editing, actions_of(self.session.shown)[index]
        if imgui.is_item_activated():
            editing.select_action(index)
            self._grip = imgui.get_mouse_pos().x - lane.x(entry["tick"])
        if imgui.is_item_clicked(1):
            editing.select_action(index)
            self._menu_tick = None
            imgui.open_popup(_MENU)
        if clicked:
            self.shell.show_panel(PROPERTIES)
        if self._grip is None:
            details = tr("Tick {tick}. Drag it to another tick, or right-click for more.", tick=entry["tick"])
            tooltip(f"{action_name(entry['do'])}  {action_details(entry)}", details=details)

    def _drag(self, lane: Lane) -> None:
        """Not through its marker, whose id changes when it passes another action."""
        editing, index = self.editing, self.editing.action
        if self._grip is None:
            return
        if index is None or not imgui.is_mouse_down(0):
            self._grip = None
            self.session.document.end_merge()
        elif imgui.is_mouse_dragging(0, px(2)) and imgui.is_mouse_pos_valid():
            entry = actions_of(self.session.shown)[index]
            tick = min(max(round(lane.tick_at(imgui.get_mouse_pos().x - self._grip)), 0), self.session.length)
            if tick != entry["tick"] and imgui.get_io().mouse_delta.x:
                editing.change_action(index, entry | {"tick": tick}, "drag an action")
            with tooltip_window():
                text(tr("Tick {tick}", tick=tick))

    def _draw_menu(self) -> None:
        index, commands = self.editing.action, []
        if self._menu_tick is not None:
            text(tr("Add in tick {tick}", tick=self._menu_tick), theme.MUTED)
            commands = list(adding_commands(self.editing, self._menu_tick))
        elif index is not None:
            commands = list(action_commands(self.editing, index))
        if clicked := menu_items(commands):
            clicked.run()


def _places_in(lane: Lane, scene: Scene, selected: int | None) -> list[tuple[int, float]]:
    """Indices, and places in ticks. A tick's actions stand side by side, and where they crowd only some show."""
    by_tick: dict[int, list[int]] = {}
    for index, action in enumerate(scene.setup.actions):
        if lane.first <= action.tick <= lane.last:
            by_tick.setdefault(action.tick, []).append(index)
    shown: dict[object, tuple[int, float]] = {}
    for tick, indices in by_tick.items():
        step = min(px(_SPACING) / lane.tick_width, max(1.0, px(2 * _SPACING) / lane.tick_width) / len(indices))
        for rank, index in enumerate(indices):
            place = tick + (rank - (len(indices) - 1) / 2) * step
            shown.setdefault(None if index == selected else lane.x(place) // px(_CLOSEST), (index, place))
    return list(shown.values())
