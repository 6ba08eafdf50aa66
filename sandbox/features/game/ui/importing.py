"""Opening a schematic, or adding one to the scene, at its true origin and cropped to what matters."""

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from imgui_bundle import imgui

from sandbox.files.errors import SceneError
from sandbox.formats.builds.opening import read_outline
from sandbox.formats.schematics import SUFFIXES, Outline
from sandbox.formats.schematics.build import moved
from sandbox.physics.core.geometry import Cell
from sandbox.scene import load
from sandbox.scene.build.includes import included_path, path_from
from sandbox.scene.document import Document
from sandbox.scene.edits.rows import without_keys
from sandbox.scene.loading import is_schematic
from sandbox.scene.schema.build_keys import INCLUDE
from sandbox.text import point, tr
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.feature import Command, Dialog, Feature
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import Steps, in_thread
from sandbox.ui.viewport.framing import overview
from sandbox.ui.widgets import (
    button_row,
    disabled,
    error_text,
    font,
    heading,
    icon,
    note,
    row_label,
    segmented,
    text,
    theme,
)
from sandbox.ui.widgets.number_fields import cell_field


class Importing(Feature):
    order = 40

    def commands(self) -> Iterable[Command]:
        yield Command(tr("Import a schematic…"), self._choose, "file", "Ctrl+I", icon("file-import"), group=30)
        includes = self.session.scene.data.get("include", [])
        for index, entry in enumerate(includes):
            if not is_schematic(Path(entry["file"])):
                continue
            label = tr("Origin and crop…") if len(includes) == 1 else f"{index + 1}. {Path(entry['file']).name}"
            submenu = "" if len(includes) == 1 else tr("Origin and crop…")
            yield Command(
                label, partial(place_again, self.state, index), "file", "", icon("crop"), group=30, submenu=submenu
            )

    def drop(self, path: Path) -> bool:
        if is_schematic(path):
            _ask(self.state, path, None)
        return is_schematic(path)

    def _choose(self) -> None:
        choose_file(self.state, tr("Import a schematic"), SUFFIXES, lambda path: _ask(self.state, path, None))


def place_again(state: ViewerState, index: int) -> None:
    """Ask for another origin and crop for one of the scene's includes."""
    _ask(state, included_path(state.session.scene.data["include"][index], state.session.scene.folder), index)


def _ask(state: ViewerState, path: Path, index: int | None) -> None:
    def steps() -> Steps[None]:
        outline = yield from in_thread(lambda _: read_outline(path))
        title = tr("Import a schematic") if index is None else tr("Origin and crop")
        state.shell.show(Dialog(title, _Placement(state, path, outline, index).draw, width=480))

    state.shell.start(tr("Opening"), steps())


def _labelled_cell(name: str, label: str, cell: Cell) -> Cell:
    row_label(label, 90, theme.TEXT)
    return cell_field(name, cell)


class _Placement:
    """`index` is that of the include being changed, or None for a new one."""

    def __init__(self, state: ViewerState, path: Path, outline: Outline, index: int | None) -> None:
        self.state, self.path, self.outline, self.index = state, Path(os.path.abspath(path)), outline, index
        entry = {} if index is None else INCLUDE.read(state.session.scene.data["include"][index], ())
        self.origin: Cell = entry.get("origin", (0, 0, 0))
        self.rotate: int = entry.get("rotate", 0)
        self.mirror: str = entry.get("mirror", "")
        self.cropped = "crop" in entry
        self.low, self.high = entry.get("crop", self._whole)
        self.problem: SceneError | None = None

    @property
    def _whole(self) -> tuple[Cell, Cell]:
        x, y, z = self.outline.size
        return self.origin, moved(self.origin, (z - 1, y - 1, x - 1) if self.rotate % 180 else (x - 1, y - 1, z - 1))

    def draw(self) -> bool:
        with font("bold"):
            text(self.path.name, wrap=True)
        note(tr("{size} blocks", size=" × ".join(map(str, self.outline.size))))
        heading(tr("Where it stands in the world"))
        self._move_to(_labelled_cell("origin", tr("Origin"), self.origin))
        note(tr("The corner with the lowest x, y and z. Rounding and the order of dust updates depend on it."))
        saved = self.outline.saved_origin
        with disabled(saved == self.origin):
            if saved and imgui.button(tr("Use the file's own: {pos}", pos=point(saved))):
                self._move_to(saved)
        row_label(tr("Rotate"), 90, theme.TEXT)
        self.rotate = segmented("rotate", self.rotate, {degrees: f"{degrees}°" for degrees in (0, 90, 180, 270)})
        row_label(tr("Mirror"), 90, theme.TEXT)
        mirrors = {"": tr("No"), "x": tr("East and west"), "z": tr("North and south")}
        self.mirror = segmented("mirror", self.mirror, mirrors)
        if not self.cropped:
            self.low, self.high = self._whole
        heading(tr("Crop"))
        _, self.cropped = imgui.checkbox(tr("Keep only this box, in world coordinates"), self.cropped)
        with disabled(not self.cropped):
            self.low = _labelled_cell("crop from", tr("One corner"), self.low)
            self.high = _labelled_cell("crop to", tr("The other"), self.high)
        error_text(self.problem)
        answers = {tr("Open"): self._open, tr("Add to this scene"): self._include}
        if self.index is not None:
            answers = {tr("Apply"): self._include}
        clicked = button_row([*answers, tr("Cancel")])
        if clicked in answers:
            try:
                answers[clicked]()
            except SceneError as error:
                self.problem = error
                return False
        return clicked is not None

    def _move_to(self, origin: Cell) -> None:
        self.low, self.high = (moved(corner, moved(origin, self.origin, -1)) for corner in (self.low, self.high))
        self.origin = origin

    @property
    def _keys(self) -> dict[str, Any]:
        crop = self.cropped and {"from": list(self.low), "to": list(self.high)}
        keys = {"origin": list(self.origin), "rotate": self.rotate, "mirror": self.mirror, "crop": crop}
        return {key: value for key, value in keys.items() if value}

    def _open(self) -> None:
        if self.rotate or self.mirror:
            plain = load(self.path, origin=self.origin)
            turned = plain.with_data(plain.data | {"include": [{"file": self.path.name} | self._keys]})
            self.state.session.open(Document(turned))
            return
        self.state.session.open(
            Document.open(self.path, None, self.origin, (self.low, self.high) if self.cropped else None)
        )

    def _include(self) -> None:
        state = self.state
        entry = {"file": path_from(state.session.scene.folder, self.path)} | self._keys
        includes = list(state.session.shown.data.get("include", []))
        if self.index is None:
            includes.append(entry)
        else:
            includes[self.index] = entry | without_keys(includes[self.index], "origin", "rotate", "mirror", "crop")
        known = state.session.scene.warnings
        state.session.commit(state.session.shown.data | {"include": includes}, tr("Place {name}", name=self.path.name))
        state.session.resimulate()
        state.director.fly_to(overview(state.director.camera, state.navigator.view, state.director.aspect))
        for warning in state.session.scene.warnings:
            if warning not in known:
                state.messages.warning(warning)
