import copy
import pickle
import subprocess
import sys

import sandbox


def test_a_deep_copy_runs_on_alike():
    original = sandbox.Simulation("pearl-corrector").run(1)
    assert copy.deepcopy(original).run().report() == original.run().report()


def test_a_pickled_run_goes_on_in_another_process():
    original = sandbox.Simulation("pearl-corrector").run(1)
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer).run().report())"
    other = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps(original), capture_output=True, check=True
    )
    assert other.stdout.decode().strip() == str(original.run().report())
