"""The real window: pyglet's events go to ImGui, and frames are drawn only while something changes."""

import gc
import importlib
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import moderngl
import pyglet
from imgui_bundle import imgui

from sandbox.render.context import graphics_error
from sandbox.scene.document import Document
from sandbox.ui.feature import Feature, Tool
from sandbox.ui.shell.frame import POLL_SECONDS, Viewer
from sandbox.ui.shell.keyboard import Keyboard, imgui_key
from sandbox.ui.shell.menus import scene_title
from sandbox.ui.state.settings import Settings

pyglet.options.shadow_window = False
pyglet.options.debug_gl = False
pyglet.options.dpi_scaling = "scaled"  # Sizes and the pointer are then in real pixels on every platform.

NAME = "MC Physics Sandbox"
FIRST_SIZE, SMALLEST_SIZE = (1600, 900), (800, 480)
FRAME_SECONDS = 1 / 60
_BUTTONS = {1: 0, 4: 1, 2: 2}  # Left, right and middle: pyglet's numbers, then ImGui's.
_CURSORS = {
    imgui.MouseCursor_.text_input: "text", imgui.MouseCursor_.hand: "hand", imgui.MouseCursor_.resize_all: "size",
    imgui.MouseCursor_.resize_ns: "size_up_down", imgui.MouseCursor_.resize_ew: "size_left_right",
    imgui.MouseCursor_.resize_nwse: "size_down_right", imgui.MouseCursor_.resize_nesw: "size_down_left",
}  # fmt: skip


def run_window(
    document: Document, settings: Settings, features: Iterable[type[Feature]], prepare: Callable[[Viewer], None]
) -> None:
    """Until it is closed. Raises `SceneError` if it cannot open."""
    try:
        window = _open(settings)
        ctx = moderngl.create_context(require=330)
    except Exception as error:  # Each platform raises its own.
        raise graphics_error(error) from error
    viewer = Viewer(document, settings, features, ctx, _screen_scale(window))
    events = Events(window, viewer, ctx)
    window.push_handlers(events)
    try:
        prepare(viewer)
        events.wake()
        pyglet.clock.schedule_interval(events.poll, POLL_SECONDS)
        _run_events(window)
    finally:
        settings.set("window.size", [round(side / window.scale) for side in window.get_size()])
        viewer.close()
        window.close()


def _run_events(window: Any) -> None:
    # pyglet would swap in a stale picture between our frames, as it does while a window is dragged on Windows.
    window.draw = lambda _seconds: None
    if sys.platform == "darwin":
        _quit_by_closing()
    # On M1 Macs a timer drives the loop, and with no interval it would fire 10,000 times a second.
    has_timer = type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop"
    pyglet.app.run(FRAME_SECONDS / 4 if has_timer else None)


def _quit_by_closing() -> None:
    """The Cmd+Q of pyglet's menu ends the process on the spot, with no word about unsaved changes."""
    cocoa: Any = importlib.import_module("pyglet.libs.darwin.cocoapy")
    with suppress(AttributeError):  # Another pyglet may build another menu.
        menu = cocoa.ObjCClass("NSApplication").sharedApplication().mainMenu().itemAtIndex_(0).submenu()
        menu.itemAtIndex_(menu.numberOfItems() - 1).setAction_(cocoa.get_selector("performClose:"))


def _open(settings: Settings) -> Any:
    screen = pyglet.display.get_display().get_default_screen()
    # macOS measures its screen in points, and the others in pixels.
    per_point = 1.0 if sys.platform == "darwin" else screen.get_scale()
    # Windows lets a new window reach under the taskbar and past the screen's edge.
    share = 0.85 if sys.platform == "win32" else 1.0
    room = (share * screen.width / per_point, share * screen.height / per_point)
    saved = settings.get("window.size", list[int]())
    usable = len(saved) == 2 and all(isinstance(side, int) for side in saved)
    wanted = saved if usable else [max(FIRST_SIZE[axis], room[axis] * 0.75) for axis in range(2)]
    width, height = (int(max(min(wanted[axis], room[axis]), SMALLEST_SIZE[axis])) for axis in range(2))
    config = pyglet.gl.Config(major_version=3, minor_version=3, forward_compatible=True, double_buffer=True)  # type: ignore[abstract]
    window = pyglet.window.Window(width, height, NAME, resizable=True, config=config, file_drops=True)
    window.set_minimum_size(*SMALLEST_SIZE)
    return window


def _screen_scale(window: Any) -> float:
    """A 4K screen that claims ordinary pixels, as X11 often does, still gets larger text."""
    return float(window.scale) if window.scale > 1.0 or window.screen.height < 2000 else 1.5


def _key_name(symbol: int) -> str:
    return str(pyglet.window.key.symbol_string(symbol)).lower()


