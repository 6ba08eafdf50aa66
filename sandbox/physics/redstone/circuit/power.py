"""How much power a cell receives."""

from sandbox.physics.core.geometry import UP, Direction
from sandbox.physics.redstone.circuit.site import Site


def offered_by(giver: Site, towards: int, dust_counts: bool = True) -> int:
    """The power that a block offers in the direction with that index: its own, or what it conducts."""
    behaviour, signal = giver.behaviour, 0
    if behaviour.is_source and (dust_counts or behaviour.dust_level < 0):
        signal = behaviour.weak_power(giver, towards)
    if behaviour.conducts:
        neighbours = giver.neighbours()
        for source in neighbours:
            behaviour = source.behaviour
            if behaviour.is_source and (dust_counts or behaviour.dust_level < 0):
                strong = behaviour.strong_power(source, neighbours.index(source) ^ 1)
                signal = strong if strong > signal else signal
    return signal


def input_from(site: Site, side: Direction) -> int:
    return offered_by(site.next(side), side.index ^ 1)


def powering(site: Site, besides: Direction | None = None) -> Site | None:
    """The first neighbour that powers a cell."""
    skipped = -1 if besides is None else besides.index
    for index, giver in enumerate(site.neighbours()):
        behaviour = giver.behaviour
        if (behaviour.is_source or behaviour.conducts) and index != skipped and offered_by(giver, index ^ 1) > 0:
            return giver
    return None


def is_powered(site: Site) -> bool:
    return powering(site) is not None


def quasi_powering(site: Site, besides: Direction | None = None) -> Site | None:
    """Pistons, droppers and dispensers also count what would power the cell above them."""
    return powering(site, besides) or powering(site.next(UP))
