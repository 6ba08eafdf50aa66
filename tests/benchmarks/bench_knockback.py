"""The knockback lab: a frame in which a slider moves, duels, and fits."""

import json
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from random import Random

from sandbox.features.knockback.fitting.fit import fit_hits
from sandbox.features.knockback.scenario import Scenario
from sandbox.features.knockback.ui import KnockbackLab
from tests.benchmarks.figure import Figure
from tests.support.driver import Driver
from tests.support.hits import random_hits, random_profile


def slider_milliseconds(scenario, gl):
    """The whole frame: the simulation, the marks and every panel, and with `gl` the picture too."""
    with Driver(gl=gl) as ui:
        lab = ui.state.features.get(KnockbackLab)
        lab.bench.scenario = scenario
        lab.open()
        ui.frame(12)
        ui.move("Horizontal")
        x, y = ui.locate("Horizontal")
        ui.button("left", True)
        times, profiles = [], set()
        for offset in range(30, 90, 2):
            ui.io.add_mouse_pos_event(x + offset, y)
            start = time.perf_counter()
            ui.frame()
            if gl:
                ui.ctx.finish()
            times.append(time.perf_counter() - start)
            profiles.add(lab.bench.selected.profile)
        assert len(profiles) == len(times)
        return 1000 * statistics.median(times)


def measure():
    single, combo = Scenario(sprint=True), Scenario("combo", sprint=True)
    yield Figure("Knockback slider: new arc and panels, one hit", slider_milliseconds(single, False), "ms", at_most=30)
    yield Figure("Knockback slider: new arc and panels, four hits", slider_milliseconds(combo, False), "ms", at_most=30)
    yield Figure("Knockback slider: one hit, drawn at 1280x720", slider_milliseconds(single, True), "ms", at_most=30)
    start = time.perf_counter()
    command = [sys.executable, "-m", "sandbox", "knockback", "duel", "kohi", "--fights", "1000", "--json"]
    assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["results"][0]["fights"] == 1000
    yield Figure("1,000 duels of 30 s, with their 500 trials", time.perf_counter() - start, "s", at_most=60)
    random = Random(0)
    profile = random_profile(random)
    for name, hits in [
        ("velocities", random_hits(random, profile, 200)),
        (
            "velocities with jitter",
            random_hits(random, replace(profile, jitter_horizontal=0.03, jitter_vertical=0.02), 200),
        ),
        ("landing points", random_hits(random, profile, 200, landing=True)),
    ]:
        start = time.perf_counter()
        assert fit_hits(hits).profile
        yield Figure(f"Knockback fit of 200 {name}", time.perf_counter() - start, "s", at_most=5)
