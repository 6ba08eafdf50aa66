"""Where a block could get power from, if all that is wired to it were on."""

from collections.abc import Iterator
from functools import cache
from typing import Final, NamedTuple

from sandbox.physics.core.block_state import BlockState
from sandbox.physics.core.geometry import COMPASS, DIRECTIONS, DOWN, UP, Direction
from sandbox.physics.gameplay.pistons.stroke import PISTONS
from sandbox.physics.redstone.catalogue import behaviour_of
from sandbox.physics.redstone.circuit.power import offered_by
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.components.dust import is_dust
from sandbox.physics.redstone.components.torch import Torch
from sandbox.physics.redstone.components.tripwire import Hook, String

_QUASI_POWERED: Final = (*PISTONS, "dropper", "dispenser")
_POWERED: Final = ("redstone_lamp", "tnt")
_SHOW_POWER: Final = {"powered", "triggered", "enabled", "extended"}
_LONGEST_STRING: Final = 40


class Port(NamedTuple):
    """A neighbour through which power can come in."""

    giver: Site
    towards: Direction


class Feed(NamedTuple):
    """A block that another one listens to: for its power, its contents or its changes."""

    source: Site
    port: Port
    is_push: bool = False  # The source is a piston that would move the right block into the port.


def level_given(state: BlockState) -> int:
    """The most power that a block in this state gives. A lit comparator counts as 15."""
    behaviour = behaviour_of(state)
    return max(behaviour.dust_level, *behaviour.weak)


@cache
def switched_on(state: BlockState) -> BlockState:
    for key, value in (("powered", "true"), ("lit", "true"), ("power", "15")):
        state = state.with_value(key, value) if key in state.properties else state
    return state


def could_power(source: Site, towards: Direction, strongly: bool = False) -> bool:
    if not source.behaviour.is_source:
        return False
    on = behaviour_of(switched_on(source.state))
    if on.dust_level >= 0:
        return on.weak_power(source, towards.index) > 0
    return (on.strong if strongly else on.weak)[towards.index] > 0


def takes_power(state: BlockState) -> bool:
    behaviour = behaviour_of(state)
    if behaviour.is_source:
        return behaviour.is_gate or behaviour.dust_level >= 0 or isinstance(behaviour, Torch)
    return behaviour.hears_neighbours and bool(state.name in _POWERED or state.properties.keys() & _SHOW_POWER)


def is_passive(state: BlockState) -> bool:
    """It changes only if something moves it."""
    return not (takes_power(state) or behaviour_of(state).is_source or state.name == "tripwire")


def is_on(state: BlockState) -> bool:
    """As it is while it has power. A torch is the other way round, and counts while it gives some."""
    shown = ("lit",) if state.name == "redstone_lamp" else ("powered", "triggered")
    return level_given(state) > 0 or any(state.properties.get(key) == "true" for key in shown)


def ports_of(site: Site) -> list[Port]:
    behaviour, name = site.behaviour, site.state.name
    if behaviour.is_gate:
        sides = [site.state.facing]
    elif isinstance(behaviour, Torch):
        sides = [behaviour.support]
    elif not (takes_power(site.state) or _is_plain(site)):
        sides = []
    else:
        sides = [side for side in DIRECTIONS if name not in PISTONS or side is not site.state.facing]
    ports = [Port(site.next(side), side.opposite) for side in sides]
    if name in _QUASI_POWERED:
        ports += [Port(site.next(UP).next(side), side.opposite) for side in DIRECTIONS if side is not DOWN]
    return ports


def power_into(site: Site) -> list[tuple[int, Site, Port]]:
    """The level, its source and its way in, for each port that has power now. The strongest first."""
    found = []
    for feed in direct_feeds(site):
        source, (giver, towards), _ = feed
        if is_dust(site) and is_dust(source):
            level = source.behaviour.dust_level - 1 if source.behaviour.dust_level > site.behaviour.dust_level else 0
        elif is_dust(source) and site.behaviour.is_gate and source is giver:
            level = source.behaviour.dust_level
        elif giver in site.neighbours() + site.next(UP).neighbours() and ports_of(site) and level_given(source.state):
            level = offered_by(giver, towards.index, not is_dust(site))
        else:
            level = 0
        found += [(level, source, feed.port)] * (level > 0)
    return sorted(found, key=lambda entry: -entry[0])


def linked_dust(site: Site) -> Iterator[Site]:
    """The dust from which this dust takes its level."""
    for side in COMPASS:
        beside = site.next(side)
        diagonal = beside.next(UP if beside.behaviour.conducts else DOWN)
        is_cut = beside.behaviour.conducts and site.next(UP).behaviour.conducts
        yield from (other for other in ([beside] if is_cut else [beside, diagonal]) if is_dust(other))


def direct_feeds(site: Site) -> Iterator[Feed]:
    state = site.state
    if state.name == "observer":
        yield Feed(site.next(state.facing), Port(site.next(state.facing), state.facing.opposite))
    if isinstance(site.behaviour, Hook):
        yield from (Feed(string, Port(string, state.facing.opposite)) for string in strings_of(site))
    if is_dust(site):
        yield from (Feed(other, Port(other, UP)) for other in linked_dust(site))
    for port in ports_of(site):
        giver, towards = port
        if is_dust(giver) and is_dust(site):
            continue
        reads = state.name == "comparator" and giver.behaviour.has_reading
        if reads or could_power(giver, towards, _is_plain(site)) or (is_dust(giver) and site.behaviour.is_gate):
            yield Feed(giver, port)
        if giver.behaviour.conducts and not (reads or _is_plain(site)):
            yield from through(site, port)


def _is_plain(site: Site) -> bool:
    """A block that only passes power on."""
    return site.behaviour.conducts and is_passive(site.state)


def through(site: Site, port: Port) -> Iterator[Feed]:
    for side in DIRECTIONS:
        source = port.giver.next(side)
        reads = site.state.name == "comparator" and side is site.state.facing and source.behaviour.has_reading
        is_heard = could_power(source, side.opposite, strongly=True) and not (is_dust(site) and is_dust(source))
        if source is not site and (reads or is_heard):
            yield Feed(source, port)


def strings_of(hook: Site) -> list[Site]:
    strings, site = list[Site](), hook.next(hook.state.facing)
    while isinstance(site.behaviour, String) and len(strings) < _LONGEST_STRING:
        strings.append(site)
        site = site.next(hook.state.facing)
    return strings
