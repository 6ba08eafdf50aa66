"""A build of 97,000 blocks on software GL at 1280x720, and the cost of refusing bad files. It needs Linux."""

import gzip
import os
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

from sandbox.formats.nbt.binary import write_nbt
from sandbox.formats.nbt.tags import Array
from tests.benchmarks.figure import Figure
from tests.support.builds import solid_litematic
from tests.support.outside import LARGE_BUILD

_OPEN = """
import os, sys
from tests.support.driver import Driver
Driver.settle = lambda ui: ui.frame(3)
ui = Driver(sys.argv[1], gl=True, named=False)
ui.ctx.finish()
os._exit(0)
"""


def timed_process(*arguments):
    """Exit status, seconds and peak megabytes."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *map(str, arguments)], stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    return os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss / 1024


def bad_files():
    box = {"Width": 400, "Height": 128, "Length": 400}
    ones = Array("b", b"\1" * (400 * 128 * 400))
    tnt = {"Id": "minecraft:tnt", "Pos": [0.5, 0.5, 0.5]}
    yield "empty", b""
    yield "truncated", solid_litematic((100, 100, 100))[:-20]
    yield "wrong type", write_nbt({"Regions": 1})
    yield "too deep", gzip.compress(b"\x0a\0\0" * 1_000_000)
    yield "1 GB once unpacked", gzip.compress(bytes(1 << 24)) * 64
    yield (
        "50 million list entries",
        gzip.compress(b"\x0a\0\0\x09\0\0\x0a" + struct.pack(">i", 50_000_000) + bytes(50_000_001)),
    )
    yield "20.5 million blocks, litematic", solid_litematic((400, 128, 400))
    yield "20.5 million blocks, Sponge", write_nbt(box | {"Version": 2, "Palette": {"stone": 1}, "BlockData": ones})
    yield "20.5 million blocks, MCEdit", write_nbt(box | {"Blocks": ones, "Data": ones})
    yield "100,001 entities", write_nbt(box | {"Version": 3, "Entities": [tnt] * 100_001})


def refusals(folder):
    costs = {}
    for name, content in bad_files():
        (folder / "bad.schem").write_bytes(content)
        status, *costs[name] = timed_process("-m", "sandbox", "run", folder / "bad.schem")
        assert status == 2, name
    slowest, largest = (max(costs, key=lambda name: costs[name][index]) for index in (0, 1))
    yield Figure(f"Slowest refusal of {len(costs)} bad schematics ({slowest})", costs[slowest][0], "s", at_most=2)
    yield Figure(f"Most memory for a refusal ({largest})", costs[largest][1], "MB", at_most=500)


def milliseconds_to_draw(ui, change):
    start = time.perf_counter()
    change()
    ui.frame()
    ui.ctx.finish()
    return 1000 * (time.perf_counter() - start)


def large_build():
    from tests.support.driver import Driver

    openings = [timed_process("-c", _OPEN, LARGE_BUILD) for _ in range(3)]
    assert not any(status for status, _, _ in openings)
    seconds = statistics.median(seconds for _, seconds, _ in openings)
    yield Figure("97,000 blocks: start to the first picture", seconds, "s", at_most=3)
    with Driver(LARGE_BUILD, gl=True, named=False) as ui:
        start = ui.director.camera
        ui.move((600, 300))
        ui.button("right", True)
        frames = [milliseconds_to_draw(ui, lambda x=x: ui.io.add_mouse_pos_event(x, 300)) for x in range(610, 910, 10)]
        ui.button("right", False)
        assert ui.director.camera.yaw != start.yaw
        yield Figure("97,000 blocks: orbiting", 1000 / statistics.median(frames), "frames/s", at_least=15)

        def place(x):
            data = ui.session.scene.data
            block = {"pos": [x, 50, 60], "state": "gold_block"}
            assert ui.session.edit(data | {"blocks": [*data.get("blocks", []), block]}, "Place")

        edits = []
        for x in range(50, 65):
            ui.settle()
            ui.image()  # Each starts from rest, as a person's does.
            edits.append(milliseconds_to_draw(ui, lambda x=x: place(x)))
        yield Figure("97,000 blocks: a one-block edit, redrawn", statistics.median(edits), "ms", at_most=50)


def measure():
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ):
        os.environ |= {"SANDBOX_CONFIG_DIR": folder, "LIBGL_ALWAYS_SOFTWARE": "1"}
        # An installed program has its bytecode. The first runs compile it, here.
        os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        timed_process("-c", _OPEN, "piston-chest")
        timed_process("-c", "import sandbox.cli.run, sandbox.formats.builds.opening")
        yield from refusals(Path(folder))
        if LARGE_BUILD.exists():
            yield from large_build()
