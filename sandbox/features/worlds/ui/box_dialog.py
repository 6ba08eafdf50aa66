"""Choosing the dimension and the box of a world."""

import math
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from imgui_bundle import imgui

from sandbox.features.worlds.terrain_map import MACHINE_COLOR, TerrainMap
from sandbox.features.worlds.ui.map_view import MapView
from sandbox.files.errors import SceneError
from sandbox.formats.saves.folders import dimension_folders, find_dimension
from sandbox.formats.saves.level_dat import read_level
from sandbox.formats.saves.overview import centre_of
from sandbox.physics.core.geometry import Cell
from sandbox.scene import Scene, load
from sandbox.scene.build.dimension_rows import dimension_of
from sandbox.scene.document import Document
from sandbox.scene.schema.build_keys import INCLUDE
from sandbox.scene.schema.values import corners
from sandbox.text import phrase, tr
from sandbox.ui.feature import Dialog
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps, in_thread
from sandbox.ui.viewport.framing import overview
from sandbox.ui.widgets import button_row, choice, disabled, error_text, icon, note, row_label, text, theme, tooltip
from sandbox.ui.widgets.number_fields import cell_field
from sandbox.ui.widgets.theme import px

REMEMBERED_BOXES: Final = "worlds.boxes"  # By the world's folder.

_MOST_REMEMBERED: Final = 50
_NAMES: Final = {"overworld": phrase("Overworld"), "the_nether": phrase("Nether"), "the_end": phrase("The End")}
_FIRST_REACH: Final = 12
_LOWEST, _HIGHEST, _NO_CEILING = -64, 320, 2047
_NETHER_ROOF: Final = 122


def choose_box(state: ViewerState, world: Path, index: int | None = None) -> None:
    """`index` is that of the scene's include to change. Raises `SceneError` if the world has no regions."""
    form = _BoxForm(state, Path(os.path.abspath(world)), index)
    state.shell.show(Dialog(form.level.name, form.draw, width=860, height=660, on_cancel=form.close))


def _with_a_throw(scene: Scene, player: dict[str, Any]) -> Scene:
    throw = {"tick": 1, "do": "throw", "id": "player", "type": "ender_pearl", "as": "pearl"}
    keys = {"entities": [{"id": "player"} | player], "actions": [throw], "sweep": {"subject": "pearl"}}
    return scene.with_data(scene.data | keys)


