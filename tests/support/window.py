"""Runs the real window on a virtual display and drives it with xdotool: `with Window(x_display, "SCENE") as w`.

Run as a module, it is the `sandbox` command plus a thread that answers questions from standard input.
"""

import functools
import json
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

BUTTONS = {"left": "1", "middle": "2", "right": "3"}
ANSWER = "answer: "


@contextmanager
def virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x760x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = f":{server.stdout.readline().strip()}"
            with _window_manager(display):
                yield display
        finally:
            server.terminate()


@contextmanager
def _window_manager(display):
    """As on a desktop, it takes each click first, and the window sees the pointer leave and come back."""
    command = ["openbox", "--sm-disable", "--startup", "echo ready"]
    env = os.environ | {"DISPLAY": display, "XDG_CONFIG_HOME": os.devnull, "XDG_CACHE_HOME": os.devnull}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as manager:
        try:
            assert "ready\n" in manager.stdout, "openbox did not start"
            yield
        finally:
            manager.kill()


class Window:
    """Targets are as for `Driver`. Keys are xdotool's: `period`, `Right`, `ctrl+s`, `Return`."""

    def __init__(self, display, *arguments, cwd=None, env=None):
        root = str(Path(__file__).resolve().parents[2])
        self.env = os.environ | {"DISPLAY": display, "PYTHONPATH": root} | (env or {})
        command = [sys.executable, "-m", "tests.support.window", *map(str, arguments)]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8", env=self.env, cwd=cwd
        )
        self.settle()
        self.id = self.xdotool("search", "--onlyvisible", "--name", "Sandbox").split()[0]
        self.xdotool("windowactivate", "--sync", self.id)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.env, check=True, capture_output=True, text=True, timeout=60).stdout

    def ask(self, expression):
        """The value, as JSON carries it, of Python that may use `state`, `viewer`, `widgets` and `durations`."""
        print(json.dumps(expression), file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.startswith(ANSWER):
                value, error = json.loads(line.removeprefix(ANSWER))
                assert not error, error
                return value
        raise AssertionError(f"the viewer ended with status {self.process.wait()}")

    def wait_for(self, expression, timeout=60):
        deadline = time.monotonic() + timeout
        while not self.ask(f"bool({expression})"):
            assert time.monotonic() < deadline, f"never true: {expression}"
            time.sleep(0.02)

    def settle(self):
        """Playback and held keys draw frames for ever, so a few frames with no input count as rest too."""
        busy = "state.shell.jobs or (state.director.moving and not state.navigator.playing)"
        self.wait_for(f"not viewer.wants_frame or (quiet_frames > 10 and not ({busy}))")
        assert not self.ask("[repr(failure) for failure in state.messages.failures]")

    def send(self, *arguments):
        """Any xdotool command that makes input, and a wait for the viewer to take it in."""
        inputs = self.ask("inputs")
        self.xdotool(*arguments)
        self.wait_for(f"inputs > {inputs}")
        self.settle()

    def shows(self, text):
        return self.ask(f"any({text!r} in t for t in [state.director.moment().caption, *(w.label for w in widgets)])")

    def locate(self, target, window=None, index=0):
        if isinstance(target, str):
            return self.ask(f"find(widgets, {target!r}, {window!r}, {index}).centre")
        return self.ask(f"viewer.view_panel.viewport.to_screen(Vec3{tuple(target)})") if len(target) == 3 else target

    def move(self, target, **where):
        x, y = map(round, self.locate(target, **where))
        self.send("mousemove", "--window", self.id, x + 1, y, "mousemove", "--window", self.id, x, y)

    def click(self, target, button="left", count=1, **where):
        self.move(target, **where)
        self.send("click", "--repeat", count, "--delay", 40, BUTTONS[button])

    def drag(self, start, end, button="left"):
        (x0, y0), (x1, y1) = self.locate(start), self.locate(end)
        self.move((x0, y0))
        self.send("mousedown", BUTTONS[button])
        self.move(((x0 + x1) / 2, (y0 + y1) / 2))
        self.move((x1, y1))
        self.send("mouseup", BUTTONS[button])

    def press(self, *keys):
        for key in keys:
            self.send("key", key)

    def type(self, text):
        self.send("type", "--", text)

    def fill(self, field, text, **where):
        self.click(field, **where)
        self.press("ctrl+a")
        self.type(str(text))
        self.press("Return")

    def menu(self, *path):
        for name in path:
            self.click(name)

    def screenshot(self, path):
        from PIL import ImageGrab

        ImageGrab.grab(xdisplay=self.env["DISPLAY"]).save(path)


def serve():
    from imgui_bundle import imgui

    from sandbox.__main__ import start
    from sandbox.physics.core.geometry import Vec3
    from sandbox.ui.shell.window import Events
    from tests.support import widgets

    widgets.watch_widgets()
    names = {"inputs": 0, "quiet_frames": 0, "durations": [], "find": widgets.find, "Vec3": Vec3}
    between_frames, started, draw = threading.Lock(), threading.Event(), Events.draw

    @functools.wraps(draw)
    def watched_draw(session, seconds):
        with between_frames:
            widgets.seen.clear()
            start, viewer = time.perf_counter(), session.viewer
            draw(session, seconds)
            names["durations"].append(time.perf_counter() - start)
            names.update(viewer=viewer, state=viewer.state, widgets=widgets.seen[:])
            inputs = len(imgui.get_current_context().input_events_trail)
            names.update(inputs=names["inputs"] + inputs, quiet_frames=0 if inputs else names["quiet_frames"] + 1)
        started.set()

    def answer():
        # Not `sys.stdin`, whose lock a blocked thread would still hold when the process ends.
        for line in open(os.dup(0), "rb", buffering=0):  # noqa: SIM115
            started.wait()
            with between_frames:
                try:
                    reply = [eval(json.loads(line), names), ""]
                except Exception as error:
                    reply = [None, repr(error)]
            print(ANSWER + json.dumps(reply, default=str), flush=True)

    Events.draw = watched_draw
    threading.Thread(target=answer, daemon=True).start()
    return start()


if __name__ == "__main__":
    sys.exit(serve())
