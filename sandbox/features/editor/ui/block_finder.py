"""Finding a block in a large build, by its name or its coordinates."""

import heapq
import math
import re
from collections.abc import Iterable
from typing import Final

from imgui_bundle import imgui

from sandbox.features.editor.choices import search
from sandbox.physics.core.block_state import STATES
from sandbox.physics.core.geometry import Cell, Vec3, cell_box, grown
from sandbox.physics.state.level_parts.block_store import BlockStore
from sandbox.scene.edits.cell_box import as_cell
from sandbox.text import display_name, point, tr
from sandbox.ui.feature import Command, Dialog, Feature
from sandbox.ui.state import ViewerState
from sandbox.ui.viewport.moment import Moment
from sandbox.ui.widgets import icon, note, search_field, text, theme
from sandbox.ui.widgets.theme import px

_LISTED: Final = 100
_MOST_SEARCHED: Final = 200_000
_SWITCHES: Final = ("lever", "_button")
_COORDINATE: Final = re.compile(r"-?\d{1,8}(?:\.\d*)?")


def find_blocks(blocks: BlockStore, query: str, version: str, near: Vec3) -> list[Cell]:
    """The cell that three numbers name, or else the nearest blocks of that name. No text finds levers and buttons."""
    from sandbox.formats.schematics.sections import cells_where, id_counts

    parts = re.split(r"[,，\s]+", query.replace("−", "-").strip("()[]（） "))
    if len(parts) == 3 and all(map(_COORDINATE.fullmatch, parts)):
        return [as_cell([float(part) for part in parts])]
    names = {name for name in search("block", query, version) if query.strip() or name.endswith(_SWITCHES)}
    wanted: list[int] = []
    room = _MOST_SEARCHED
    for state_id, count in sorted(id_counts(blocks).items(), key=lambda item: item[1]):
        if STATES[state_id].name in names and count <= room:
            wanted.append(state_id)
            room -= count
    return heapq.nsmallest(_LISTED, cells_where(blocks, wanted), key=lambda cell: math.dist(cell, near))


class BlockFinder(Feature):
    order = 21

    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self._query = ""
        self._found: list[Cell] = []
        self._visited: Cell | None = None

    def commands(self) -> Iterable[Command]:
        yield Command(tr("Find a block…"), self._ask, "go", "Ctrl+G", icon("location-dot"), group=1)

    def decorate(self, moment: Moment) -> Moment:
        if self._visited is None or self._visited != self.navigator.selection:
            self._visited = None
            return moment
        return moment.with_options(uncover_selected_cell=True)

    def _ask(self) -> None:
        self._look_for("")
        self.shell.show(Dialog(tr("Find a block"), self._draw))

    def _look_for(self, query: str) -> None:
        self._query = query
        blocks, near = self.navigator.view.blocks, self.director.camera.target
        self._found = find_blocks(blocks, query, self.session.shown.version, near)

    def _draw(self) -> bool:
        entered, query = search_field("##find block", self._query, imgui.is_window_appearing(), tr("A name, or x y z"))
        if query != self._query:
            self._look_for(query)
        if entered and not self._found:
            imgui.set_keyboard_focus_here(-1)
        if self._found:
            note(tr("The nearest first" if query.strip() else "Levers and buttons, the nearest first"))
        elif query.strip():
            note(tr("No such block is here. Kinds with over 200,000 are left out."))
        else:
            note(tr("There is no lever or button here."))
        chosen = self._draw_list() or (self._found[0] if entered and self._found else None)
        if chosen:
            self._visit(chosen)
        return chosen is not None

    def _draw_list(self) -> Cell | None:
        chosen = None
        imgui.begin_child("found", (0, px(240)))
        right = imgui.get_content_region_avail().x - px(4)
        for cell in self._found:
            place = point(cell)
            if imgui.selectable(f"{display_name(self.navigator.view.blocks.at(cell).name)}##{cell}", False)[0]:
                chosen = cell
            imgui.same_line(right - imgui.calc_text_size(place).x)
            text(place, theme.MUTED)
        imgui.end_child()
        return chosen

    def _visit(self, cell: Cell) -> None:
        self._visited = cell
        self.navigator.select(cell)
        self.director.frame(grown(cell_box(cell), 1.0, 1.0, 1.0))
        self.shell.show_panel("inspector")
