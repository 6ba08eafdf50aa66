"""Redstone dust."""

from typing import Final

from sandbox.physics.core.block_state import AIR, BlockState
from sandbox.physics.core.geometry import COMPASS, DIRECTIONS, DOWN, UP, Direction
from sandbox.physics.gameplay.pistons.stroke import hash_bucket
from sandbox.physics.redstone.circuit.behaviour import Behaviour
from sandbox.physics.redstone.circuit.power import offered_by
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.circuit.support import has_full_face
from sandbox.physics.state.level_parts.block_updates import NOTIFY_CLIENTS

_NO_SIDES: Final = ["none"] * 4


class Dust(Behaviour):
    def __init__(self, state: BlockState) -> None:
        super().__init__(state)
        self.hears_neighbours = self.hears_shapes = self.is_source = True
        self.dust_level = state.number("power")
        self.sides = [state.properties[side.name] for side in COMPASS]
        self.is_dot = self.sides == _NO_SIDES
        self.is_cross = "none" not in self.sides
        self._at_level: dict[int, BlockState] = {}

    def weak_power(self, site: Site, towards: int) -> int:
        """Sideways it follows the shape that it would take now, not the stored one."""
        if self.dust_level == 0 or towards == UP.index:
            return 0
        if towards == DOWN.index:
            return self.dust_level
        if not site.level.rules.dust_powers_as_drawn:
            return self.dust_level if _runs_straight_into(site, DIRECTIONS[towards]) else 0
        return self.dust_level if _points_to(site, DIRECTIONS[towards], self.is_dot) else 0

    def strong_power(self, site: Site, towards: int) -> int:
        return self.weak_power(site, towards)

    def neighbour_changed(self, site: Site, sender: Behaviour) -> None:
        if site.settled_at == site.circuit.moment:
            return
        site.settled_at = site.circuit.moment
        if _can_carry_dust(site.next(DOWN)):
            self._recompute(site)
        else:
            site.destroy()

    def _recompute(self, site: Site) -> None:
        signal = _wanted_level(site)
        if signal == self.dust_level:
            return
        if site.behaviour is self:
            if signal not in self._at_level:
                self._at_level[signal] = self.state.with_value("power", signal)
            site.set(self._at_level[signal], NOTIFY_CLIENTS)
        if not site.dust_targets:
            # The game keeps the seven centres in a hash set, so their order depends on where the dust is.
            centres = sorted([site, *site.neighbours()], key=_bucket)
            site.dust_targets = [target for centre in centres for target in centre.around()]
        site.circuit.send(site.dust_targets, self, 7)

    def reshaped(self, site: Site, side: Direction, neighbour: Behaviour) -> BlockState:
        if side is DOWN:
            notices = site.level.rules.gates_lose_support_on_shape_update
            return AIR if notices and not _can_carry_dust(site.next(DOWN)) else self.state
        if side is UP:
            return self._with_sides(_full_shape(site, self.is_dot))
        judged, stored = _judge_side(site, side), self.state.properties[side.name]
        if self.is_cross or (judged == "none") != (stored == "none"):
            return self._with_sides(_full_shape(site, False))
        return self.state if judged == stored else self.state.with_value(side.name, judged)

    def _with_sides(self, sides: list[str]) -> BlockState:
        state = self.state
        if sides != self.sides:
            for side, value in zip(COMPASS, sides, strict=True):
                state = state.with_value(side.name, value)
        return state

    def update_diagonals(self, site: Site, flags: int, depth: int) -> None:
        for position, side in enumerate(COMPASS):
            beside = site.next(side)
            if self.sides[position] != "none" and not is_dust(beside):
                for step in (DOWN, UP):
                    if is_dust(beside.next(step)):
                        beside.next(step).update_shape(side.opposite, site.next(step).behaviour, flags, depth)

    def placed(self, site: Site, is_new: bool) -> None:
        if is_new:
            self._recompute(site)
            site.next(UP).update_around(self)
            site.next(DOWN).update_around(self)
            self._update_corners(site)

    def removed(self, site: Site, is_gone: bool, by_piston: bool) -> None:
        if is_gone and not by_piston:
            site.update_widely(self)
            self._recompute(site)
            self._update_corners(site)

    def _update_corners(self, site: Site) -> None:
        beside = [site.next(side) for side in COMPASS]
        for corner in beside + [other.next(UP if other.behaviour.conducts else DOWN) for other in beside]:
            if is_dust(corner):
                corner.update_around(self)
                corner.update_widely(self)

    def use(self, site: Site) -> None:
        """A click turns a lone cross into a dot, and back."""
        wanted = self._with_sides(_full_shape(site, self.is_cross))
        if site.level.rules.dust_powers_as_drawn and (self.is_cross or self.is_dot) and wanted is not self.state:
            site.set(wanted)
            for position, side in enumerate(COMPASS):
                has_changed = (wanted.properties[side.name] == "none") != (self.sides[position] == "none")
                if has_changed and site.next(side).behaviour.conducts:
                    site.circuit.send([other for other in site.next(side).around() if other is not site], self, 1)


