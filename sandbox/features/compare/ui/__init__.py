"""A second run in the viewer."""

from sandbox.features.compare.ui.second_run import Comparison

FEATURES = [Comparison]
