"""Sweeps in the viewer."""

from sandbox.features.sweeps.ui.sweep_panels import Sweeps

FEATURES = [Sweeps]
