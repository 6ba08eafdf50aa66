"""`PistonHandler` / `PistonStructureResolver`: which blocks a stroke moves, in which order."""

from typing import Final

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import DIRECTIONS, Cell, Direction
from sandbox.physics.state.level import Level

PUSH_LIMIT: Final = 12
STICKY: Final = ("slime_block", "honey_block")


def is_movable(state: BlockState, motion: Direction, approach: Direction, may_break: bool) -> bool:
    reaction = state.type.piston
    if reaction == "push_if_retracted":
        return not state.flag("extended")
    if reaction == "push_only":
        return approach is motion
    return may_break if reaction == "break" else reaction != "immovable"


def _adhere(first: BlockState, second: BlockState) -> bool:
    if first.name in STICKY and second.name in STICKY:
        return first.name == second.name
    return first.name in STICKY or second.name in STICKY


class Structure:
    """After `resolve` fails, `obstacle` is the cell that cannot move. If it is None, `moved` has 13 blocks."""

    def __init__(self, level: Level, piston: Cell, facing: Direction, extending: bool) -> None:
        self.level = level
        self.blocks = level.blocks
        self.piston = piston
        self.facing = facing
        self.extending = extending
        self.motion = facing if extending else facing.opposite
        self.moved: list[Cell] = []
        self.broken: list[Cell] = []
        self.obstacle: Cell | None = None

    def resolve(self) -> bool:
        start = self.facing.step(self.piston, 1 if self.extending else 2)
        state = self.blocks.at(start)
        if not self._can_move(start, state, self.facing, may_break=False):
            if self.extending and state.type.piston == "break":
                self.broken.append(start)
                return True
            self.obstacle = start
            return False
        if not self._add_line(start, self.motion):
            return False
        index = 0
        while index < len(self.moved):  # The list grows on the way.
            if not self._branch(self.moved[index]):
                return False
            index += 1
        return True

    def _can_move(self, cell: Cell, state: BlockState, approach: Direction, may_break: bool) -> bool:
        """Nothing is pushed out of the world's height."""
        bottom, top = self.level.bottom, self.level.top
        stays_inside = bottom <= cell[1] <= top and (state.is_air or bottom <= cell[1] + self.motion.dy <= top)
        return stays_inside and is_movable(state, self.motion, approach, may_break)

    def _branch(self, cell: Cell) -> bool:
        state = self.blocks.at(cell)
        if state.name not in STICKY:
            return True
        sides = [side for side in DIRECTIONS if side.axis != self.motion.axis]
        return all(
            self._add_line(side.step(cell), side) for side in sides if _adhere(self.blocks.at(side.step(cell)), state)
        )

    def _joins(self, cell: Cell, approach: Direction) -> bool:
        state = self.blocks.at(cell)
        return not state.is_air and cell != self.piston and self._can_move(cell, state, approach, may_break=False)

    def _add_line(self, cell: Cell, approach: Direction) -> bool:
        if not self._joins(cell, approach) or cell in self.moved:
            return True
        run, backwards = [cell], self.motion.opposite
        while len(run) + len(self.moved) <= PUSH_LIMIT and self.blocks.at(run[0]).name in STICKY:
            behind = backwards.step(run[0])
            if not (self._joins(behind, backwards) and _adhere(self.blocks.at(run[0]), self.blocks.at(behind))):
                break
            run.insert(0, behind)
        if len(run) + len(self.moved) > PUSH_LIMIT:
            self.moved = (self.moved + run[::-1])[: PUSH_LIMIT + 1]
            return False
        self.moved += run
        return self._walk_forwards(cell, len(run))

    def _walk_forwards(self, cell: Cell, added: int) -> bool:
        while True:
            cell = self.motion.step(cell)
            if cell in self.moved:
                return self._join_earlier_line(self.moved.index(cell), added)
            state = self.blocks.at(cell)
            if state.is_air:
                return True
            if cell == self.piston or not self._can_move(cell, state, self.motion, may_break=True):
                self.obstacle = cell
                return False
            if state.type.piston == "break":
                self.broken.append(cell)
                return True
            self.moved.append(cell)
            if len(self.moved) > PUSH_LIMIT:
                return False
            added += 1

    def _join_earlier_line(self, index: int, added: int) -> bool:
        """The new line pushes a listed block, so it must come before that block."""
        self.moved = self.moved[:index] + self.moved[-added:] + self.moved[index:-added]
        return all(self._branch(self.moved[position]) for position in range(index + added + 1))
