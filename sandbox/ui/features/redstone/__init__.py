"""Working a circuit and looking into it."""

from sandbox.ui.features.redstone.queues import QueueViews
from sandbox.ui.features.redstone.switches import Switches
from sandbox.ui.features.redstone.why import Why

__all__ = ["QueueViews", "Switches", "Why"]
