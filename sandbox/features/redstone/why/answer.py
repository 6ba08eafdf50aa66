"""All that there is to say about one block at one tick."""

from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Final, TypeVar

from sandbox.analysis.causes import piston_at
from sandbox.analysis.steps.drawing import located
from sandbox.analysis.timeline import Cursor, Timeline
from sandbox.features.redstone.why.activity import Activity
from sandbox.features.redstone.why.feeds import is_on, is_passive, power_into
from sandbox.features.redstone.why.missed_pushes import missed_push
from sandbox.features.redstone.why.piston_faults import steps_of, would_be_refused
from sandbox.features.redstone.why.reasons import Reason, Window, fault, named, stroke_ticks
from sandbox.features.redstone.why.walking_back import walk_back
from sandbox.features.redstone.why.wiring import Wiring
from sandbox.physics.core.geometry import Cell
from sandbox.physics.gameplay.pistons.stroke import PISTONS
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.steps.piston_steps import Stroke
from sandbox.physics.steps.redstone_steps import BlockChange
from sandbox.text import tr

Listed = TypeVar("Listed")
_STROKES_TOLD: Final = 3
_UNPOWERED: Final = ("gap", "turned", "cut", "insulator", "points_past", "weak", "unwired", "ran_out")
_ON_PROPERTIES: Final = ("powered", "lit", "triggered", "open")


@dataclass
class Answer:
    cell: Cell
    tick: int
    summary: str
    acted: Cursor | None = None  # The latest step in which it did.
    reasons: list[Reason] = field(default_factory=list)  # Why it has not acted since, the likeliest first.
    route: list[Cell] = field(default_factory=list)  # From the first of those to the block.
    pushes: list[Reason] = field(default_factory=list)  # What its first and latest strokes did to the entity.


def explain(
    timeline: Timeline, activity: Activity, cell: Cell, tick: int, entity: str | None, last_tick: int, is_asked: bool
) -> Generator[float, None, Answer]:
    """Yields its progress. `entity` is the one that a piston may have missed, up to `last_tick`."""
    yield from activity.reach(tick)
    yield from timeline.reaching(tick + 1)
    piston = piston_at(timeline.view(Cursor(tick)), cell)
    wiring = Wiring(timeline.world_at(tick).home)
    if piston is None and (is_passive(state := wiring.site(cell).state) or state.name == "redstone_block"):
        piston = next(iter(wiring.movers(cell)), None)
    cell = piston or cell
    site = wiring.site(cell)
    strokes = _strokes(timeline, cell, tick) if piston else []
    acted = (strokes[-1] if strokes else None) if piston else _latest_change(timeline, activity, cell, tick)
    moving = wiring.level.moving.get(cell)
    block = located(moving.carried.name if moving and piston else site.state.name, cell)
    if acted is None:
        answer = Answer(cell, tick, tr("The {block} has not acted by tick {tick}.", block=block, tick=tick))
    else:
        answer = Answer(cell, tick, tr("The {block} last acted in tick {tick}.", block=block, tick=acted.tick), acted)
    if not moving and not (acted and acted.tick == tick and not _dropped(timeline, acted)):
        window = Window(timeline, activity, wiring, acted.tick if acted else 0, tick)
        answer.reasons, answer.route = _why_not(window, site)
        if answer.route and (len(answer.route) > 1 or answer.reasons[0].kind in _UNPOWERED):
            answer.summary += " " + (tr("No power has reached it since.") if acted else tr("No power has reached it."))
    pushing = [stroke for stroke in strokes if timeline.node(stroke).steps(Stroke)[0].extending] or strokes
    for stroke in reversed(_first_and_last(pushing, _STROKES_TOLD)) if entity else ():
        answer.pushes += filter(None, [missed_push(timeline, stroke, entity or "", last_tick, is_asked)])
        yield 1.0
    return answer


def _first_and_last(listed: list[Listed], count: int) -> list[Listed]:
    return listed[:1] + listed[1:][1 - count :]


def _strokes(timeline: Timeline, piston: Cell, tick: int) -> list[Cursor]:
    ticks = [when for when in stroke_ticks(timeline, piston) if when <= tick]
    return [
        Cursor(when, node.path)
        for when in _first_and_last(ticks, 2 * _STROKES_TOLD)
        for node in steps_of(timeline, piston, when)
        if isinstance(node.step, Stroke)
    ]


def _dropped(timeline: Timeline, cursor: Cursor) -> bool:
    return any(stroke.dropped for stroke in timeline.node(cursor).steps(Stroke))


def _latest_change(timeline: Timeline, activity: Activity, cell: Cell, tick: int) -> Cursor | None:
    """Dust that only takes another shape, or a repeater that is only locked, has not acted."""
    for switch in reversed(activity.between(cell, 0, tick)):
        before, after = switch.before, switch.after
        if (
            before is after
            or before.type is not after.type
            or any(
                before.properties.get(key) != after.properties.get(key) for key in (*_ON_PROPERTIES, "power", "enabled")
            )
        ):
            steps_of(timeline, cell, switch.tick)
            root, home = timeline.trace(switch.tick), timeline.setup.dimension
            writers = [
                n
                for n in root.walk()
                if n.dimension == home and any(w[:2] in ((cell, "block"), (cell, "lid")) for w in n.writes)
            ]
            writers = writers[:1] if before is after else writers  # The event, and not the lid's move after it.
            changes = [node for node in writers if isinstance(node.step, BlockChange)] or writers
            return Cursor(switch.tick, changes[-1].path if changes else ())
    return None


def _why_not(window: Window, site: Site) -> tuple[list[Reason], list[Cell]]:
    setup, state, values = window.timeline.setup, site.state, {"block": named(site)}
    is_lit = is_on(state)
    if not setup.block_updates and site.cell not in window.wiring.level.strokes.pistons:
        kind, sentence = "no_updates", tr("Nothing reacts, because this scene has `block_updates = false`.")
    elif not setup.rules.redstone and site.cell not in window.wiring.level.strokes.pistons:
        kind, sentence = "no_updates", tr("Redstone is simulated from 1.13 on.")
    elif state.is_air:
        kind, sentence = "no_block", tr("There is no block in that cell.")
    elif is_lit and state.name in ("dispenser", "dropper") and site.cell not in window.wiring.level.containers:
        kind, sentence = "empty", tr("The {block} has power, but holds no item.", **values)
    elif is_lit and not state.name.endswith("torch") and (power := power_into(site)):
        kind, sentence = (
            "held",
            tr("The {block} stays on, since the {source} powers it.", source=named(power[0][1]), **values),
        )
    elif is_lit:
        kind, sentence = "held", tr("The {block} is on.", **values)
    elif state.name == "hopper":
        power = power_into(site)
        sentence = (
            tr("The {block} is locked by power from the {source}.", source=named(power[0][1]), **values)
            if power
            else ""
        )
        return [fault("locked", sentence, site.cell, power[0][1])] if power else [], []
    else:
        reasons, route = walk_back(window, site)
        if state.name in PISTONS and not any(reason.kind in ("blocked", "push_limit") for reason in reasons):
            reasons += would_be_refused(window, site)
        return reasons, route
    return [fault(kind, sentence, site.cell)], []
