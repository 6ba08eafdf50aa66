"""The menu that saves what a sweep has found."""

from collections.abc import Iterable
from pathlib import Path

from imgui_bundle import imgui

from sandbox.features.sweeps.export import json_text, runs_csv, spread_csv
from sandbox.features.sweeps.ui.group_list import Findings
from sandbox.files.writing import write_file
from sandbox.scene.document import Document
from sandbox.scene.loading import SCENE_SUFFIXES
from sandbox.text import tr
from sandbox.text.spreadsheets import csv_bytes
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import in_thread


def draw_saving(state: ViewerState, found: Findings) -> None:
    result, scene = found.result, found.opened_scene
    stem = result.scene.path.stem if result.scene.path else "sweep"
    title = tr("The open run, as a scene")
    if imgui.menu_item(f"{title}…", "", False, scene is not None)[0] and scene:
        name = f"{stem}-{'best' if found.opened is None else found.opened}.toml"
        choose_file(state, title, SCENE_SUFFIXES, Document(scene).save, save_as=name)
    for title, ending, pieces in [
        (tr("Every run, as CSV"), "-runs.csv", runs_csv),
        (tr("The spread, as CSV"), "-spread.csv", spread_csv),
        (tr("Everything, as JSON"), "-sweep.json", json_text),
    ]:
        if imgui.menu_item(f"{title}…", "", False)[0]:
            _export(state, title, stem + ending, pieces(result))


def _export(state: ViewerState, title: str, name: str, pieces: Iterable[str]) -> None:
    """JSON is plain ASCII, which `csv_bytes` leaves as it is."""

    def write(path: Path) -> None:
        state.shell.start(title, in_thread(lambda _: write_file(path, csv_bytes("".join(pieces)))))

    choose_file(state, title, [Path(name).suffix], write, save_as=name)