class _BoxForm:
    map: MapView

    def __init__(self, state: ViewerState, world: Path, index: int | None) -> None:
        self.state, self.world, self.index = state, world, index
        self.level, self.folders = read_level(world), dimension_folders(world)
        self._problem: SceneError | None = None
        self._job = NO_JOB
        self._document: Document | None = None
        self._throws = self.level.holds_a_pearl
        before = self._box_before()
        choices = [before.get("dimension"), self.level.player and self.level.player.dimension]
        self._enter(next((name for name in choices if name in self.folders), find_dimension(world, None)[0]))
        if "crop" in before and before.get("dimension") == self.dimension:
            self._take_typed(*before["crop"])

    def _box_before(self) -> dict[str, Any]:
        if self.index is not None:
            return self.state.session.scene.built.include_entries[self.index]
        with suppress(SceneError):
            remembered = self.state.settings.get(REMEMBERED_BOXES, dict[str, Any]()).get(str(self.world))
            entry: dict[str, Any] = INCLUDE.read(remembered, ())
            return entry
        return {}

    def _enter(self, dimension: str) -> None:
        x, y, z = centre_of(self.level, dimension, self.folders[dimension])
        self.dimension, self._fits_heights = dimension, True
        self.ceiling = y + 1 if dimension == "the_nether" and y < _NETHER_ROOF else _HIGHEST
        self.low, self.high = corners(*((x + way, y + way, z + way) for way in (-_FIRST_REACH, _FIRST_REACH)))
        self.map = MapView(self.state, self._terrain(), (x + 0.5, z + 0.5))

    def _terrain(self) -> TerrainMap:
        return TerrainMap(self.folders[self.dimension], _NO_CEILING if self.ceiling >= _HIGHEST else self.ceiling)

    def _take_typed(self, one: Cell, other: Cell) -> None:
        self.low, self.high, self._fits_heights = one, other, False
        self.map.centre = ((one[0] + other[0] + 1) / 2, (one[2] + other[2] + 1) / 2)

    def draw(self) -> bool:
        self._draw_choices()
        problem_height = imgui.calc_text_size(str(self._problem), wrap_width=px(790)).y + px(6) if self._problem else 0
        height = imgui.get_content_region_avail().y - 3 * imgui.get_frame_height_with_spacing() - problem_height
        player, (low, high) = self.level.player, corners(self.low, self.high)
        here = player.cell if player and player.dimension == self.dimension else None
        if dragged := self.map.draw(height, (low[0], low[2]), (high[0], high[2]), here):
            (x0, z0), (x1, z1) = dragged
            self.low, self.high = corners((x0, low[1], z0), (x1, high[1], z1))
            self._fits_heights = True
        (x0, _, z0), (x1, _, z1) = self.low, self.high
        if self._fits_heights and (heights := self.map.terrain.heights((x0, z0), (x1, z1))):
            self.low, self.high = (x0, heights[0], z0), (x1, heights[1], z1)
        text(icon("square"), (MACHINE_COLOR[0] / 255, MACHINE_COLOR[1] / 255, MACHINE_COLOR[2] / 255, 1.0))
        imgui.same_line()
        note(
            tr("Redstone and pistons, at any depth. Drag a box round your machine. Right-drag moves; the wheel zooms.")
        )
        self._draw_corners()
        error_text(self._problem)
        return self._draw_foot()

    def close(self) -> None:
        self.map.release()
        self._job.cancel()

    def _draw_choices(self) -> None:
        names = {name: tr(_NAMES[name]) if name in _NAMES else name for name in self.folders}
        if (dimension := choice("##dimension", self.dimension, names, px(200))) != self.dimension:
            self.map.release()
            self._enter(dimension)
        imgui.same_line()
        imgui.set_next_item_width(px(260))
        label = tr("Seen from the sky") if self.ceiling >= _HIGHEST else tr("Seen from y = {y}", y="%d")
        changed, self.ceiling = imgui.slider_int("##ceiling", self.ceiling, _LOWEST, _HIGHEST, label)
        tooltip(tr("Lower it to look under a roof or the ground."))
        if changed:
            self.map.terrain = self._terrain()
        if self.index is None:
            imgui.same_line(0, px(16))
            with disabled(not self._holds_the_player()):
                clicked, _ = imgui.checkbox(tr("The player throws a pearl"), self._throws and self._holds_the_player())
            tooltip(tr("From where they stand in the save, and the way that they look. They must be inside the box."))
            self._throws ^= clicked

    def _holds_the_player(self) -> bool:
        player, (low, high) = self.level.player, corners(self.low, self.high)
        if player is None or player.dimension != self.dimension:
            return False
        return all(low[axis] <= player.cell[axis] <= high[axis] for axis in range(3))

    def _draw_corners(self) -> None:
        width = (imgui.get_content_region_avail().x - px(130)) / 2
        typed: list[Cell] = []
        for name, label, cell in (("from", tr("From"), self.low), ("to", tr("To"), self.high)):
            if typed:
                imgui.same_line(0, px(24))
            row_label(label, 0, theme.TEXT)
            typed.append(cell_field(name, cell, width))
        if typed != [self.low, self.high]:
            self._take_typed(*typed)

    def _draw_foot(self) -> bool:
        if self._document:
            self.close()
            self.state.session.open(self._document)
            return True
        size = [abs(end - start) + 1 for start, end in zip(self.low, self.high, strict=True)]
        summary = tr("{size} = {count} cells", size=" × ".join(map(str, size)), count=f"{math.prod(size):,}")
        start = imgui.get_cursor_pos()
        imgui.set_cursor_pos_y(start.y + px(9))
        text("  ·  ".join(filter(None, [summary, self.level.version_name])), theme.MUTED)
        imgui.set_cursor_pos(start)
        main = tr("Open") if self.index is None else tr("Apply")
        clicked = button_row([main, tr("Cancel")], enabled=not self._job.running)
        if clicked == main and self.index is None:
            self._job = self.state.shell.start(tr("Opening"), self._opening())
            return False
        if clicked == main and not self._apply():
            return False
        if clicked:
            self.close()
        return clicked is not None

    def _entry(self, file: str) -> dict[str, Any]:
        low, high = corners(self.low, self.high)
        return {"file": file, "crop": {"from": list(low), "to": list(high)}, "dimension": self.dimension}

    def _remember(self) -> None:
        boxes = self.state.settings.get(REMEMBERED_BOXES, dict[str, Any]())
        others = [(path, box) for path, box in boxes.items() if path != str(self.world)][-_MOST_REMEMBERED:]
        self.state.settings.set(REMEMBERED_BOXES, dict(others) | {str(self.world): self._entry(self.world.name)})

    def _opening(self) -> Steps[None]:
        box, dimension = corners(self.low, self.high), self.dimension
        player = self.level.player_keys if self._throws and self._holds_the_player() else None
        try:
            scene = yield from in_thread(lambda _: load(self.world, crop=box, dimension=dimension))
            self._document = Document(_with_a_throw(scene, player) if player else scene)
            self._remember()
        except SceneError as error:
            self._problem = error

    def _apply(self) -> bool:
        session, director = self.state.session, self.state.director
        scene = session.scene
        entries = [
            self._entry(old["file"]) if at == self.index else old for at, old in enumerate(scene.data["include"])
        ]
        dimension = dimension_of(entries[self.index or 0], scene.dimension)
        # What the user has added to a world's only box goes with it.
        own = {"dimension": dimension} if len(entries) == 1 and "dimension" in scene.data else {}
        try:
            session.document.edit(scene.data | own | {"include": entries}, tr("Change the world's box"))
        except SceneError as error:
            self._problem = error
            return False
        session.resimulate()
        self.state.navigator.look_at(dimension)
        director.fly_to(overview(director.camera, self.state.navigator.view, director.aspect))
        for warning in session.scene.warnings:
            if warning not in scene.warnings:
                self.state.messages.warning(warning)
        self._remember()
        return True
