"""The list of the user's saves."""

import os
from collections.abc import Iterable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Final, NamedTuple

from imgui_bundle import imgui

from sandbox.features.worlds.ui.box_dialog import REMEMBERED_BOXES, choose_box
from sandbox.files.errors import SceneError
from sandbox.formats.launchers import Installed, installed_saves
from sandbox.formats.saves.folders import LEVEL_FILE, world_folder
from sandbox.formats.saves.level_dat import read_level
from sandbox.scene.build.includes import included_path
from sandbox.scene.loading import is_schematic
from sandbox.text import tr
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.feature import Command, Dialog, Feature
from sandbox.ui.state.jobs import AT_ONCE_SECONDS, Steps, in_thread
from sandbox.ui.widgets import button_row, colors, error_text, font, icon, note, shortened, text, theme, tooltip
from sandbox.ui.widgets.theme import px

_MOST_LISTED: Final = 200


class _Row(NamedTuple):
    folder: Path
    name: str
    details: str
    played: str


class Worlds(Feature):
    order = 39

    _problem: SceneError | None = None

    def commands(self) -> Iterable[Command]:
        yield Command(tr("Open a world…"), self._list, "file", "Ctrl+Shift+O", icon("earth-americas"), group=10)
        scene = self.session.scene
        for index, entry in enumerate(scene.built.include_entries):
            if not is_schematic(Path(entry["file"])):
                again = partial(self._change_box, included_path(entry, scene.folder), index)
                yield Command(tr("Change the world's box…"), again, "file", icon=icon("crop"), group=30)
                break

    def drop(self, path: Path) -> bool:
        if world := world_folder(path):
            choose_box(self.state, world)
        return world is not None

    def _change_box(self, path: Path, index: int) -> None:
        choose_box(self.state, world_folder(path) or path, index)

    def _list(self) -> None:
        opened = list(self.state.settings.get(REMEMBERED_BOXES, dict[str, object]()))

        def steps() -> Steps[None]:
            rows = yield from in_thread(lambda _: _rows(opened))
            self.shell.show(Dialog(tr("Open a world"), partial(self._draw, rows), width=560, height=460))

        self._problem = None
        self.shell.start(tr("Opening"), steps(), at_once=AT_ONCE_SECONDS)

    def _draw(self, rows: list[_Row]) -> bool:
        chosen = None
        foot = imgui.get_frame_height_with_spacing() + px(8) + px(44) * bool(self._problem)
        with colors(child_bg=theme.BAR):
            imgui.begin_child("saves", (0, -foot), imgui.ChildFlags_.always_use_window_padding)
        if not rows:
            note(tr("No launcher's saves were found. Choose a world's level.dat, or drop its folder on the window."))
        for row in rows:
            chosen = row.folder if _draw_row(row) else chosen
        imgui.end_child()
        error_text(self._problem)
        clicked = button_row([tr("Another folder…"), tr("Cancel")])
        try:
            if clicked == tr("Another folder…"):
                choose_file(self.state, tr("Choose a world's level.dat"), [LEVEL_FILE], self._open_folder_of)
            elif chosen:
                choose_box(self.state, chosen)
        except SceneError as error:
            self._problem = error
            return False
        return bool(chosen or clicked)

    def _open_folder_of(self, level_file: Path) -> None:
        choose_box(self.state, level_file.parent)


def _rows(opened: list[str]) -> list[_Row]:
    """The launchers' saves, and any others that were opened before. The last played comes first."""
    saves = {Path(path): str(Path(path).parent) for path in opened if world_folder(Path(path))}
    saves |= dict(installed_saves())
    newest = sorted(saves, key=_played, reverse=True)[:_MOST_LISTED]
    return [_row(Installed(folder, saves[folder])) for folder in newest]


def _played(folder: Path) -> float:
    return os.path.getmtime(folder / LEVEL_FILE if os.path.exists(folder / LEVEL_FILE) else folder)


def _row(save: Installed) -> _Row:
    level = read_level(save.path)
    details = [level.version_name, save.source, save.path.name if save.path.name != level.name else ""]
    played = datetime.fromtimestamp(_played(save.path)).strftime("%Y-%m-%d %H:%M")
    return _Row(save.path, level.name, "  ·  ".join(filter(None, details)), played)


def _draw_row(row: _Row) -> bool:
    corner, width = imgui.get_cursor_pos(), imgui.get_content_region_avail().x
    clicked: bool = imgui.selectable(f"##{row.folder}", False, size=(0, px(42)))[0]
    tooltip(str(row.folder))
    imgui.set_cursor_pos((corner.x + width - imgui.calc_text_size(row.played).x - px(4), corner.y + px(3)))
    text(row.played, theme.MUTED)
    imgui.set_cursor_pos((corner.x + px(4), corner.y + px(3)))
    imgui.begin_group()
    with font("bold"):
        text(shortened(row.name, width - px(140)))
    with font("regular", theme.SMALL_FONT_SIZE):
        text(shortened(row.details, width - px(8)), theme.MUTED)
    imgui.end_group()
    imgui.spacing()
    return clicked
