"""Real machines. They are other people's builds, so this measures nothing without ../shared."""

from collections.abc import Iterator

import sandbox
from tests.benchmarks.figure import Figure, best_of
from tests.support.cannon import cannon_scene, throw
from tests.support.outside import LARGE_BUILD, SHARED


def measure() -> Iterator[Figure]:
    if not (SHARED / "recordings").is_dir():
        return
    door = sandbox.load(SHARED / "recordings" / "redstone" / "machine_6x6_sliding_26.2.json")
    rate = door.ticks / best_of(3, lambda: sandbox.Simulation(door).run())
    yield Figure("A 6x6 piston door, both strokes", rate, "ticks/s", at_least=60)

    cannon = cannon_scene(SHARED)
    yield Figure("One throw through a real pearl cannon", best_of(3, lambda: throw(cannon, 0)), "s", at_most=1)

    storage = sandbox.Simulation(LARGE_BUILD).run(100)
    yield Figure("A resting build of 97,000 blocks", best_of(3, lambda: storage.run(100)) * 10, "ms a tick", at_most=5)
