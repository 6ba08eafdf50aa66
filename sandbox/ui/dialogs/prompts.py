"""Asking the user, and making them wait."""

from collections.abc import Callable, Mapping

from imgui_bundle import imgui

from sandbox.text import tr
from sandbox.ui.feature import Dialog
from sandbox.ui.state.jobs import Job
from sandbox.ui.widgets import button_row, icon, icon_button, shortened, text, theme
from sandbox.ui.widgets.theme import px


def question(title: str, message: str, answers: Mapping[str, Callable[[], object] | None]) -> Dialog:
    """For `state.shell.show`. Each answer is a button and what it does; Esc answers nothing."""

    def draw() -> bool:
        text(message, wrap=True)
        answer = button_row(list(answers))
        if answer and (action := answers[answer]):
            action()
        return answer is not None

    return Dialog(title, draw)


def progress(job: Job) -> None:
    """A bar with the job's label, and a button that cancels it."""
    imgui.push_id(str(id(job)))
    bar = imgui.get_content_region_avail().x - imgui.get_frame_height() - px(6)
    corner = imgui.get_cursor_screen_pos() + imgui.get_style().frame_padding
    imgui.progress_bar(-imgui.get_time() if job.progress is None else job.progress, (bar, 0), "")
    label = job.label if job.progress is None else f"{job.label}  {job.progress:.0%}"
    imgui.get_window_draw_list().add_text(corner, theme.packed(theme.TEXT), shortened(label, bar - px(14)))
    imgui.same_line(0, px(4))
    if icon_button(icon("xmark"), tr("Cancel")):
        job.cancel()
    imgui.pop_id()
