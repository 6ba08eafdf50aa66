"""What `extend` and `retract` actions leave behind."""

from sandbox.physics.core.geometry import Cell
from sandbox.physics.state.part import Part


class ManualStrokes(Part):
    def __init__(self) -> None:
        self.waiting: list[tuple[Cell, bool]] = []  # For the block events: each piston, and whether it extends.
        self.pistons: set[Cell] = set()  # They have had such an action, and ignore power.
