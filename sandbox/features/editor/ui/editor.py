"""The editor as the viewer meets it: its tools, panels, commands and rows of the timeline."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from imgui_bundle import imgui

from sandbox.analysis.checks import has_expectations
from sandbox.analysis.timeline import Cursor
from sandbox.features.editor.ui.editing import OUTLINE, PALETTE, PROPERTIES, Editing
from sandbox.features.editor.ui.new_actions import adding_commands, new_throw
from sandbox.features.editor.ui.panels.action_row import ActionRow
from sandbox.features.editor.ui.panels.palette_panel import Palette
from sandbox.features.editor.ui.panels.properties import draw_properties
from sandbox.features.editor.ui.panels.scene_lists import Outline
from sandbox.features.editor.ui.pinning import Expectations
from sandbox.features.editor.ui.tools.aim import AimTool
from sandbox.features.editor.ui.tools.base import EditorTool
from sandbox.features.editor.ui.tools.block_tool import PlaceTool, RemoveTool
from sandbox.features.editor.ui.tools.box import BoxTool
from sandbox.features.editor.ui.tools.control import ControlTool
from sandbox.features.editor.ui.tools.entity_tool import AddTool
from sandbox.features.editor.ui.tools.move_tool import MoveTool
from sandbox.features.editor.ui.tools.piston_tool import FireTool, firing_label
from sandbox.features.editor.ui.tools.pointing import block_under
from sandbox.physics.core.block_state import AIR
from sandbox.physics.core.geometry import Cell
from sandbox.render.picking import EntityHit
from sandbox.scene.edits.action_edits import actions_of
from sandbox.scene.edits.block_edits import block_keys
from sandbox.scene.edits.entity_edits import origin_of
from sandbox.scene.edits.orientation import turning_key
from sandbox.scene.edits.rows import Entry
from sandbox.text import tr
from sandbox.ui.feature import Command, Feature, Menu, Panel, TimelineRow, Tool
from sandbox.ui.state import ViewerState
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.viewport.pointer import Viewport
from sandbox.ui.widgets import icon


class Editor(Feature):
    order = 20

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        editing = self.editing = Editing(state)
        self.place, self.box, self.move = PlaceTool(editing), BoxTool(editing), MoveTool(editing)
        self.add, self.aim, self.control = AddTool(editing, self.move), AimTool(editing), ControlTool(editing)
        self._tools = [
            self.place, RemoveTool(editing), self.box, self.add, self.move, self.aim, FireTool(editing), self.control,
        ]  # fmt: skip
        self.expectations = Expectations(editing)
        self._palette, self._action_row = Palette(editing), ActionRow(editing)
        self._outline = Outline(editing, self.expectations, partial(self.shell.set_tool, self.add))
        self._viewport: Viewport | None = None

    def tools(self) -> Iterable[Tool]:
        return self._tools

    def panels(self) -> Iterable[Panel]:
        yield Panel(OUTLINE, tr("Scene"), self._outline.draw, "left", open_at_first=True)
        yield Panel(PALETTE, tr("Palette"), self._draw_palette, "left", scrolls=False)
        yield Panel(PROPERTIES, tr("Properties"), self._draw_properties, "right", open_at_first=True)

    def timeline_rows(self) -> Iterable[TimelineRow]:
        yield TimelineRow(tr("Actions"), self._action_row.draw)
        if has_expectations(self.session.shown):
            yield TimelineRow(tr("Expectations"), self.expectations.draw_row)

    def commands(self) -> Iterable[Command]:
        editing = self.editing
        # While a player is steered, Ctrl sprints and the letters walk.
        free = self.shell.tool is not self.control
        has_subject = (
            bool(self.navigator.selection) or editing.action is not None or self.shell.tool in (self.place, self.box)
        )
        edit = partial(Command, menu="edit", group=20, enabled=free)
        on_subject = partial(edit, enabled=free and has_subject)
        yield on_subject(tr("Rotate"), partial(self._rotate, 1), shortcut="R", icon=icon("rotate-right"))
        yield on_subject(tr("Rotate back"), partial(self._rotate, -1), shortcut="Shift+R", icon=icon("rotate-left"))
        yield on_subject(tr("Duplicate"), self._duplicate, shortcut="Ctrl+D", icon=icon("clone"))
        yield on_subject(tr("Delete"), self._delete, shortcut="Delete|Backspace", icon=icon("trash"))
        yield on_subject(
            tr("Edit the selection"), partial(self.shell.show_panel, PROPERTIES), shortcut="Enter", icon=icon("pen")
        )
        yield edit(tr("Search the palette"), self._search, shortcut="/", icon=icon("magnifying-glass"), group=30)
        yield edit(tr("Pick the block"), self._pick_pointed, shortcut="Q", icon=icon("eye-dropper"), group=30)
        yield edit(
            tr("Pin this state as an expectation"),
            lambda: self.expectations.pin(self.navigator.selection, self.navigator.cursor.tick),
            shortcut="Ctrl+P", icon=icon("thumbtack"), group=40,
        )  # fmt: skip
        yield edit(tr("Scene settings"), partial(self.shell.show_panel, OUTLINE), icon=icon("sliders"), group=40)
        if editing.action is not None:
            for label, key, ticks in [(tr("Action a tick earlier"), "-", -1), (tr("Action a tick later"), "=", 1)]:
                yield edit(label, partial(self._delay_action, ticks), shortcut=key, repeats=True)

    def menu_commands(self, menu: Menu) -> Iterable[Command]:
        tick = self.navigator.cursor.tick
        return adding_commands(self.editing, tick, menu, tr("Add an action")) if menu == "edit" else ()

    def context_commands(self, viewport: Viewport) -> Iterable[Command]:
        hit = viewport.hit
        if hit is None:
            return
        subject = hit.id if isinstance(hit, EntityHit) else hit.cell
        yield from self._entity_commands(hit.id) if isinstance(hit, EntityHit) else self._block_commands(hit.cell)
        yield Command(
            tr("Pin this state as an expectation"), partial(self.expectations.pin, subject, self.navigator.cursor.tick),
            icon=icon("thumbtack"), group=30,
        )  # fmt: skip

    def _block_commands(self, cell: Cell) -> Iterator[Command]:
        editing, item = self.editing, partial(Command, group=20)
        if base := editing.piston_base(cell):
            yield item(firing_label(editing, base), partial(editing.fire_piston, base), icon=icon("bolt"), group=10)
        yield item(tr("Edit the block"), partial(self._work_on, cell, None), icon=icon("pen"))
        if turning_key(editing.starting_block(cell)[1]):
            yield item(tr("Rotate"), partial(editing.turn_block, cell), icon=icon("rotate-right"))
        yield item(tr("Pick the block"), partial(self._pick, cell), shortcut="Q", icon=icon("eye-dropper"))
        yield item(tr("Delete"), partial(editing.remove_blocks, [cell]), icon=icon("trash"))

    def _entity_commands(self, entity_id: str) -> Iterator[Command]:
        origin, item = origin_of(self.session.shown, entity_id), partial(Command, group=20)
        if origin is None:
            return
        is_player = self.session.shown.kinds[entity_id].family == "player"
        if is_player:
            throw = new_throw(self.editing, entity_id, self.navigator.cursor.tick)
            label = tr("Throw a pearl in tick {tick}", tick=throw["tick"])
            yield item(label, partial(self._throw, throw), icon=icon("baseball"), group=10)
        yield item(tr("Edit its start"), partial(self._work_on, entity_id, self.move), icon=icon("pen"))
        for tool in [self.aim, self.control] if is_player else [self.aim]:
            yield item(tr(tool.label), partial(self._work_on, entity_id, tool), icon=tool.icon)
        yield item(tr("Delete"), partial(self.editing.change_entity, origin, None), icon=icon("trash"))

    def use_viewport(self, viewport: Viewport) -> bool:
        self._viewport = viewport
        if viewport.clicked or (viewport.held and self.shell.tool is self.box):
            self.editing.select_action(None)
        return False

    def decorate(self, moment: Moment) -> Moment:
        # The caption of a whole tick says little, and would hide what is being built.
        is_building = isinstance(self.shell.tool, EditorTool) and not self.navigator.cursor.path
        return replace(moment, heading="", caption="") if is_building else moment

    def draw_inspector(self, subject: str | Cell) -> None:
        if isinstance(subject, tuple) or self.editing.origin:
            imgui.spacing()
            if imgui.button(f"{icon('pen')}  {tr('Edit its start')}", (-1, 0)):
                self._work_on(subject, self.shell.tool)

    def scene_opened(self) -> None:
        self.box.region = None
        self.editing.select_action(None)
        self.shell.hide_panel(PALETTE)

    def close(self) -> None:
        self._palette.release()

    def _draw_properties(self) -> None:
        if self.shell.tool is self.box and self.box.region and self.editing.action is None:
            self.box.draw_form(self.box.region)
        else:
            draw_properties(self.editing)

    def _draw_palette(self) -> None:
        if self.shell.tool is self.add:
            self._palette.draw_entities()
        elif self._palette.draw_blocks() and self.shell.tool is not self.box:
            self.shell.set_tool(self.place)

    def _search(self) -> None:
        if self.shell.tool not in (self.add, self.box):
            self.shell.set_tool(self.place)
        self.shell.show_panel(PALETTE)
        self._palette.focus_search = True

    def _work_on(self, subject: str | Cell, tool: Tool | None) -> None:
        self.editing.select(subject)
        self.shell.set_tool(tool)
        self.shell.show_panel(PROPERTIES)

    def _throw(self, entry: Entry) -> None:
        self.editing.add_action(entry)
        self.editing.select(entry["as"])
        self.navigator.go_to(Cursor(entry["tick"]))
        self.director.follow_closely(entry["as"])
        self.shell.show_panel(PROPERTIES)

    def _pick_pointed(self) -> None:
        viewport, selection = self._viewport, self.navigator.selection
        if viewport and viewport.hovered and (hit := block_under(viewport)):
            self._pick(hit.cell)
        elif isinstance(selection, tuple):
            self._pick(selection)

    def _pick(self, cell: Cell) -> None:
        """As it is at the start, with its items; a block that has only got there since is taken as it is now."""
        main, block = self.editing.starting_block(cell)
        moving = self.navigator.view.moving.get(cell)
        block = block if block is not AIR else moving.carried if moving else self.navigator.view.blocks.at(cell)
        if block is not AIR:
            self.editing.brush.choose(block, block_keys(self.session.shown, main), automatic=False)
            self.shell.set_tool(self.box if self.shell.tool is self.box else self.place)

    def _rotate(self, steps: int) -> None:
        editing, selection, origin = self.editing, self.navigator.selection, self.editing.origin
        if self.shell.tool in (self.place, self.box):
            editing.brush.turn(steps)
        elif isinstance(selection, tuple):
            editing.turn_block(selection, steps)
        elif origin and "pos" in origin.entry:
            editing.turn_entity(origin, steps)

    def _duplicate(self) -> None:
        editing = self.editing
        if self.shell.tool is self.box and editing.action is None:
            self.box.duplicate()
        elif editing.action is not None:
            editing.duplicate(actions_of(self.session.shown)[editing.action])
        elif editing.origin:
            editing.duplicate(editing.origin.entry)
        elif isinstance(self.navigator.selection, tuple):
            self._pick(self.navigator.selection)

    def _delete(self) -> None:
        editing, selection = self.editing, self.navigator.selection
        if self.shell.tool is self.box and editing.action is None:
            self.box.clear()
        elif editing.action is not None:
            editing.change_action(editing.action, None)
        elif editing.origin:
            editing.change_entity(editing.origin, None)
        elif isinstance(selection, tuple):
            editing.remove_blocks([selection])

    def _delay_action(self, ticks: int) -> None:
        if (index := self.editing.action) is not None:
            entry = actions_of(self.session.shown)[index]
            self.editing.change_action(index, entry | {"tick": max(int(entry["tick"]) + ticks, 0)})
