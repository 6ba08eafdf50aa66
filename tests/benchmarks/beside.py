"""This checkout beside another. They take turns at each job, so that a machine's drift falls on both alike."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks import cases

HERE = Path(__file__).absolute().parents[2]
MOST_ROUNDS, SECONDS_EACH = 41, 20
NEED_SHARED = ("door", "keyframes", "cannon-throw", "cannon-edit", "cannon-sweep")


def start_worker(checkout, bytecode):
    environment = {"PYTHONPATH": str(checkout), "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    command, pipe = [sys.executable, "-P", cases.__file__], subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=os.environ | environment)


def ask(worker, name):
    print(name, file=worker.stdin, flush=True)
    return float(worker.stdout.readline() or sys.exit(f"The job {name} has failed."))


def compare(other, names):
    if not Path(other, "sandbox").is_dir():
        sys.exit(f"{other} is no checkout of this project. Make one with `git worktree add {other} COMMIT`.")
    if unknown := set(names) - set(cases.CASES):
        sys.exit(f"No job {', '.join(unknown)}. Choose from {', '.join(cases.CASES)}.")
    usual = [name for name in cases.CASES if "sweep" not in name and (cases.SHARED.is_dir() or name not in NEED_SHARED)]
    print("| CPU time | Here | There | Times faster, median | Range | Rounds |\n|---|---|---|---|---|---|")
    with ExitStack() as stack:
        bytecode = stack.enter_context(tempfile.TemporaryDirectory())
        workers = [stack.enter_context(start_worker(path, bytecode)) for path in (HERE, Path(other).absolute())]
        for worker in workers:
            ask(worker, "start")  # It compiles the modules.
        for name in names or usual:
            for worker in workers if "sweep" not in name else ():
                ask(worker, name)  # It fills the caches.
            rounds, end = [], time.monotonic() + SECONDS_EACH
            while len(rounds) < MOST_ROUNDS and time.monotonic() < end:
                rounds.append([ask(worker, name) for worker in workers])
            here, there = map(min, zip(*rounds, strict=True))
            ratios = sorted(theirs / ours for ours, theirs in rounds)
            spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
            row = [name, f"{here:.3g} s", f"{there:.3g} s", f"{statistics.median(ratios):.2f}", spread, len(rounds)]
            print("|", " | ".join(map(str, row)), "|", flush=True)
