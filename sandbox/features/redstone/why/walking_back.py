"""From a block that has had no power, back along all that could give it some, to where the signal died."""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Final

from sandbox.analysis.timeline import Cursor
from sandbox.features.redstone.why.breaks import breaks_at
from sandbox.features.redstone.why.feeds import (
    Feed,
    could_power,
    is_on,
    is_passive,
    linked_dust,
    power_into,
    strings_of,
)
from sandbox.features.redstone.why.lost_parts import broken_near, lost_parts
from sandbox.features.redstone.why.piston_faults import piston_faults
from sandbox.features.redstone.why.reasons import Reason, Weight, Window, fault, named
from sandbox.features.redstone.why.wiring import Wiring
from sandbox.physics.core.geometry import COMPASS, Cell
from sandbox.physics.gameplay.pistons.stroke import PISTONS
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.components.dust import is_dust
from sandbox.physics.redstone.components.switches import Lever
from sandbox.physics.redstone.components.torch import Torch
from sandbox.physics.redstone.components.tripwire import Hook
from sandbox.physics.redstone.engine import Redstone
from sandbox.text import point, tr

_MOST_BLOCKS: Final = 20_000
_MOST_REASONS: Final = 4


def walk_back(window: Window, start: Site) -> tuple[list[Reason], list[Cell]]:
    """The likeliest reason first, and the way from it to the start."""
    leads_to: dict[Cell, Cell] = {start.cell: start.cell}
    waiting, ends, found = deque([start]), list[Site](), list[tuple[Reason, Cell]]()
    began = Wiring(window.timeline.world_at(0).home)
    while waiting and len(leads_to) < _MOST_BLOCKS:
        site = waiting.popleft()
        feeds = window.wiring.feeds(site)
        own = list(_own_faults(window, site)) or list(_stopped_signals(window, site, feeds))
        lost = [] if own else list(lost_parts(window, began, site))
        found += [(reason, site.cell) for reason in own + lost]
        if own:
            continue
        dead = [feed.source for feed in feeds if not _is_live(window, site, feed)]
        if not lost and len({feed.source.cell for feed in feeds}) <= is_dust(site) * (site is not start):
            ends.append(site)
        for source in dead:
            if source.cell not in leads_to:
                leads_to[source.cell] = site.cell
                waiting.append(source)
    fed = _fed_dust(window, leads_to)
    for site in ends:
        is_outlet = is_dust(site) and not is_dust(window.wiring.site(leads_to[site.cell])) and any(linked_dust(site))
        if site.cell not in fed:
            reasons = list(broken_near(window, began, site)) or _at_the_end(window, site, leads_to)
            found += [(reason, site.cell) for reason in reasons if not (is_outlet and reason.kind == "unwired")]
        elif not any(other.behaviour.hears_neighbours and not is_dust(other) for other in site.neighbours()):
            found += [(reason, site.cell) for reason in breaks_at(window, site, leads_to, only_plain=True)]
    if not found:  # A ring, or a line that begins in its middle.
        for cell in leads_to:
            found += [(reason, cell) for reason in breaks_at(window, window.wiring.site(cell), leads_to)]
    found.sort(key=lambda pair: pair[0].weight)
    if not found:
        return [], []
    route = [found[0][1]]
    while route[-1] != start.cell:
        route.append(leads_to[route[-1]])
    worst = max(found[0][0].weight, Weight.WAITS)
    told = {reason.sentence: _timed(window, reason) for reason, _ in found if reason.weight <= worst}
    return list(told.values())[:_MOST_REASONS], route


def _timed(window: Window, reason: Reason) -> Reason:
    """It is best seen in the tick in which the signal arrives."""
    tick = window.on_since(window.wiring.site(reason.signal)) if reason.signal else None
    return reason._replace(cursor=Cursor(tick)) if tick and not reason.cursor else reason


def _fed_dust(window: Window, cells: Collection[Cell]) -> set[Cell]:
    """The dust that has an input. Its loose ends are most likely meant."""
    dust = [site for site in map(window.wiring.site, cells) if is_dust(site)]
    waiting = [site for site in dust if any(not is_dust(feed.source) for feed in window.wiring.feeds(site))]
    fed: set[Cell] = set()
    while waiting:
        site = waiting.pop()
        if site.cell not in fed:
            fed.add(site.cell)
            waiting += linked_dust(site)
    return fed


def _is_live(window: Window, site: Site, feed: Feed) -> bool:
    if feed.is_push:
        return window.stroke_of(feed.source.cell) is not None
    if site.state.name == "observer":
        return len(window.states(feed.source)) > 1
    return window.on_since(feed.source) is not None


def _own_faults(window: Window, site: Site) -> Iterator[Reason]:
    """What keeps it from acting, whatever it is given."""
    level, name = window.wiring.level, site.state.name
    if not level.chunks.runs_blocks(site.cell) and not is_dust(site):
        sentence = tr("The {block} is in a chunk that is not loaded, where no block acts.", block=named(site))
        yield fault("unloaded", sentence, site.cell)
    elif site.state.type.inert:
        yield fault("inert", tr("The {block} is not simulated.", block=named(site)), site.cell)
    elif name in PISTONS:
        yield from piston_faults(window, site)
    elif isinstance(site.behaviour, Hook) and (end := _loose_end(window, site)):
        sentence = tr(
            "The {hook} is not attached. Its line ends at {cell}, where string or a hook that faces back is missing.",
            hook=named(site), cell=point(end),
        )  # fmt: skip
        yield fault("unattached", sentence, end)
    if isinstance(level.updates, Redstone):
        for entry in level.updates.memory.block_ticks.heap:
            if entry.cell == site.cell and window.on_since(site) is None and not isinstance(site.behaviour, Hook):
                sentence = tr(
                    "The signal is on its way: the {block} acts in tick {tick}.", block=named(site), tick=entry.due
                )
                yield fault("on_its_way", sentence, site.cell)


