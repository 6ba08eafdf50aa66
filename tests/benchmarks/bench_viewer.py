"""The real window on software GL at 1280x720, and seeking in a long run. It needs Linux, Xvfb and xdotool."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sandbox.scene.saving import write_scene
from tests.benchmarks.cases import long_run
from tests.benchmarks.figure import Figure
from tests.support.window import Window, virtual_display

LONG_RUN_TICKS = 10_000
_FIRST_FRAME = """
import os, pyglet
from sandbox.ui.shell.frame import Viewer
draw = Viewer.frame
def frame(viewer, *arguments):
    draw(viewer, *arguments)
    if viewer.view_panel.viewport.size[0] > 640:
        viewer.canvas.ctx.finish()
        os._exit(0)
Viewer.frame = frame
from sandbox.__main__ import start
start()
"""


def cpu_seconds(window):
    fields = Path(f"/proc/{window.process.pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(window):
    status = Path(f"/proc/{window.process.pid}/status").read_text(encoding="utf-8")
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def frame_milliseconds(window, action):
    """Of each frame that the action causes, with the swap of buffers."""
    first = window.ask("len(durations)")
    action()
    return [1000 * seconds for seconds in window.ask(f"durations[{first}:]")]


def first_frame_seconds(environment):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", _FIRST_FRAME], env=os.environ | environment, check=True)
    return time.perf_counter() - start


def default_scene(display, environment):
    first_frames = [first_frame_seconds(environment) for _ in range(6)][1:]  # The first compiles the modules.
    yield Figure("Start to the first full frame", statistics.median(first_frames), "s", at_most=2)
    with Window(display, env=environment) as window:

        def play():
            window.press("l", "space")
            time.sleep(4)
            window.press("space")

        def orbit():
            for _ in range(5):
                window.drag((600, 300), (700, 320))

        yield Figure("A frame while playing", statistics.median(frame_milliseconds(window, play)), "ms", at_most=33)
        yield Figure("A frame while orbiting", statistics.median(frame_milliseconds(window, orbit)), "ms", at_most=33)
        stills = [max(frame_milliseconds(window, lambda: window.press("period"))) for _ in range(5)]
        yield Figure("The one fully anti-aliased frame once things rest", statistics.median(stills), "ms")
        time.sleep(2)
        start = cpu_seconds(window)
        time.sleep(10)
        yield Figure("Idle CPU", (cpu_seconds(window) - start) * 10, "%", at_most=3)
        yield Figure("Peak memory", peak_megabytes(window), "MB", at_most=400)


def seeking(display, environment, scene):
    with Window(display, scene, env=environment) as window:
        simulating = sorted(window.ask("durations[3:]"))
        assert window.ask("state.session.timeline.reached") == LONG_RUN_TICKS
        name = "A frame while 10,000 ticks of 20 entities simulate, 99th percentile"
        yield Figure(name, 1000 * simulating[len(simulating) * 99 // 100], "ms")
        seeks = []
        time.sleep(2)
        for tick in random.Random(0).sample(range(LONG_RUN_TICKS), 30):
            window.click("go to tick")
            window.type(str(tick))
            # The frame that takes the key also replays, traces and draws the tick.
            seeks.append(max(frame_milliseconds(window, lambda: window.press("Return"))[:2]))
            assert window.ask("state.navigator.cursor.tick") == tick
        yield Figure("A seek in that run, drawn: median", statistics.median(seeks), "ms")
        yield Figure("A seek in that run, drawn: slowest of 30", max(seeks), "ms", at_most=33)
        yield Figure("Peak memory with that run", peak_megabytes(window), "MB", at_most=600)


def measure():
    with virtual_display() as display, tempfile.TemporaryDirectory() as folder:
        environment = {"DISPLAY": display, "SANDBOX_CONFIG_DIR": folder, "LIBGL_ALWAYS_SOFTWARE": "1", "LANGUAGE": "en"}
        environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        yield from default_scene(display, environment)
        write_scene(long_run(LONG_RUN_TICKS), Path(folder, "long.toml"))
        yield from seeking(display, environment, Path(folder, "long.toml"))
