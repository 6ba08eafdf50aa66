"""Jobs that use only what every release offers, so that `beside.py` can give the same ones to two checkouts.

Each prepares its work and returns the part to be timed. This file imports nothing from `tests`.
"""

import functools
import gc
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import sandbox
from sandbox.analysis.timeline import Cursor, Timeline

SHARED = Path(__file__).absolute().parents[3] / "shared"
STANDING = {"on_ground": True, "vel": [0, -0.0784000015258789, 0]}
APEX = "pos.y > 42 and vel.y < 0"


def floor(low, high, state="stone"):
    return [{"from": [low[0], 63, low[1]], "to": [high[0], 63, high[1]], "state": state}]


def ticks_of(scene, ticks, after=0):
    simulation = sandbox.Simulation(scene).run(after)
    return lambda: simulation.run(ticks).report()


def walker(*keys):
    """As in prismarine-physics' benchmark: 1.20.4, a stone floor and a yaw of 0.7 radians."""
    player = {"id": "e", "type": "player", "pos": [0.5, 64, 0.5], "yaw": -40.107, **STANDING}
    scene = {"version": "1.20.4", "blocks": floor((-4, -4), (1100, 1300)), "entities": [player]}
    return ticks_of(scene | {"actions": [{"tick": 0, "do": "input", "id": "e", "keys": list(keys)}]}, 5000)


def crowd(count, describe):
    entities = [{"id": f"e{i}", "pos": [i % 32 * 4, 64, i // 32 * 4]} | describe(i) for i in range(count)]
    return {"blocks": floor((-8, -8), (136, 136)), "entities": entities}


def moving_mobs(count):
    return ticks_of(
        crowd(count, lambda i: {"type": "zombie", "pos": [i % 32 * 4, 66, i // 32 * 4], "vel": [0.1, 0, 0.1]}), 20
    )


def resting():
    """They have lain for 20 ticks. The 40 that follow include each item's look for others to merge with."""
    scene = crowd(1000, lambda i: {"type": "item", "item": "stone"} if i % 2 else {"type": "zombie"})
    simulation = sandbox.Simulation(scene).run(20)
    return lambda: simulation.run(40)


def fast_pearl():
    """Just above a floor, so that no cell on the way can be skipped."""
    pearl = {"id": "e", "type": "ender_pearl", "pos": [0.5, 64.5, 0.5], "vel": [10_000, 0, 3]}
    return ticks_of({"blocks": floor((0, 0), (10_100, 8)), "entities": [pearl]}, 1)


def stacked_tnt():
    stack = {"tick": 0, "do": "spawn", "pos": [0.5, 64, 0.5], "id": "tnt", "type": "tnt", "fuse": 1, "copies": 500}
    return ticks_of({"blocks": floor((-8, -8), (8, 8), "obsidian"), "actions": [stack]}, 1)


def cannon():
    player = {"id": "player", "type": "player", "pos": [8.5, 2, 8.5], "pitch": -90, **STANDING}
    throw = {"tick": 1, "do": "throw", "id": "player", "type": "ender_pearl", "as": "pearl", "spread": 1}
    build = {"file": str(SHARED / "schematics" / "pearl_cannon_wind_360.litematic")}
    actions = [throw, {"tick": 170, "do": "use", "pos": [11, 3, 6]}]
    return sandbox.load(
        {"version": "1.21.11", "ticks": 300, "include": [build], "entities": [player], "actions": actions}
    )


def cannon_edit():
    """A block beside the shaft is added. The time is that of the new scene, and of its run to tick 270."""
    scene = cannon()
    timeline = Timeline(scene.setup)
    timeline.reach(270)
    data = scene.data | {"blocks": [{"pos": [0, 20, 0], "state": "stone"}]}
    return lambda: timeline.edited(scene.with_data(data).setup).view(Cursor(270))


def long_run(ticks):
    """Twenty entities that never rest: each is thrown up off a slime floor again and again."""
    ids = [f"stand{number}" for number in range(20)]
    return {
        "ticks": ticks,
        "blocks": floor((-2, -2), (14, 14), "slime_block"),
        "entities": [
            {"id": name, "type": "armor_stand", "pos": [index % 5 * 3 + 0.5, 66 + index / 4, index // 5 * 3 + 0.5]}
            for index, name in enumerate(ids)
        ],
        "actions": [
            {"tick": tick + index, "do": "set", "id": name, "vel": [0, 1, 0]}
            for tick in range(100, ticks - 100, 100)
            for index, name in enumerate(ids)
        ],
    }


def traces():
    timeline = Timeline(sandbox.load(long_run(300)).setup)
    timeline.reach(300)
    return lambda: [timeline.trace(tick) for tick in random.Random(0).sample(range(1, 300), 30)]


def slowest_seek():
    """To the steps and the view of the tick that is farthest from a keyframe, without drawing."""
    timeline = _long_timeline()
    for tick in range(20):  # It forgets what it was last asked for.
        timeline.view(Cursor(tick + 1, (0,)))
    return lambda: (timeline.trace(8192), timeline.view(Cursor(8192)))


@functools.cache
def _long_timeline():
    timeline = Timeline(sandbox.load(long_run(10_000)).setup)
    timeline.reach(10_000)
    return timeline


def keyframes():
    simulation = sandbox.Simulation(cannon()).run(20)
    return lambda: [simulation.copy() for _ in range(500)]


def timeline_run():
    """A run with its keyframes, as the viewer makes it."""
    timeline = Timeline(sandbox.load(long_run(300)).setup)
    return lambda: timeline.reach(300)


def sweep(scene, runs, **options):
    return lambda: sandbox.sweep(scene, runs=runs, workers=2, **options).groups


def command(*arguments):
    return lambda: subprocess.run([sys.executable, "-P", "-m", "sandbox", *arguments], check=True, capture_output=True)


CASES = {
    "start": lambda: command("run", "piston-chest"),
    "jumping": lambda: walker("forward", "jump"),
    "walking": lambda: walker("forward"),
    "100-moving": lambda: moving_mobs(100),
    "1000-moving": lambda: moving_mobs(1000),
    "1000-resting": resting,
    "fast-pearl": fast_pearl,
    "500-tnt": stacked_tnt,
    "timeline": timeline_run,
    "traces": traces,
    "slowest-seek": slowest_seek,
    "door": lambda: ticks_of(SHARED / "recordings" / "redstone" / "machine_6x6_sliding_26.2.json", None),
    "keyframes": keyframes,
    "cannon-throw": lambda: ticks_of(cannon(), 270),
    "cannon-edit": cannon_edit,
    "1000-throws": lambda: lambda: sandbox.sweep("pearl-corrector", runs=1000, workers=1).groups,
    "corrector-sweep": lambda: sweep("pearl-corrector", 10_000),
    "cannon-sweep": lambda: sweep(cannon(), 10_000, until=APEX),
}


def cpu_seconds(case):
    """With those of the processes that it starts."""
    job = case()
    gc.collect()  # Else a job pays for the garbage of the one before.
    start = time.process_time() + sum(os.times()[2:4])
    job()
    return time.process_time() + sum(os.times()[2:4]) - start


if __name__ == "__main__":
    for line in sys.stdin:
        print(cpu_seconds(CASES[line.strip()]), flush=True)
