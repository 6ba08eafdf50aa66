"""Parts that are no longer wired in: those that broke in the run, and redstone blocks that no piston brings."""

import itertools
from collections.abc import Iterator
from typing import Final

from sandbox.analysis.steps.drawing import located
from sandbox.features.redstone.why.feeds import direct_feeds, ports_of
from sandbox.features.redstone.why.reasons import Reason, Window, fault, named
from sandbox.features.redstone.why.wiring import Wiring
from sandbox.physics.core.geometry import DIRECTIONS, DOWN, Direction
from sandbox.physics.gameplay.pistons.stroke import PISTONS
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.components.dust import is_dust
from sandbox.text import point, tr

_LONGEST_COLUMN: Final = 14


def lost_parts(window: Window, start: Wiring, site: Site) -> Iterator[Reason]:
    """`start` is the wiring with which the run began."""
    began = start.site(site.cell)
    for feed in direct_feeds(began):
        source = feed.source
        for switch in window.activity.between(source.cell, 0, window.last):
            if switch.after.is_air and switch.before.type is source.state.type and _is_fragile(source):
                yield _broken(window, source, switch.tick)
    for giver, towards in ports_of(began):
        if giver.state.is_air and not start.arrivals(giver.cell) and not (is_dust(site) and towards.axis == 1):
            for side in DIRECTIONS:
                if giver.next(side).state.name == "redstone_block":
                    yield from itertools.islice(_not_pushed(giver.next(side), side, giver), 1)


def broken_near(window: Window, start: Wiring, site: Site) -> Iterator[Reason]:
    """A part that had lost its support before the run may never have been linked."""
    for cell in itertools.product(*(range(part - 2, part + 3) for part in site.cell)):
        for switch in window.activity.between((cell[0], cell[1], cell[2]), 0, window.last):
            part = start.site((cell[0], cell[1], cell[2]))
            if switch.after.is_air and switch.before.type is part.state.type and _is_fragile(part):
                yield _broken(window, part, switch.tick)


def _is_fragile(part: Site) -> bool:
    return part.behaviour.is_source and part.state.type.piston == "break"


def _broken(window: Window, part: Site, tick: int) -> Reason:
    support = window.wiring.site(getattr(part.behaviour, "support", DOWN).step(part.cell))
    values = {"block": located(part.state.name, part.cell), "tick": tick}
    if support.behaviour.conducts:
        return fault("broke", tr("The {block} broke in tick {tick}.", **values), part.cell)
    sentence = tr("The {block} broke in tick {tick}: nothing at {cell} holds it.", cell=point(support.cell), **values)
    return fault("broke", sentence, support.cell)


def _not_pushed(block: Site, back: Direction, goal: Site) -> Iterator[Reason]:
    """Look behind a redstone block that is one step short, for the piston that was meant to push it."""
    site, holes = block, list[Site]()
    for _ in range(_LONGEST_COLUMN):
        site = site.next(back)
        values = {"block": named(block), "goal": point(goal.cell), "piston": named(site)}
        if site.state.name in PISTONS:
            if site.state.facing is not back.opposite and not holes:
                sentence = tr("The {piston} faces the wrong way to push the {block} to {goal}.", **values)
                yield fault("turned", sentence, site.cell, block)
            elif site.state.facing is back.opposite and len(holes) == 1:
                sentence = tr(
                    "There is a gap at {cell}, so the {piston} does not push the {block} to {goal}.",
                    cell=point(holes[0].cell), **values,
                )  # fmt: skip
                yield fault("gap", sentence, holes[0].cell, block)
            return
        holes += [site] * site.state.is_air
