"""What is open and at work in the window: panels, dialogs, the tool and jobs."""

from collections.abc import Mapping, Sequence
from typing import Final

from sandbox.ui.feature import Command, Dialog, Tool
from sandbox.ui.state.jobs import NO_JOB, SLICE_SECONDS, Job, Steps
from sandbox.ui.state.messages import Messages


class Shell:
    def __init__(self, messages: Messages, interactive: bool) -> None:
        self.interactive: Final = interactive  # False when it only poses for pictures: no hints, prompts or recovery.
        self._messages = messages
        self._panels: dict[str, bool] = {}
        self._to_raise: list[str] = []
        self._dialogs: list[Dialog] = []
        self._jobs: list[Job] = []
        self._commands: Sequence[Command] = ()
        self._tool: Tool | None = None
        self._frames_wanted = 0
        self._closing = self._presenting = False

    # Panels

    @property
    def open_panels(self) -> Mapping[str, bool]:
        return self._panels

    @property
    def panel_to_raise(self) -> str:
        return self._to_raise[0] if self._to_raise else ""

    def show_panel(self, *names: str) -> None:
        """Open them and bring each to the front of its tabs, in this order."""
        self._panels.update(dict.fromkeys(names, True))
        self._to_raise = list(names)
        self.request_frames()

    def hide_panel(self, name: str) -> None:
        self._panels[name] = False
        self.panel_raised(name)

    def panel_raised(self, name: str) -> None:
        self._to_raise = [other for other in self._to_raise if other != name]
        self.request_frames()

    def restore_panels(self, shown: Mapping[str, bool]) -> None:
        self._panels = dict(shown)

    # Dialogs

    @property
    def dialogs(self) -> Sequence[Dialog]:
        return self._dialogs

    def show(self, dialog: Dialog) -> None:
        self._dialogs.append(dialog)
        self.request_frames()

    def dismiss(self, dialog: Dialog) -> None:
        self._dialogs.remove(dialog)
        self.request_frames()

    # Commands and tools

    @property
    def commands(self) -> Sequence[Command]:
        """Those of this frame."""
        return self._commands

    def offer(self, commands: Sequence[Command]) -> None:
        self._commands = commands

    @property
    def tool(self) -> Tool | None:
        return self._tool

    def set_tool(self, tool: Tool | None) -> None:
        previous, self._tool = self._tool, tool
        if previous and previous is not tool:
            previous.deactivate()
            if previous.panel:
                self.hide_panel(previous.panel)
        if tool and tool is not previous:
            if tool.panel:
                self.show_panel(tool.panel)
            tool.activate()

    # Jobs

    @property
    def jobs(self) -> Sequence[Job]:
        return self._jobs

    def start(
        self, label: str, steps: Steps[object], quiet: bool = False, at_once: float = 0.0, instead_of: Job = NO_JOB
    ) -> Job:
        """Begin long work, and do `at_once` seconds of it now. Unless it is `quiet`, the view shows its progress."""
        instead_of.cancel()
        job = Job(label, steps, quiet)
        self._jobs.append(job)
        if at_once:
            self._work(job, at_once)
        return job

    def work(self) -> None:
        """A slice of each job."""
        for job in self._jobs[:]:
            self._work(job, SLICE_SECONDS / len(self._jobs))
        self._jobs = [job for job in self._jobs if job.running]

    def _work(self, job: Job, seconds: float) -> None:
        if job.running:
            self.request_frames()
            with self._messages.guard():
                job.work(seconds)

    # The window

    @property
    def wants_frame(self) -> bool:
        return self._frames_wanted > 0 or bool(self._jobs)

    def request_frames(self, count: int = 3) -> None:
        """An idle window draws nothing until there is input, a job, playback or this."""
        self._frames_wanted = max(self._frames_wanted, count)

    def count_frame(self) -> None:
        self._frames_wanted = max(self._frames_wanted - 1, 0)

    @property
    def presenting(self) -> bool:
        """Only the 3D view is shown, with larger text."""
        return self._presenting

    def present(self, presenting: bool) -> None:
        if presenting:  # The toolbar is hidden, so nothing would say that a click edits the scene.
            self.set_tool(None)
        self._presenting = presenting
        self.request_frames()

    @property
    def closing(self) -> bool:
        return self._closing

    def close(self) -> None:
        """With no question asked. `session.quit` asks about unsaved work first."""
        self._closing = True
