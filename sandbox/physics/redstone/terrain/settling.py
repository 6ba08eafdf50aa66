"""Blocks that answer a neighbour after a delay: farmland, live coral, dripstone and bubble columns."""

from sandbox.physics.core.block_state import BlockState, block_state
from sandbox.physics.core.geometry import DOWN, UP, Direction, Vec3
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.circuit.support import has_full_face, is_solid
from sandbox.physics.redstone.terrain.joining import Reshaping
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS


class Tilled(Reshaping):
    """Farmland or a path, which turns to dirt under a solid block."""

    def _is_covered(self, site: Site) -> bool:
        above = site.next(UP).state
        spared = "fence_gates" in above.type.tags or (self.name, above.name) == ("farmland", "moving_piston")
        return is_solid(above) and not spared

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        if side is UP and self._is_covered(site):
            site.schedule(self.name, 1)
        return self.state

    def tick(self, site: Site) -> None:
        if self.name != "farmland" or self._is_covered(site):
            site.set(block_state("dirt"))


class LiveCoral(Reshaping):
    def _is_wet(self, site: Site) -> bool:
        return self.holds_water or any(beside.state.fluid == "water" for beside in site.neighbours())

    def placed(self, site: Site, is_new: bool) -> None:
        if not self.name.endswith("_block"):
            self.reshaped(site, UP, self)

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        if not self._is_wet(site):
            site.schedule(self.name, 60 + site.level.random().next_int(40))
        return self.state

    def tick(self, site: Site) -> None:
        if not self._is_wet(site):
            site.set(block_state(f"dead_{self.name}", self.state.properties), NOTIFY_CLIENTS)


class Dripstone(Reshaping):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.way = UP if state.properties["vertical_direction"] == "up" else DOWN

    def _way_of(self, site: Site) -> Direction | None:
        other = site.behaviour
        return other.way if isinstance(other, Dripstone) and other.name == self.name else None

    def _is_held(self, site: Site) -> bool:
        root = site.next(self.way.opposite)
        return self._way_of(root) is self.way or has_full_face(root, self.way)

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        if side.axis != 1 or (self.way is DOWN and site.is_pending(self.name)):
            return self.state
        if side is not self.way and not self._is_held(site):
            site.schedule(self.name, 2 if self.way is DOWN else 1)
            return self.state
        return self.state.with_value("thickness", self._thickness(site))

    def _thickness(self, site: Site) -> str:
        ahead = site.next(self.way)
        if self._way_of(ahead) is None:
            return "tip"
        theirs = ahead.state.properties["thickness"]
        if self._way_of(ahead) is not self.way:
            return "tip_merge" if "tip_merge" in (theirs, self.state.properties["thickness"]) else "tip"
        if theirs.startswith("tip"):
            return "frustum"
        return "middle" if self._way_of(site.next(self.way.opposite)) is self.way else "base"

    def tick(self, site: Site) -> None:
        if self.way is UP:
            if not self._is_held(site):
                site.destroy()
            return
        while self._way_of(site) is DOWN:
            x, y, z = site.cell
            falling = site.state.with_value("waterlogged", False)
            site.clear()
            site.level.spawn("falling_block", Vec3(x + 0.5, float(y), z + 0.5), block=falling)
            site = site.next(DOWN)


class BubbleSource(Reshaping):
    """Soul sand or magma."""

    def placed(self, site: Site, is_new: bool) -> None:
        if site.level.rules.fluids_by_depth:
            site.schedule(self.name, 20)

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        if side is UP and neighbour.name == "water":
            self.placed(site, False)
        return self.state

    def tick(self, site: Site) -> None:
        _renew_column(site.next(UP))


class BubbleColumn(Reshaping):
    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        can_grow = side is UP and neighbour.name == "water" and neighbour.state.fluid_is_source
        if side is DOWN or can_grow or _column_over(site.next(DOWN).state).name == "water":
            site.schedule(self.name, 5)
        return self.state

    def tick(self, site: Site) -> None:
        _renew_column(site)


def _column_over(below: BlockState) -> BlockState:
    if below.name in ("soul_sand", "magma_block"):
        return block_state("bubble_column").with_value("drag", below.name == "magma_block")
    return below if below.name == "bubble_column" else block_state("water")


def _renew_column(site: Site) -> None:
    """From here up to the surface, at once."""
    wanted = _column_over(site.next(DOWN).state)
    is_first = True
    while site.state.name == "bubble_column" or (site.state.name == "water" and site.state.fluid_is_source):
        if site.state is wanted and not is_first:
            return
        site.set(wanted, NOTIFY_CLIENTS)
        site, is_first = site.next(UP), False
