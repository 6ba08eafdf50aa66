"""The record dialog: its form, a preview, and the progress of the recording."""

from contextlib import closing
from pathlib import Path

from imgui_bundle import imgui

from sandbox.features.teaching.subtitles import subtitle_text
from sandbox.features.teaching.ui.clips.recording import Recording
from sandbox.features.teaching.ui.record.preview import Preview
from sandbox.features.teaching.ui.record.record_form import WIDTH, Form
from sandbox.files.writing import write_file
from sandbox.render.clips import frame_path
from sandbox.scene import SceneError
from sandbox.text import language, tr
from sandbox.ui.dialogs.file_chooser import choose_file
from sandbox.ui.dialogs.prompts import progress, question
from sandbox.ui.feature import Dialog, StateUser
from sandbox.ui.state import ViewerState
from sandbox.ui.state.jobs import NO_JOB, Steps
from sandbox.ui.widgets import button_row, disabled, error_text, text, theme
from sandbox.ui.widgets.theme import px


class RecordDialog(StateUser):
    def __init__(self, state: ViewerState) -> None:
        super().__init__(state)
        self.form = Form(state)
        self.recording: Recording | None = None  # Once it is planned.
        self._preview = Preview(state)
        self._dialog: Dialog | None = None
        self._planned_for: object = None
        self._finished = False
        self._problem = ""
        self._warnings: list[str] = []
        self._job = NO_JOB  # It plans the clip, or writes it once that is done.

    def show(self) -> None:
        self.navigator.pause()
        self.form.catch_up()
        self._finished = False
        self._dialog = Dialog(tr("Record a clip"), self._draw, width=950)
        self.shell.show(self._dialog)

    def forget(self) -> None:
        self._stop()
        self.form = Form(self.state)

    def update(self) -> None:
        """Outside ImGui's frame."""
        if self._dialog not in self.shell.dialogs:
            self._stop()
            return
        wanted = (self.form.keys, self.form.kind, self.session.scene, language())
        if not self._is_writing and wanted != self._planned_for:
            self._stop()
            self._planned_for = wanted
            self._job = self.shell.start(tr("Simulating"), self._plan(), quiet=True)
        if self.recording and not self._is_writing:
            self._preview.update(self.recording)

    @property
    def _is_writing(self) -> bool:
        return self._job.running and self.recording is not None

    def _stop(self) -> None:
        self._job.cancel()
        self._preview.clear()
        self.recording = self._planned_for = None
        self._problem, self._warnings = "", []

    def _plan(self) -> Steps[None]:
        try:
            recording = Recording(self.session.scene, self.form.options(), self.form.kind, self.state.canvas.look)
            yield from recording.screenplay.plan()
        except SceneError as error:
            self._problem = str(error)
            return
        problems = [problem.sentence for problem in recording.screenplay.problems()]
        self.recording, self._warnings = recording, [*recording.warnings(), *problems]

    def _draw(self) -> bool:
        with disabled(self._is_writing):
            imgui.begin_child("options", (px(WIDTH), 0), imgui.ChildFlags_.auto_resize_y)
            self.form.draw()
            imgui.end_child()
            imgui.same_line(0, px(16))
            imgui.begin_child("preview", (0, 0), imgui.ChildFlags_.auto_resize_y)
            self._preview.draw(self.recording.screenplay.seconds if self.recording else 0.0)
            imgui.end_child()
        for warning in self._warnings[:3]:
            text(warning, theme.WARNING, wrap=True)
        error_text(self._problem)
        if self._job.running:
            imgui.spacing()
            progress(self._job)
            return False
        record, keep, close = tr("Record…"), tr("Keep in the scene"), tr("Close")
        if self.recording:
            text(self.recording.summary, theme.MUTED)
        clicked = button_row([record, keep, close], enabled=bool(self.recording and self.state.canvas.ctx))
        if clicked == record:
            self._ask_where()
        elif clicked == keep and self.session.edit(self.session.scene.data | {"clip": self.form.keys}, keep):
            self.form.catch_up()
        return clicked == close or self._finished

    def _ask_where(self) -> None:
        path, suffix = self.session.scene.path, self.form.kind.suffix
        name = f"{path.stem if path else 'clip'}{suffix}"
        choose_file(self.state, tr("Save the clip"), [suffix], self._confirm, save_as=name)

    def _confirm(self, path: Path) -> None:
        """The chooser knows nothing of the numbered names that frames get, nor of the subtitles."""
        others = [frame_path(path, 0)] if self.form.kind.suffix == ".png" else []
        others += [path.with_suffix(".srt")] if self.form.subtitles else []
        if first := next(filter(Path.exists, others), None):
            answers = {tr("Replace"): lambda: self._start(path), tr("Cancel"): None}
            self.shell.show(question(tr("Save the clip"), tr("{name} already exists.", name=first.name), answers))
        else:
            self._start(path)

    def _start(self, path: Path) -> None:
        self._problem = ""
        self._job = self.shell.start(tr("Rendering"), self._write(path), quiet=True)

    def _write(self, path: Path) -> Steps[None]:
        state, recording = self.state, self.recording
        assert recording and state.canvas.ctx
        stale = recording.stale_frames(path)
        try:
            with closing(recording.write(state.canvas.ctx, path)) as steps:
                for done in steps:
                    yield done / recording.frames
            if self.form.subtitles:
                write_file(path.with_suffix(".srt"), subtitle_text(recording.cues(), ".srt"))
        except SceneError as error:
            self._problem = str(error)
            return
        state.messages.info(tr("Recorded {file}: {summary}.", file=recording.files(path), summary=recording.summary))
        for warning in stale:
            state.messages.warning(warning)
        self._finished = True
