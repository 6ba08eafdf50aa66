"""A file chooser inside the window, because not every desktop has a native one that we can call."""

import os
import string
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from imgui_bundle import imgui

from sandbox.files.errors import SceneError
from sandbox.files.writing import require_writable
from sandbox.scene.bundled import is_bundled
from sandbox.text import tr
from sandbox.ui.feature import Dialog
from sandbox.ui.widgets import button_row, colors, error_text, icon, icon_button, in_sight, note, theme
from sandbox.ui.widgets.theme import px

if TYPE_CHECKING:
    from sandbox.ui.state import ViewerState


def choose_file(
    state: "ViewerState", title: str, suffixes: Sequence[str], chosen: Callable[[Path], object],
    save_as: str | Path | None = None, only_chooses: bool = False,
) -> None:  # fmt: skip
    """A file to open, or with `save_as` (a suggested name or path) one to write. `suffixes` are like ".toml".

    A name to save that has none of the suffixes gets the first. If `chosen` raises `SceneError`, the chooser
    stays open and shows it. With `only_chooses`, nothing is written yet, so a file that exists needs no warning.
    """
    chooser = _Chooser(state, suffixes, chosen, save_as, only_chooses)
    state.shell.show(Dialog(title, chooser.draw, width=620, height=460))


class _Chooser:
    def __init__(
        self, state: "ViewerState", suffixes: Sequence[str], chosen: Callable[[Path], object],
        save_as: str | Path | None, only_chooses: bool,
    ) -> None:  # fmt: skip
        self.state, self.chosen = state, chosen
        self.suffixes = tuple(suffix.lower() for suffix in suffixes)
        self.saving, self.only_chooses = save_as is not None, only_chooses
        suggested = Path(save_as or "")
        self.name = suggested.name
        self.replacing: Path | None = None
        folders = [suggested.parent if suggested.is_absolute() else "", state.settings.get("files.folder", "")]
        scene = state.session.scene
        folders += [scene.folder if scene.path and not is_bundled(scene.path) else "."]
        self.enter(Path(next(filter(os.path.isdir, folders), Path.home())))

    def enter(self, folder: Path) -> None:
        self.folder, self.problem = Path(os.path.abspath(folder)), ""
        self.folder_text = str(self.folder)
        self.entries: list[tuple[bool, str]] = []  # Whether it is a file, and its name.
        self.focus_name = True
        try:
            with os.scandir(self.folder) as listing:
                self.entries = [(not os.path.isdir(entry), entry.name) for entry in listing]
        except (OSError, ValueError) as error:
            self.problem = tr("Cannot list this folder: {reason}.", reason=getattr(error, "strerror", error))
        self.entries = [
            (is_file, name)
            for is_file, name in sorted(self.entries, key=lambda entry: (entry[0], entry[1].casefold()))
            if name.isprintable() and (name == ".minecraft" or name[0] != ".") and (not is_file or self.suits(name))
        ]
        if sys.platform == "win32" and self.folder == self.folder.parent:
            drives = (f"{letter}:\\" for letter in string.ascii_uppercase)
            self.entries[:0] = [(False, drive) for drive in drives if os.path.isdir(drive)]

    def suits(self, name: str) -> bool:
        return not self.suffixes or name.lower().endswith(self.suffixes)

    def draw(self) -> bool:
        self.draw_folder()
        accepted = self.draw_entries()
        if self.focus_name:
            imgui.set_keyboard_focus_here()
            self.focus_name = False
        imgui.set_next_item_width(-1)
        hint = f"{tr('File name or path')}   {' '.join(self.suffixes)}"
        entered, name = imgui.input_text_with_hint(
            "##file name", hint, self.name, imgui.InputTextFlags_.enter_returns_true
        )
        if name != self.name:
            self.name, self.replacing, self.problem = name, None, ""
        error_text(self.problem)
        main = tr("Choose") if self.only_chooses else tr("Save") if self.saving else tr("Open")
        if self.replacing:
            main = tr("Replace")
        clicked = button_row([main, tr("Cancel")], enabled=bool(self.name.strip()))
        return clicked == tr("Cancel") or ((accepted or entered or clicked == main) and self.accept())

    def draw_folder(self) -> None:
        if icon_button(icon("arrow-up"), tr("Parent folder"), enabled=self.folder != self.folder.parent):
            self.enter(self.folder.parent)
        imgui.same_line(0, px(2))
        if icon_button(icon("house"), tr("Home folder")):
            self.enter(Path.home())
        imgui.same_line()
        imgui.set_next_item_width(-1)
        _, self.folder_text = imgui.input_text("##folder", self.folder_text)
        if imgui.is_item_deactivated_after_edit():
            self.enter(_typed_path(self.folder_text))

    def draw_entries(self) -> bool:
        """True after a double click on a file."""
        problem_height = imgui.calc_text_size(self.problem, wrap_width=px(560)).y + px(5) if self.problem else 0
        foot = 2 * imgui.get_frame_height_with_spacing() + px(5) + problem_height
        with colors(child_bg=theme.BAR):
            imgui.begin_child(f"files {self.folder}", (0, -foot), imgui.ChildFlags_.always_use_window_padding)
        entries, accepted = self.entries, False
        if not entries:
            note(tr("No matching files here."))
        for is_file, name in (entries[index] for index in in_sight(len(entries))):
            label = f"{icon('file' if is_file else 'folder')}  {name}###{name}"
            if not imgui.selectable(label, name == self.name, imgui.SelectableFlags_.allow_double_click)[0]:
                continue
            if is_file:
                self.name, self.replacing, self.problem = name, None, ""
                accepted = imgui.is_mouse_double_clicked(0)
            elif imgui.is_mouse_double_clicked(0):
                self.enter(self.folder / name)
        imgui.end_child()
        return accepted

    def accept(self) -> bool:
        path = self.folder / _typed_path(self.name)
        self.focus_name = True
        if os.path.isdir(path):
            self.enter(path)
            self.name = ""
            return False
        if self.saving and not self.suits(path.name):
            path = path.with_name(path.name + self.suffixes[0])
        if not self.saving and not os.path.isfile(path):
            self.problem = tr("There is no file {name}.", name=path.name)
            return False
        try:
            if self.saving and not self.only_chooses and os.path.exists(path):
                require_writable(path)
                if path != self.replacing:
                    self.replacing, self.problem = path, tr("{name} already exists.", name=path.name)
                    return False
            self.chosen(path)
        except SceneError as error:
            self.problem, self.replacing = str(error), None
            return False
        self.state.settings.set("files.folder", str(path.parent))
        return True


def _typed_path(typed: str) -> Path:
    """Windows copies paths with quotes round them."""
    return Path(os.path.expanduser(typed.strip().strip('"')))
