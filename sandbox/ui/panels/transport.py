"""The bar at the foot of the window: play and step buttons, the stride, the tick, the mode and the speed."""

from collections.abc import Sequence

from imgui_bundle import imgui

from sandbox.analysis.navigation.playback import SPEEDS, Mode
from sandbox.analysis.navigation.walk import Stride
from sandbox.analysis.timeline import Cursor
from sandbox.files.limits import MAX_TICKS
from sandbox.text import phrase, tr
from sandbox.ui.feature import Command
from sandbox.ui.panels.command_widgets import command_button
from sandbox.ui.panels.message_list import warning_count
from sandbox.ui.state import ViewerState
from sandbox.ui.widgets import choice, colors, icon, row_label, segmented, theme, tooltip
from sandbox.ui.widgets.number_fields import whole_field
from sandbox.ui.widgets.theme import px

STRIDES: dict[Stride, str] = {
    "tick": phrase("tick"),
    "phase": phrase("phase"),
    "entity": phrase("entity"),
    "step": phrase("step"),
}
MODES: dict[Mode, str] = {"smooth": phrase("Smooth"), "explain": phrase("Explain")}
LEFT_GROUPS = 10  # Buttons of a lower group stand at the left.


def draw_transport(state: ViewerState, commands: Sequence[Command]) -> Command | None:
    flags = imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.no_saved_settings
    imgui.push_style_var(imgui.StyleVar_.window_padding, (px(8), px(6)))
    imgui.push_style_var(imgui.StyleVar_.window_border_size, 0.0)
    imgui.push_style_var(imgui.StyleVar_.window_min_size, (0.0, 0.0))
    with colors(window_bg=theme.BAR):
        height = imgui.get_frame_height() + px(12)
        imgui.internal.begin_viewport_side_bar("##transport", imgui.get_main_viewport(), imgui.Dir.down, height, flags)
    imgui.pop_style_var(3)
    buttons = sorted((command for command in commands if command.button == "transport"), key=lambda c: c.group)
    clicked = _draw_buttons([command for command in buttons if command.group < LEFT_GROUPS])
    _draw_position(state)
    _draw_playback(state)
    _draw_warning_count(state)
    at_right = [command for command in buttons if command.group >= LEFT_GROUPS]
    width = len(at_right) * (imgui.get_frame_height() + px(3)) + px(10) * len({c.group for c in at_right})
    imgui.set_cursor_pos_x(max(imgui.get_cursor_pos_x(), imgui.get_window_width() - width))
    clicked = _draw_buttons(at_right) or clicked
    imgui.dummy((0, 0))
    imgui.end()
    return clicked


def _draw_buttons(commands: Sequence[Command]) -> Command | None:
    clicked = None
    for command, following in zip(commands, [*commands[1:], None], strict=False):
        clicked = command if command_button(command) else clicked
        imgui.same_line(0, px(1 if following and following.group == command.group else 11))
    return clicked


def _draw_position(state: ViewerState) -> None:
    row_label(tr("Step by"), 0)
    labels = {stride: tr(name) for stride, name in STRIDES.items()}
    state.navigator.set_stride(segmented("stride", state.navigator.stride, labels, tr("How far the ← and → keys go")))
    imgui.same_line(0, px(18))
    row_label(tr("Tick"), 0)
    session, navigator = state.session, state.navigator
    width = px(max(44, 16 + 8 * len(str(session.length))))
    changed, tick = whole_field("##go to tick", navigator.cursor.tick, 0, MAX_TICKS, width)
    if changed:
        if tick > session.scene.ticks:
            session.set_length(tick)
        navigator.go_to(Cursor(tick))
    imgui.same_line()
    row_label("/", 0)
    changed, length = whole_field("##run length", session.scene.ticks, 0, MAX_TICKS, width)
    tooltip(tr("The length of the run, in ticks. It is saved with the scene."))
    if changed:
        if navigator.cursor.tick > length:
            navigator.go_to(Cursor(length))
        session.set_length(length)
    imgui.same_line(0, px(18))


def _draw_playback(state: ViewerState) -> None:
    tip = tr("Smooth plays tick by tick. Explain plays the steps inside each tick, with their captions.")
    state.navigator.set_mode(
        segmented("mode", state.navigator.mode, {mode: tr(name) for mode, name in MODES.items()}, tip)
    )
    imgui.same_line()
    speeds = {speed: f"×{speed:g}" if speed >= 1 else f"×1/{1 / speed:g}" for speed in SPEEDS}
    state.navigator.set_speed(choice("##speed", state.navigator.speed, speeds, px(84)))
    tooltip(tr("Playback speed"))
    imgui.same_line(0, px(12))


def _draw_warning_count(state: ViewerState) -> None:
    if count := warning_count(state):
        with colors(button=theme.CLEAR, text=theme.WARNING):
            if imgui.button(f"{icon('triangle-exclamation')} {count}###warnings"):
                state.shell.show_panel("messages")
        tooltip(tr("Warnings about this run"))
        imgui.same_line()
