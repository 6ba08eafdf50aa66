"""Uses the viewer as a person would, with no window: `with Driver("piston-chest") as ui: ui.click("Next tick")`."""

import os
import time

from imgui_bundle import imgui

from sandbox.features import viewer_features
from sandbox.files.user_folder import user_folder
from sandbox.physics.core.geometry import Vec3
from sandbox.render.context import offscreen_context, read_image
from sandbox.scene import load
from sandbox.scene.document import Document
from sandbox.ui.shell.frame import Viewer
from sandbox.ui.state.settings import Settings
from sandbox.ui.widgets.shortcuts import chords
from tests.support import widgets

BUTTONS = {"left": 0, "right": 1, "middle": 2}
FRAME_SECONDS = 1 / 60


class Driver:
    """`source` is a path, a bundled name or a dict. With `gl` (take the `needs_gl` fixture) it draws pictures.

    A target is a widget's name (its text, or an id after `##`), a world point (x, y, z) or a screen point (x, y).
    Finding widgets by name slows a frame, so benchmarks pass `named=False`.
    Any exception that the viewer's guards caught is raised again.
    """

    def __init__(self, source="piston-chest", size=(1280, 720), gl=False, scale=1.0, named=True):
        if named:
            widgets.watch_widgets()
        self.size = size
        self.ctx = offscreen_context() if gl else None
        self.target = self.ctx.framebuffer([self.ctx.texture(size, 4)]) if gl else None
        document = Document(load(source)) if isinstance(source, dict) else Document.open(source)
        settings = Settings(user_folder() if "SANDBOX_CONFIG_DIR" in os.environ else None)
        self.viewer = Viewer(document, settings, viewer_features(), self.ctx, scale)
        self.viewer.canvas.activate()  # A test may have two viewers.
        self.state = state = self.viewer.state
        self.session, self.navigator = state.session, state.navigator
        self.director, self.shell = state.director, state.shell
        self.io = self.viewer.canvas.io
        self.io.config_mac_osx_behaviors = False
        self.clipboard = ""
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: self.clipboard
        platform.platform_set_clipboard_text_fn = lambda _, text: setattr(self, "clipboard", text)
        self.widgets = []
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.viewer.close()
        if self.ctx:
            self.ctx.release()

    def frame(self, count=1, seconds=FRAME_SECONDS):
        for _ in range(count):
            widgets.seen.clear()
            self.viewer.frame(self.size, seconds, self.target)
            self.widgets = widgets.seen[:]
            if self.state.messages.failures:
                raise self.state.messages.failures.pop()

    def settle(self, timeout=60):
        """Until jobs and camera flights are over. Playback goes on only with `frame`."""
        deadline = time.monotonic() + timeout
        self.frame(3)
        while self.state.shell.jobs or (self.state.director.moving and not self.state.navigator.playing):
            assert time.monotonic() < deadline, [job.label for job in self.state.shell.jobs]
            self.frame(seconds=0.1)
        self.frame()

    def poll(self):
        """What the window does twice a second."""
        self.state.features.tell(lambda feature: feature.poll())
        self.settle()

    def find(self, name, window=None, index=0):
        return widgets.find(self.widgets, name, window, index)

    def shows(self, text):
        """Whether a widget, a text or the caption contains it."""
        return any(text in shown for shown in [self.state.director.moment().caption, *(w.label for w in self.widgets)])

    def locate(self, target, **where):
        if isinstance(target, str):
            return self.find(target, **where).centre
        return self.viewer.view_panel.viewport.to_screen(Vec3(*target)) if len(target) == 3 else target

    def hover(self, target, **where):
        """Long enough for a tooltip."""
        self.move(target, **where)
        self.frame(4, seconds=0.2)

    def move(self, target, **where):
        self.io.add_mouse_pos_event(*self.locate(target, **where))
        self.frame(2)

    def button(self, button, down):
        self.io.add_mouse_button_event(BUTTONS[button], down)
        self.frame()

    def click(self, target, button="left", count=1, wait=True, **where):
        """`where` may be `window=` (part of its name) and `index=`. With `wait`, jobs that it starts finish."""
        self.frame(seconds=0.0 if self.state.navigator.playing else 0.31)  # Or two clicks would make a double one.
        self.move(target, **where)
        for down in [True, False] * count:
            self.button(button, down)
        self.settle() if wait else self.frame(3)

    def drag(self, start, end, button="left", steps=4, **where):
        (x0, y0), (x1, y1) = self.locate(start, **where), self.locate(end)
        self.frame(seconds=0.31)
        self.move((x0, y0))
        self.button(button, True)
        for step in range(1, steps + 1):
            self.move((x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps))
        self.button(button, False)
        self.settle()

    def scroll(self, target, notches, **where):
        self.move(target, **where)
        self.io.add_mouse_wheel_event(0, notches)
        self.frame(3)

    def hold(self, shortcut, down=True):
        modifiers, key = chords(shortcut)[0]
        for part in (*modifiers, key):
            self.io.add_key_event(part, down)
        self.frame()

    def press(self, *shortcuts, wait=True):
        """Such as `press(".", "Ctrl+Z", "Enter")`."""
        for shortcut in shortcuts:
            self.hold(shortcut)
            self.hold(shortcut, False)
            self.settle() if wait else self.frame(2)

    def type(self, text):
        self.io.add_input_characters_utf8(text)
        self.frame(2)

    def fill(self, field, text, **where):
        """Replace a field's text and press Enter."""
        self.click(field, **where)
        self.press("Ctrl+A", "Backspace")
        self.type(str(text))
        self.press("Enter")

    def menu(self, *path, wait=True):
        """Such as `menu("View", "Panels", "Table")`. It serves for drop-down lists too."""
        for name in path:
            self.click(name, wait=wait)

    def image(self):
        self.frame(2, seconds=0.1)  # At rest, the picture is drawn at its best.
        return read_image(self.target)