def _loose_end(window: Window, hook: Site) -> Cell | None:
    end = window.wiring.site(hook.state.facing.step(hook.cell, len(strings_of(hook)) + 1))
    return None if isinstance(end.behaviour, Hook) and end.state.facing is hook.state.facing.opposite else end.cell


def _stopped_signals(window: Window, site: Site, feeds: list[Feed]) -> Iterator[Reason]:
    """A source was on, and this block did not follow."""
    switches = window.activity.between(site.cell, window.first, window.last)
    # What was on before a piston brought the block here is nothing to it.
    window = replace(
        window, first=max([window.first, *(s.tick for s in switches if s.before.type is not s.after.type)])
    )
    pushes = {feed.port.giver.cell for feed in feeds if feed.is_push and not _is_live(window, site, feed)}
    live = [
        feed.source
        for feed in feeds
        if not feed.is_push and _is_live(window, site, feed)
        if feed.port.giver.cell not in pushes or feed.source is feed.port.giver
    ]  # fmt: skip
    if not live:
        return
    source = max(live, key=window.peak)
    values = {"block": named(site), "source": named(source), "tick": window.on_since(source) or window.first}
    if is_dust(site) and is_dust(source) and window.peak(source) == 1:
        sentence = tr("The signal runs out: the {source} has a level of only 1, so the {block} gets none.", **values)
        yield fault("ran_out", sentence, site.cell, source)
    elif is_on(site.state) and not isinstance(site.behaviour, Torch):
        yield fault("held", tr("The {block} stays on, since the {source} powers it.", **values), site.cell, source)
    elif isinstance(site.behaviour, Torch) and is_on(site.state):
        return
    elif isinstance(site.behaviour, Torch):
        yield fault("held_off", tr("The {block} is kept off by power from the {source}.", **values), site.cell, source)
    elif site.behaviour.is_gate and (flank := _live_flank(window, site)):
        if site.state.name == "repeater":
            sentence = tr("The {block} is locked by the {flank} at its side.", flank=named(flank), **values)
        else:
            sentence = tr(
                "The {block} gives nothing, because of the {flank} at its side.", flank=named(flank), **values
            )
        yield fault("locked", sentence, site.cell, flank)
    elif power_into(site):
        sentence = tr("The {block} has power from the {source}, but no block update has told it so.", **values)
        yield fault("not_updated", sentence, site.cell, source)
    elif isinstance(site.behaviour, Hook) or site.state.name == "observer":
        yield fault("ignored", tr("The {source} changed, but the {block} did not answer.", **values), site.cell, source)
    elif pusher := next(_pushers(window, feeds), None):
        sentence = tr(
            "The {source} was on from tick {tick}, but not while the {piston} joined it to the {block}.",
            piston=named(pusher), **values,
        )  # fmt: skip
        yield fault("mistimed", sentence, pusher.cell, source)
    else:
        sentence = tr("The pulse of the {source} in tick {tick} was too short for the {block}.", **values)
        yield fault("short_pulse", sentence, site.cell, source)


def _pushers(window: Window, feeds: list[Feed]) -> Iterator[Site]:
    """The pistons that bring a block of the way in, or take one out."""
    yield from (feed.source for feed in feeds if feed.is_push)
    yield from (window.wiring.site(piston) for feed in feeds for piston in window.wiring.movers(feed.port.giver.cell))


def _live_flank(window: Window, gate: Site) -> Site | None:
    for side in (side for side in COMPASS if side.axis != gate.state.facing.axis):
        flank = gate.next(side)
        is_heard = is_dust(flank) or flank.state.name == "redstone_block" or could_power(flank, side.opposite, True)
        locks = flank.behaviour.is_gate and could_power(flank, side.opposite)
        if (locks if gate.state.name == "repeater" else is_heard) and window.on_since(flank) is not None:
            return flank
    return None


def _at_the_end(window: Window, site: Site, line: dict[Cell, Cell]) -> list[Reason]:
    values, behaviour = {"block": named(site)}, site.behaviour
    if isinstance(behaviour, Lever):
        kind, sentence = "unused", tr("Nobody has used the {block}.", **values)
    elif site.state.name.endswith(("tripwire", "_pressure_plate", "detector_rail", "target")):
        kind, sentence = "untouched", tr("Nothing has set off the {block}.", **values)
    elif behaviour.has_reading and site.cell != line[site.cell]:
        kind, sentence = "empty", tr("A comparator reads 0 from the {block}.", **values)
    elif site.circuit.site(line[site.cell]).state.name == "observer" and is_passive(site.state):
        kind, sentence = "unchanged", tr("The {block}, which an observer watches, has not changed.", **values)
    elif is_passive(site.state):
        kind, sentence = "passive", tr("The {block} does nothing by itself, and no piston can move it.", **values)
    else:
        sentence = tr("Nothing is wired to the {block}.", **values)
        return breaks_at(window, site, line) or [fault("unwired", sentence, site.cell, weight=Weight.LEADS_NOWHERE)]
    return [fault(kind, sentence, site.cell, weight=Weight.WAITS)]
