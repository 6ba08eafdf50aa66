"""Real machines. They are other people's builds, so this measures nothing without ../shared."""

import time
from collections.abc import Iterator

import sandbox
from tests.benchmarks.figure import Figure
from tests.conftest import SHARED
from tests.support.cannon import cannon_scene, throw


def _seconds(job):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def measure() -> Iterator[Figure]:
    if not (SHARED / "recordings").is_dir():
        return
    door = sandbox.load(SHARED / "recordings" / "redstone" / "machine_6x6_sliding_26.2.json")
    rate = door.ticks / _seconds(lambda: sandbox.Simulation(door).run())
    yield Figure("A 6x6 piston door, both strokes", rate, "ticks/s", at_least=60)

    cannon = cannon_scene(SHARED)
    yield Figure("One throw through a real pearl cannon", _seconds(lambda: throw(cannon, 0)), "s", at_most=1)

    storage = sandbox.Simulation(SHARED / "schematics" / "storage_large.litematic").run(100)
    yield Figure("A resting build of 97,000 blocks", _seconds(lambda: storage.run(100)) * 10, "ms a tick", at_most=5)