def _bucket(site: Site) -> int:
    return hash_bucket(site.cell)


def is_dust(site: Site) -> bool:
    return site.behaviour.dust_level >= 0


def _can_carry_dust(site: Site) -> bool:
    return site.behaviour.conducts or site.behaviour.name == "hopper" or has_full_face(site, UP)


def _wanted_level(site: Site) -> int:
    """The best input with all dust silent, or the best linked dust less 1."""
    signal, neighbours = 0, site.neighbours()
    is_covered = neighbours[UP.index].behaviour.conducts
    for index, neighbour in enumerate(neighbours):
        behaviour = neighbour.behaviour
        linked = behaviour.dust_level
        if linked < 0 and (behaviour.is_source or behaviour.conducts):
            signal = max(signal, offered_by(neighbour, index ^ 1, False))
        if index <= UP.index:
            continue
        if not (behaviour.conducts and is_covered):
            diagonal = neighbour.next(UP if behaviour.conducts else DOWN).behaviour.dust_level
            linked = diagonal if diagonal > linked else linked
        if linked > signal:
            signal = linked - 1
    return signal


def _judge_side(site: Site, side: Direction) -> str:
    beside = site.next(side)
    beyond = beside.neighbours()
    may_climb = is_dust(beyond[UP.index]) and not site.next(UP).behaviour.conducts
    if may_climb and ("trapdoors" in beside.state.type.tags or _can_carry_dust(beside)):
        return "up" if has_full_face(beside, side.opposite) else "side"
    if beside.behaviour.attracts_dust(side) or (not beside.behaviour.conducts and is_dust(beyond[DOWN.index])):
        return "side"
    return "none"


def _full_shape(site: Site, may_be_dot: bool) -> list[str]:
    """In compass order. One connection makes a line, and none a cross."""
    north, east, south, west = judged = [_judge_side(site, side) for side in COMPASS]
    if may_be_dot and judged == _NO_SIDES:
        return judged
    free_on_x, free_on_z = east == west == "none", north == south == "none"
    return [
        "side" if value == "none" and (free_on_z if position % 2 else free_on_x) else value
        for position, value in enumerate(judged)
    ]


def _points_to(site: Site, side: Direction, may_be_dot: bool) -> bool:
    """Whether `_full_shape` has that side, judging no more sides than it takes to tell."""
    if _judge_side(site, side) != "none":
        return True
    for flank in COMPASS:
        if flank.axis != side.axis and _judge_side(site, flank) != "none":
            return False
    return not may_be_dot or _judge_side(site, side.opposite) != "none"


def _runs_straight_into(site: Site, target: Direction) -> bool:
    """Before 1.16 dust powered sideways only if it stood alone, or was linked behind and on neither flank."""
    linked = [side for side in COMPASS if _was_linked(site, side)]
    return not linked or (target.opposite in linked and all(side.axis == target.axis for side in linked))


def _was_linked(site: Site, side: Direction) -> bool:
    """Climbing a block that does not conduct only looked like a link (Mojang's notes on 20w18a)."""
    beside = site.next(side)
    if beside.behaviour.attracts_dust(side):
        return True
    if beside.behaviour.conducts:
        return is_dust(beside.next(UP)) and not site.next(UP).behaviour.conducts
    return is_dust(beside.next(DOWN))
