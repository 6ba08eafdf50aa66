"""Writing the experiment's pack, and the table that its log gives."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Final

from imgui_bundle import imgui

from sandbox.features.experiment.chained_pack import write_experiment
from sandbox.features.experiment.verdicts import VERDICT_WORDS, Results, read_results
from sandbox.features.game.logs.game_log import LOG_SUFFIXES
from sandbox.features.game.logs.log_result import with_expectations
from sandbox.features.game.logs.pack_lines import MARKER
from sandbox.files.reading import read_bytes
from sandbox.files.writing import write_archive
from sandbox.formats.game_data.versions import since
from sandbox.physics.core.rules import RELEASES
from sandbox.scene import load
from sandbox.scene.document import Document
from sandbox.text import tr
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.feature import Command, Dialog, Feature
from sandbox.ui.state.jobs import Steps, in_thread
from sandbox.ui.widgets import button_row, choice, icon, note, row_label, text, theme
from sandbox.ui.widgets.theme import px

_START_LINE: Final = re.compile(re.escape(MARKER).encode() + rb" start [0-9.]+( [\w-])?")
_COLORS: Final = {"agrees": theme.GOOD, "differs": theme.ERROR}
_VERSIONS: Final = {release: release for release in reversed(RELEASES) if since(release, "1.14")}


class Experiment(Feature):
    order = 42  # Before the game log, which would take its drop.

    _version = ""
    _said: tuple[str, ...] = ()

    def commands(self) -> Iterable[Command]:
        yield Command(tr("Check the unrecorded mechanics…"), self._begin, "tools", icon=icon("flask"), group=30)

    def drop(self, path: Path) -> bool:
        """Only a log whose last pack was the experiment's."""
        starts = _START_LINE.findall(read_bytes(path)) if path.suffix.lower() in LOG_SUFFIXES else []
        if starts and starts[-1]:
            self._read(path)
        return bool(starts and starts[-1])

    def _begin(self) -> None:
        own = self.session.scene.version
        self._version, self._said = own if own in _VERSIONS else next(iter(_VERSIONS)), ()
        self.shell.show(Dialog(tr("Check the unrecorded mechanics"), self._draw_start, width=560))

    def _draw_start(self) -> bool:
        about = tr(
            "No public recording shows some mechanics, such as a piston moving a pearl. "
            "One data pack plays a scene of each in your game, and its log shows whether we have them right."
        )
        text(about, wrap=True)
        row_label(tr("Your game's version"), 170, theme.TEXT)
        self._version = choice("##experiment version", self._version, _VERSIONS, px(120))
        for sentence in self._said:
            note(sentence)
        save, read = tr("Save the pack…"), tr("Read its log…")
        clicked = button_row([read, save, tr("Close")] if self._said else [save, read, tr("Close")])
        if clicked == save:
            choose_file(self.state, save, [".zip"], self._write, save_as="experiment.zip")
        elif clicked == read:
            choose_file(self.state, read, LOG_SUFFIXES, self._read)
        return clicked not in (None, save)

    def _write(self, path: Path) -> None:
        def steps() -> Steps[None]:
            said = yield from in_thread(lambda _: write_experiment(version, path))
            self._said = (*said, tr("Then drop the game's logs/latest.log on this window."))

        version = self._version
        self.shell.start(tr("Simulating"), steps())

    def _read(self, path: Path) -> None:
        def steps() -> Steps[None]:
            results = yield from in_thread(lambda _: read_results(path))
            self.shell.show(Dialog(tr("The game's verdict"), partial(self._draw_results, results), width=760))

        self.shell.start(tr("Comparing with the log"), steps())

    def _draw_results(self, results: Results) -> bool:
        text(results.summary, theme.WARNING if results.differences else theme.GOOD, wrap=True)
        if imgui.begin_table("mechanics", 3, imgui.TableFlags_.row_bg | imgui.TableFlags_.sizing_fixed_fit):
            for flags in (0, 0, imgui.TableColumnFlags_.width_stretch):
                imgui.table_setup_column("", flags)
            for row in results.rows:
                verdict = (tr(VERDICT_WORDS[row.verdict]), _COLORS.get(row.verdict, theme.MUTED))
                for column, cell in enumerate([(row.title, theme.TEXT), verdict, (", ".join(row.scenes), theme.MUTED)]):
                    imgui.table_next_column()
                    text(*cell, wrap=column == 2)
            imgui.end_table()
        opened = False
        for trial, found in results.compared:
            if found.difference:
                if imgui.small_button(f"{tr('Open')}##{trial.name}"):
                    self.session.open(Document(load(with_expectations(trial.scene, found))))
                    opened = True
                imgui.same_line()
                text(f"{trial.name}: {found.sentence}", wrap=True)
        for warning in results.warnings:
            note(warning)
        save = tr("Save the scenes with the game's values…")
        clicked = button_row([save, tr("Close")])
        if clicked == save:
            write = partial(write_archive, files=dict(results.scene_files()))
            choose_file(self.state, save, [".zip"], write, save_as=f"recorded-{results.version}.zip")
        return opened or clicked == tr("Close")
