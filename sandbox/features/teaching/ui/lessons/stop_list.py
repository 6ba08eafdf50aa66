"""The panel in which a scene's stops are added, ordered and removed."""

from collections.abc import Iterable
from typing import Any

from imgui_bundle import imgui

from sandbox.features.teaching.finding import keys_for
from sandbox.features.teaching.ui.lessons.annotation_tool import AnnotationTool
from sandbox.features.teaching.ui.lessons.lesson_player import LessonPlayer
from sandbox.features.teaching.ui.lessons.stop_form import StopForm
from sandbox.scene.edits.rows import without_keys
from sandbox.text import tr
from sandbox.ui.feature import Command, Feature, Panel, Tool
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import colors, icon, icon_button, note, primary_button, shortened, text, theme, tooltip
from sandbox.ui.widgets.theme import px

PANEL = "lesson"
_SHOWN_ROWS = 5


class StopList(Feature):
    order = 100  # After the player, whose stop it edits.

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self._tool = AnnotationTool(self._annotate)
        self._form = StopForm(state, self._replace, self._tool)
        self._scrolled_to: int | None = None

    @property
    def _player(self) -> LessonPlayer:
        return self.state.features.get(LessonPlayer)

    @property
    def _entries(self) -> list[dict[str, Any]]:
        return list(self.session.scene.data.get("stops", []))

    def panels(self) -> Iterable[Panel]:
        yield Panel(PANEL, tr("Lesson"), self._draw, "right")

    def commands(self) -> Iterable[Command]:
        yield Command(tr("Add a lesson stop here"), self._add, "edit", "Ctrl+T", icon("chalkboard-user"), group=80)
        yield Command(tr("Edit the lesson"), lambda: self.shell.show_panel(PANEL), "edit", group=80)

    def tools(self) -> Iterable[Tool]:
        return [self._tool] if self._player.index is not None else []

    def update(self, seconds: float) -> None:
        if self.shell.tool is self._tool and self._player.index is None:
            self.shell.set_tool(None)

    def _annotate(self, annotation: dict[str, Any]) -> None:
        if (index := self._player.index) is not None:
            entry = self._entries[index]
            self._replace(index, entry | {"annotations": [*entry.get("annotations", []), annotation]}, None)
            self.shell.show_panel(PANEL)

    def _store(self, entries: list[dict[str, Any]], label: str, merge_key: str | None = None) -> bool:
        data = self.session.scene.data
        return self.session.edit(
            data | {"stops": entries} if entries else without_keys(data, "stops"), label, merge_key
        )

    def _replace(self, index: int, entry: dict[str, Any], merge_key: str | None) -> None:
        entries = self._entries
        self._store([*entries[:index], entry, *entries[index + 1 :]], tr("Edit a stop"), merge_key)

    def _add(self) -> None:
        """After the current stop, and in its game version if that is what is showing."""
        entries, player = self._entries, self._player
        entry = keys_for(self.session.timeline, self.navigator.cursor, self.session.scene.ticks)
        if player.index is not None and player.visit and self.session.timeline is player.visit.sides[0].timeline:
            entry |= {key: value for key, value in entries[player.index].items() if key == "version"}
        place = len(entries) if player.index is None else player.index + 1
        if self._store([*entries[:place], entry, *entries[place:]], tr("Add a stop")):
            player.go(place, keep_camera=True)
            self.shell.show_panel(PANEL)
            self._form.title_to_focus = place

    def _move(self, index: int, place: int) -> None:
        entries = self._entries
        entries.insert(place, entries.pop(index))
        if self._store(entries, tr("Move a stop")):
            self._player.go(place, keep_camera=True)

    def _draw(self) -> None:
        index, count = self._player.index, len(self._entries)
        if primary_button(f"{icon('plus')}  {tr('Add a stop here')}"):
            self._add()
        tooltip(tr("Add a stop at the selected step"), "Ctrl+T")
        if not count:
            note(tr("A lesson is a list of stops. Go to a step that you want to explain, and add one."))
            return
        imgui.same_line(0, px(12))
        if icon_button(icon("arrow-up"), tr("Move the stop up"), enabled=bool(index)) and index:
            self._move(index, index - 1)
        imgui.same_line(0, px(1))
        can_sink = index is not None and index + 1 < count
        if icon_button(icon("arrow-down"), tr("Move the stop down"), enabled=can_sink) and index is not None:
            self._move(index, index + 1)
        imgui.same_line(0, px(1))
        if icon_button(icon("trash"), tr("Delete the stop"), enabled=index is not None):
            self._store([entry for place, entry in enumerate(self._entries) if place != index], tr("Delete a stop"))
        self._draw_rows()
        if self._player.index is not None:
            self._form.draw(self._player, self._player.index, self._entries[self._player.index])

    def _draw_rows(self) -> None:
        player = self._player
        rows = min(len(player.lesson.stops), _SHOWN_ROWS)
        with colors(child_bg=theme.BAR):
            size = (0, rows * imgui.get_text_line_height_with_spacing() + px(12))
            imgui.begin_child("stops", size, imgui.ChildFlags_.always_use_window_padding)
        for index in range(len(player.lesson.stops)):
            visit = player.lesson.visit(index)
            tick = tr("Tick {tick}", tick=visit.sides[0].cursor.tick) if visit.sides[0].found else ""
            room = imgui.get_content_region_avail().x - imgui.calc_text_size(tick).x
            label, left = shortened(f"{index + 1}. {visit.words.heading}", room - px(8)), imgui.get_cursor_pos_x()
            with colors(text=theme.WARNING if visit.problems else theme.TEXT):
                if imgui.selectable(f"{label}###stop {index + 1}", index == player.index)[0]:
                    player.go(index)
            imgui.same_line(left + room)
            text(tick, theme.MUTED)
            if index == player.index != self._scrolled_to:
                imgui.set_scroll_here_y()
                self._scrolled_to = index
        imgui.end_child()
