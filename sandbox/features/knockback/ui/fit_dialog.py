"""Fitting a CSV of observed hits."""

from pathlib import Path

from imgui_bundle import imgui

from sandbox.features.knockback.files.hit_log import logger_notes, logger_script
from sandbox.features.knockback.files.observations import HIT_SUFFIXES, hits_bytes, read_hits
from sandbox.features.knockback.fitting.fit import fit_hits
from sandbox.features.knockback.fitting.fit_result import Fit
from sandbox.features.knockback.replay import template_hits
from sandbox.features.knockback.tables import estimate_cells, fit_header, fit_lines, fit_rows
from sandbox.features.knockback.ui.bench import Bench, no_room
from sandbox.files.errors import SceneError
from sandbox.files.writing import write_file
from sandbox.text import tr
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.dialogs.prompts import progress
from sandbox.ui.feature import Dialog
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps, in_thread
from sandbox.ui.widgets import button_row, error_text, heading, note, text, theme
from sandbox.ui.widgets.cells import begin_titled_table, cell
from sandbox.ui.widgets.theme import px


def choose_hits(state: ViewerState, bench: Bench, path: Path | None = None) -> None:
    dialog = _Fitting(state, bench)
    state.shell.show(Dialog(tr("Fit observed hits"), dialog.draw, width=640, height=480, on_cancel=dialog.stop))
    if path:
        dialog.start(path)


class _Fitting:
    def __init__(self, state: ViewerState, bench: Bench) -> None:
        self.state, self.bench = state, bench
        self.name = ""
        self.saved = ""
        self.fit: Fit | None = None
        self.problem: SceneError | None = None
        self.job = NO_JOB

    def start(self, path: Path) -> None:
        version, current = self.bench.scenario.version, self.bench.selected.profile

        def work(_: object) -> Fit:
            observations = read_hits(path)
            fit = fit_hits(observations.hits, version, current=current)
            return fit._replace(remarks=observations.remarks + fit.remarks)

        def steps() -> Steps[None]:
            try:
                self.fit = yield from in_thread(work)
            except SceneError as error:
                self.problem = error

        self.stop()
        self.name, self.fit, self.problem = path.stem, None, None
        self.job = self.state.shell.start(tr("Fitting"), steps(), quiet=True)

    def stop(self) -> None:
        self.job.cancel()

    def draw(self) -> bool:
        imgui.begin_child("result", (0, -imgui.get_frame_height_with_spacing() - px(8)))
        self._draw_result()
        imgui.end_child()
        return self._draw_buttons()

    def _draw_result(self) -> None:
        error_text(self.problem)
        if self.job.running:
            progress(self.job)
        elif self.fit:
            _draw_fit(self.fit)
        else:
            text(
                tr(
                    "Choose your server's log, once the logger has run there. "
                    "Or give a CSV with a row for each hit: where both players stood, the attacker's yaw, sprint and "
                    "Knockback level, and the victim's velocity or where it came to rest. The template has examples."
                ),
                wrap=True,
            )
            note(tr("The victim's game is taken to be {version}.", version=self.bench.scenario.version))
            text(self.saved, theme.GOOD, wrap=True)

    def _draw_buttons(self) -> bool:
        add, choose, template, copy = tr("Add to the lab"), tr("Choose a file…"), tr("Save a template…"), tr("Copy")
        logger = tr("Save the logger…")
        labels = [choose, *([copy] if self.fit else [logger, template]), tr("Close")]
        clicked = button_row([add, *labels] if self.fit and self.fit.profile else labels)
        if clicked == choose:
            choose_file(self.state, tr("Fit observed hits"), HIT_SUFFIXES, self.start)
        elif clicked == template:
            choose_file(self.state, tr("Save a template"), [".csv"], self._save_template, save_as="hits.csv")
        elif clicked == logger:
            choose_file(self.state, tr("Save the logger"), [".sk"], self._save_logger, save_as="knockback-logger.sk")
        elif clicked == copy and self.fit:
            imgui.set_clipboard_text("\n".join(fit_lines(self.fit)))
        elif clicked == add and self.fit:
            return self._add(self.fit)
        elif clicked:
            self.stop()
            return True
        return False

    def _add(self, fit: Fit) -> bool:
        if self.bench.is_full:
            self.problem = SceneError(no_room())
            return False
        entry = self.bench.add(self.name, fit.profile)
        if unknown := [name for name, each in fit_rows(fit)[: len(fit.estimates)] if not each.identified]:
            entry.remarks = [tr("The hits do not identify these: {names}.", names=", ".join(unknown))]
        return True

    def _save_template(self, path: Path) -> None:
        write_file(path, hits_bytes(template_hits()))
        self.saved = tr("Wrote {file}. Replace its rows with your own, then choose it.", file=path)

    def _save_logger(self, path: Path) -> None:
        write_file(path, logger_script())
        self.saved = "\n".join([tr("Wrote {file}.", file=path), *logger_notes()])


def _draw_fit(fit: Fit) -> None:
    text(
        fit.summary, theme.GOOD if fit.verdict in ("exact", "jitter") and not fit.outliers else theme.WARNING, wrap=True
    )
    if fit.profile and begin_titled_table("fit", fit_header(), imgui.TableFlags_.row_bg):
        for name, each in fit_rows(fit):
            color = theme.TEXT if each.identified else theme.MUTED
            for index, content in enumerate(estimate_cells(name, each)):
                cell(content + "  ", color, "mono" if index in (1, 2) else "regular")
        imgui.end_table()
    for remark in fit.remarks:
        note(remark)
    if fit.advice:
        heading(tr("To identify the rest:"))
    for line in fit.advice:
        text(line, wrap=True)
