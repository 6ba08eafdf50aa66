"""Messages, and the panel that lists them with the run's warnings."""

from collections.abc import Callable

from imgui_bundle import imgui

from sandbox.analysis.timeline import Cursor
from sandbox.text import tr
from sandbox.ui.state import ViewerState
from sandbox.ui.state.messages import Message
from sandbox.ui.widgets import colors, icon, note, text, theme, tooltip
from sandbox.ui.widgets.theme import px

SHOWN_WARNINGS = 200
_LOOKS = {
    "info": ("circle-info", theme.ACCENT),
    "warning": ("triangle-exclamation", theme.WARNING),
    "error": ("circle-exclamation", theme.ERROR),
}


def draw_message(message: Message, dismiss: Callable[[Message], None] | None = None) -> None:
    glyph, color = _LOOKS[message.level]
    right = imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x
    text(icon(glyph), color)
    imgui.same_line()
    imgui.push_text_wrap_pos(right - px(20))
    text(message.text)
    imgui.pop_text_wrap_pos()
    tooltip(tr("Click to copy"))
    if imgui.is_item_clicked():
        imgui.set_clipboard_text(f"{message.text}\n{message.details}".strip())
    if dismiss:
        imgui.same_line(right - px(20))
        with colors(text=theme.MUTED, button=theme.CLEAR):
            if imgui.small_button(f"{icon('xmark')}###{tr('Dismiss')}"):
                dismiss(message)


def warning_count(state: ViewerState) -> int:
    return len(state.session.scene.warnings) + len(state.session.timeline.history.notices)


def draw_messages_panel(state: ViewerState) -> None:
    for warning in state.session.scene.warnings:
        draw_message(Message("warning", warning))
    for index, notice in enumerate(state.session.timeline.history.notices[:SHOWN_WARNINGS]):
        if imgui.text_link(f"{tr('Tick {tick}', tick=notice.tick)}##{index}"):
            state.navigator.go_to(Cursor(notice.tick))
        imgui.same_line()
        draw_message(Message("warning", tr(notice.text, **notice.values)))
    for message in reversed(state.messages.log):
        if message.text not in state.session.scene.warnings:
            draw_message(message)
    if not (warning_count(state) or state.messages.log):
        note(tr("No warnings or errors."))
