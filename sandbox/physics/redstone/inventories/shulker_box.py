"""The lid of a shulker box, which pushes entities as it opens."""

from typing import Final

from sandbox.physics.core.geometry import Box, Cell, Direction, along, cell_box, grown, subtracted, with_extent
from sandbox.physics.core.java import f32
from sandbox.physics.motion.colliders import block_colliders
from sandbox.physics.motion.move import apply_block_effects, move
from sandbox.physics.redstone.circuit.site import DEEPEST_RESHAPING, Site
from sandbox.physics.redstone.inventories.containers import Container
from sandbox.physics.state.level import Level
from sandbox.physics.state.level_parts.block_entities import Lid
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS
from sandbox.physics.steps.piston_steps import LidPush, LidTick

_CLOSE: Final = 0
_OPEN: Final = 1
_STEP: Final = f32(0.1)
_MARGIN: Final = 0.01


def _slab(cell: Cell, facing: Direction, near: float, far: float) -> Box:
    """The space between two distances beyond the lid of the shut box."""
    face = cell[facing.axis] + (1.0 if facing.sign > 0 else 0.0)
    ends = face + near * facing.sign, face + far * facing.sign
    return with_extent(cell_box(cell), facing.axis, min(ends), max(ends))


class ShulkerBox(Container):
    def use(self, site: Site) -> None:
        """A player opens it, and at the next use leaves it."""
        lid = site.level.block_entities.lid.get(site.cell)
        room = grown(_slab(site.cell, self.state.facing, 0.0, 0.5), -1e-6, -1e-6, -1e-6)
        if lid is not None or not block_colliders(site.level, None, room):
            site.queue_event(self.state, _CLOSE if lid and lid.opening else _OPEN)
        else:
            site.level.warn("The shulker box at {cell} has no room to open.", cell=site.cell)

    def run_event(self, site: Site, event: int) -> bool:
        lid = site.level.block_entities.lid.get(site.cell)
        site.level.set_lid(site.cell, Lid(lid.progress if lid else 0.0, event == _OPEN))
        return True

    def tick_block_entity(self, site: Site) -> None:
        level, lid = site.level, site.level.block_entities.lid[site.cell]
        progress = min(1.0, max(0.0, f32(lid.progress + (_STEP if lid.opening else -_STEP))))
        if progress == lid.progress == 1.0:
            return
        if trace := level.tracer:
            trace.enter_unit(site.cell)
        level.set_lid(site.cell, Lid(progress, lid.opening) if progress > 0.0 else None)
        if lid.progress in (0.0, 1.0) or progress in (0.0, 1.0):
            site.update_shapes_around(self, NOTIFY_CLIENTS, DEEPEST_RESHAPING)
            site.update_around(self)
        if lid.opening:
            self._push(level, _slab(site.cell, self.state.facing, lid.progress, progress))
        if trace:
            trace.leave_unit(LidTick(lid.progress, progress))

    def _push(self, level: Level, slab: Box) -> None:
        """The progress is not halved here as it is for the shape, so the push reaches a whole block."""
        facing = self.state.facing
        distance = slab[facing.axis + 3] - slab[facing.axis] + _MARGIN
        for entity in level.entities_in(slab):
            if entity.ignores_pistons():
                continue
            box, start = entity.box, entity.pos
            if trace := level.tracer:
                trace.enter(entity.id)
            level.mark("lid_push", entity.id)
            move(level, entity, along(facing.axis, distance * facing.sign))
            apply_block_effects(level, entity)
            if trace:
                trace.leave(LidPush(facing, slab, box, distance, subtracted(entity.pos, start), entity.box))