class Events:
    """pyglet calls the `on_` methods. Those that return True replace its own handling."""

    def __init__(self, window: Any, viewer: Viewer, ctx: moderngl.Context) -> None:
        self.window, self.viewer, self.ctx = window, viewer, ctx
        self._last_frame = time.perf_counter()
        self._collected_at = -1
        self._scheduled = False
        self._drawn_since_poll = False
        self._cursor: str | None = None
        self._captor: Tool | None = None  # The tool that has the mouse.
        self._keyboard = Keyboard()
        self._held_buttons: set[int] = set()  # ImGui learns of them only at its next frame.
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: window.get_clipboard_text() or ""
        platform.platform_set_clipboard_text_fn = lambda _, text: window.set_clipboard_text(text)

    def wake(self) -> None:
        self.viewer.state.shell.request_frames()
        self._schedule()

    def poll(self, _seconds: float) -> None:
        self.viewer.poll()
        if not self.viewer.wants_frame:
            self._collect_garbage()
        if self._drawn_since_poll:  # Once more after the pointer has come to rest, for tooltips.
            self._drawn_since_poll = False
            self.viewer.state.shell.request_frames()
        self._schedule()

    def _collect_garbage(self) -> None:
        """While idle, and then set aside what lives on, so that a long run's keyframes do not stall a later frame."""
        if (run_size := self.viewer.state.session.timeline.reached // 1000) != self._collected_at:
            self._collected_at = run_size
            gc.unfreeze()
            gc.collect()
            gc.freeze()

    def _input(self) -> imgui.IO:
        self._drawn_since_poll = True
        self.wake()
        return self.viewer.canvas.io

    def _schedule(self) -> None:
        if self.viewer.state.shell.closing:
            pyglet.app.exit()
        elif self.viewer.wants_frame and not self._scheduled:
            self._scheduled = True
            wait = FRAME_SECONDS - (time.perf_counter() - self._last_frame)
            pyglet.clock.schedule_once(self.draw, max(wait, 0.001))

    def draw(self, _seconds: float) -> None:
        viewer, window, now = self.viewer, self.window, time.perf_counter()
        seconds, self._last_frame, self._scheduled = now - self._last_frame, now, False
        window.switch_to()
        width, height = window.get_framebuffer_size()
        viewer.frame((max(width, 1), max(height, 1)), seconds, self.ctx.screen)
        window.flip()
        if (caption := f"{scene_title(viewer.state)} – {NAME}") != window.caption:
            window.set_caption(caption)
        if (cursor := _CURSORS.get(imgui.MouseCursor_(imgui.get_mouse_cursor()))) != self._cursor:
            self._cursor = cursor
            window.set_mouse_cursor(window.get_system_mouse_cursor(cursor))
        tool = viewer.state.shell.tool
        if (captor := tool if tool and tool.captures_mouse else None) is not self._captor:
            self._captor = captor
            window.set_exclusive_mouse(captor is not None)
        self._schedule()

    def on_mouse_motion(self, x: float, y: float, right: float = 0.0, up: float = 0.0, *_: object) -> None:
        if self._captor:
            self._captor.mouse_moved(right, -up)
        else:
            self._input().add_mouse_pos_event(x, self.window.get_framebuffer_size()[1] - y)

    on_mouse_drag = on_mouse_enter = on_mouse_motion

    def on_mouse_leave(self, *_: object) -> None:
        """A window manager that takes a click first makes the pointer leave and come back, too."""
        if not self._held_buttons:
            self._input().add_mouse_pos_event(-imgui.FLT_MAX, -imgui.FLT_MAX)

    def on_mouse_press(self, x: float, y: float, button: int, _modifiers: int, down: bool = True) -> None:
        self.on_mouse_motion(x, y)
        if self._captor and down:
            if _BUTTONS.get(button) == 0:
                self._captor.mouse_pressed()
        elif button in _BUTTONS:
            (self._held_buttons.add if down else self._held_buttons.discard)(button)
            # The 3D view takes a click only after a frame of hovering, which ImGui puts before a touch.
            io = self._input()
            io.add_mouse_source_event(imgui.MouseSource.touch_screen if down else imgui.MouseSource.mouse)
            io.add_mouse_button_event(_BUTTONS[button], down)
            io.add_mouse_source_event(imgui.MouseSource.mouse)

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_press(x, y, button, modifiers, down=False)

    def on_mouse_scroll(self, _x: float, _y: float, across: float, along: float) -> None:
        self._input().add_mouse_wheel_event(-across, along)

    def on_key_press(self, symbol: int, _modifiers: int) -> bool:
        self._keyboard.press(self._input(), _key_name(symbol))
        return True

    def on_key_release(self, symbol: int, _modifiers: int) -> bool:
        self._keyboard.release(self._input(), _key_name(symbol))
        # On X11, "!" may go down and "1" come up. pyglet would then take "!" for held, and never report it again.
        held: set[int] = getattr(self.window, "pressed_keys", set())
        held -= {other for other in held if imgui_key(_key_name(other)) == imgui_key(_key_name(symbol))}
        return True

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self._input().add_input_characters_utf8(text)

    def on_activate(self) -> None:
        self._input().add_focus_event(True)

    def on_deactivate(self) -> None:
        self._keyboard = Keyboard()
        self._held_buttons.clear()
        if self._captor:
            self._captor.captures_mouse = False
        self._input().add_focus_event(False)

    def on_resize(self, *_: object) -> bool:
        self.wake()
        return True

    on_expose = on_resize

    def on_scale(self, *_: object) -> bool:
        self.viewer.scale = _screen_scale(self.window)
        return self.on_resize()

    def on_file_drop(self, _x: float, _y: float, paths: list[str]) -> None:
        self.viewer.drop(map(Path, paths))
        self.wake()

    def on_close(self) -> bool:
        with self.viewer.state.messages.guard():
            self.viewer.state.session.quit()
        self.wake()
        return True
