"""The one frame function: it draws the window, screenshots, clips with panels, and tests."""

import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import moderngl
from imgui_bundle import imgui

from sandbox.render.camera import Size
from sandbox.scene.document import Document
from sandbox.text import tr
from sandbox.ui.controls import CONTROLS
from sandbox.ui.feature import Command, Feature, Panel, Tool
from sandbox.ui.panels.guarding import drawing
from sandbox.ui.panels.transport import draw_transport
from sandbox.ui.panels.view_panel import ViewPanel
from sandbox.ui.shell.dialogs import draw_dialogs
from sandbox.ui.shell.docking import Layout
from sandbox.ui.shell.menus import draw_menu_bar
from sandbox.ui.state import ViewerState
from sandbox.ui.state.settings import Settings
from sandbox.ui.viewport.canvas import Canvas
from sandbox.ui.widgets import icon, shortcuts, theme

POLL_SECONDS = 0.5
ZOOMS = (0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)
SMALLEST_LAYOUT = (1024, 576)  # The interface never grows so large that less than this fits.
LONGEST_FRAME_SECONDS = 0.25
PRESENTED_LAYOUT = (880, 495)  # While presenting, the interface grows until only this much fits.


class Viewer:
    """Feed input to `canvas.io` and call `frame`. With no GL context it does all but make the picture."""

    def __init__(
        self, document: Document, settings: Settings, features: Iterable[type[Feature]], ctx: moderngl.Context | None,
        scale: float = 1.0, interactive: bool = True,
    ) -> None:  # fmt: skip
        self.scale = scale  # The screen's; the user's own zoom multiplies it.
        self.canvas = Canvas(ctx, scale)
        self.state = state = ViewerState(document, settings, self.canvas, interactive)
        self.canvas.background = theme.PANEL
        self.view_panel = ViewPanel(state)
        self._layout = Layout(state)
        self._polled = time.monotonic()
        self._shown_messages: list[object] = []
        self._after_typing = ""
        if state.settings.problem:
            state.messages.warning(state.settings.problem)
        for kind in sorted([*CONTROLS, *features], key=lambda kind: kind.order):
            with state.messages.guard():
                state.features.add(kind(state))
        state.features.tell(lambda feature: feature.scene_opened())
        state.shell.request_frames()

    @property
    def wants_frame(self) -> bool:
        return self.state.shell.wants_frame or self.state.director.moving

    def frame(self, size: Size, seconds: float, target: moderngl.Framebuffer | None) -> None:
        """`size` is in the target's pixels, `seconds` the time since the last frame."""
        state = self.state
        state.shell.count_frame()
        with state.messages.guard():
            state.director.advance(min(seconds, LONGEST_FRAME_SECONDS))
            state.navigator.advance(min(seconds, LONGEST_FRAME_SECONDS))
        state.shell.work()
        state.features.tell(lambda feature: feature.update(seconds))
        fitting = min(size[0] / SMALLEST_LAYOUT[0], size[1] / SMALLEST_LAYOUT[1])
        self.canvas.scale = min(self.scale * self._zoom, max(int(fitting * 4) / 4, min(self.scale, 1.0)))
        if state.shell.presenting:
            grown = min(size[0] / PRESENTED_LAYOUT[0], size[1] / PRESENTED_LAYOUT[1]) * self._zoom
            self.canvas.scale = max(round(grown * 8) / 8, self.canvas.scale)
        clicked = None
        with state.messages.guard(), self.canvas.frame(size, seconds, target):
            clicked = self._draw()
            # ImGui spreads quick input over several frames, and a held key repeats only in frames.
            if len(imgui.get_current_context().input_events_trail) or shortcuts.any_key_held():
                state.shell.request_frames()
        if clicked:
            with state.messages.guard():
                clicked.run()
            state.shell.request_frames()

    def poll(self) -> None:
        """Call it at least twice a second, drawing or not."""
        if time.monotonic() - self._polled < POLL_SECONDS * 0.9:
            return
        self._polled = time.monotonic()
        self.state.features.tell(lambda feature: feature.poll())
        if self._shown_messages != (showing := self.state.messages.showing):
            self._shown_messages = list(showing)
            self.state.shell.request_frames()
        if self.canvas.io.want_save_ini_settings:
            self.canvas.io.want_save_ini_settings = False
            self._layout.remember()
        with self.state.messages.guard():
            self.state.settings.save()

    def drop(self, paths: Iterable[Path]) -> None:
        for path in paths:
            with self.state.messages.guard():
                if not any(feature.drop(path) for feature in self.state.features):
                    self.state.session.open(path)
        self.state.shell.request_frames()

    def close(self) -> None:
        for job in self.state.shell.jobs:
            with self.state.messages.guard():
                job.cancel()
        self.state.features.tell(lambda feature: feature.close())
        self._layout.remember()
        with self.state.messages.guard():
            self.state.settings.save()
        self.canvas.release()

    def _draw(self) -> Command | None:
        """Gives the command that the user chose, to run once the frame is done."""
        state = self.state
        panels: list[Panel] = state.features.gather(lambda feature: feature.panels())
        tools: list[Tool] = state.features.gather(lambda feature: feature.tools())
        commands = [
            *self._tool_commands(tools),
            *state.features.gather(lambda feature: feature.commands()),
            *self._window_commands(panels),
        ]
        state.shell.offer(commands)
        chosen = [self._command_by_key()]
        if state.shell.presenting:
            self._layout.keep()
        else:
            with drawing(state.messages):
                chosen.append(draw_menu_bar(state, commands))
            with drawing(state.messages):
                chosen.append(draw_transport(state, commands))
            with drawing(state.messages):
                self._layout.draw(panels)
        with drawing(state.messages):
            chosen.append(self.view_panel.draw(commands))
        for feature in state.features:
            with drawing(state.messages):
                feature.draw()
        with drawing(state.messages):
            draw_dialogs(state)
        return next(filter(None, chosen), None)

    def _command_by_key(self) -> Command | None:
        popup_open = imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
        if popup_open and not self.state.shell.dialogs and imgui.is_key_pressed(imgui.Key.escape, False):
            imgui.internal.close_popups_except_modals()
        if shortcut := self._after_typing:
            self._after_typing = ""
            return next(
                (each for each in self.state.shell.commands if each.shortcut == shortcut and each.enabled), None
            )
        if popup_open:
            return None
        if self.canvas.io.want_text_input:
            self._leave_field_for_shortcut()
            return None
        captured = (
            [shortcuts.key_named(name) for name in self.state.shell.tool.captured_keys] if self.state.shell.tool else []
        )
        for command in self.state.shell.commands:
            if command.shortcut and command.enabled and shortcuts.pressed(command.shortcut, command.repeats, captured):
                return command
        return None

    def _leave_field_for_shortcut(self) -> None:
        """The command waits a frame, in which the field hands in its text: Ctrl+S must save that too."""
        for command in self.state.shell.commands:
            if shortcuts.pressed_while_typing(command.shortcut):
                imgui.internal.clear_active_id()
                self._after_typing = command.shortcut

    def _tool_commands(self, tools: list[Tool]) -> Iterable[Command]:
        state = self.state

        def command(tool: Tool) -> Command:
            active = state.shell.tool is tool
            return Command(
                tr(tool.label), lambda: state.shell.set_tool(None if active else tool), "tools", tool.shortcut,
                tool.icon, checked=active, group=0, button="view", tip=tr(tool.hint),
            )  # fmt: skip

        if state.shell.presenting and state.shell.tool is None:
            yield Command(tr("Leave presentation mode"), partial(state.shell.present, False), shortcut="Esc")
        yield Command(
            tr("Select"), lambda: state.shell.set_tool(None), "tools", "Esc", icon("arrow-pointer"),
            checked=state.shell.tool is None, group=0, button="view",
        )  # fmt: skip
        yield from map(command, tools)

    @property
    def _zoom(self) -> float:
        saved = self.state.settings.get("interface.zoom", 1.0)
        return saved if saved in ZOOMS else 1.0

    def _toggle_presenting(self) -> None:
        self.state.shell.present(not self.state.shell.presenting)
        if self.state.shell.presenting:
            self.state.messages.info(tr("Esc brings the panels back."))

    def _window_commands(self, panels: list[Panel]) -> Iterable[Command]:
        state = self.state

        def toggle(panel: Panel) -> Command:
            shown = state.shell.open_panels.get(panel.name, panel.open_at_first)
            run = partial(state.shell.hide_panel if shown else state.shell.show_panel, panel.name)
            return Command(panel.title, run, "view", checked=shown, group=80, submenu=tr("Panels"))

        def zoom(label: str, shortcut: str, index: int) -> Command:
            return Command(
                label, lambda: state.settings.set("interface.zoom", ZOOMS[index]), "view", shortcut,
                enabled=0 <= index < len(ZOOMS), group=80, submenu=tr("Interface size"),
            )  # fmt: skip

        yield from map(toggle, panels)
        yield zoom(tr("Larger interface"), "Ctrl+=", ZOOMS.index(self._zoom) + 1)
        yield zoom(tr("Smaller interface"), "Ctrl+-", ZOOMS.index(self._zoom) - 1)
        yield zoom(tr("Normal interface size"), "Ctrl+0", ZOOMS.index(1.0))
        yield Command(
            tr("Presentation mode"), self._toggle_presenting, "view", "F5", icon("display"),
            checked=state.shell.presenting, group=80,
        )  # fmt: skip
        yield Command(tr("Reset the layout"), self._layout.reset, "view", group=80)
        yield Command(tr("Quit"), state.session.quit, "file", "Ctrl+Q", group=99)
