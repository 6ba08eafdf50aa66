"""Sweeps in the viewer."""

from sandbox.ui.features.sweep.feature import Sweeps

__all__ = ["Sweeps"]
