"""Portals, chunks and the void."""

import math
from collections.abc import Sequence

from sandbox.analysis.dimension_names import dimension_title, level_title
from sandbox.analysis.marks import BoxMark, DimensionMark, LineMark, Mark, PointMark
from sandbox.analysis.steps.drawing import arrow, cell_mark
from sandbox.analysis.steps.story import Story, describes
from sandbox.physics.core.dimensions import NETHER
from sandbox.physics.core.geometry import ZERO, cell_centre, subtracted
from sandbox.physics.state.level_parts.chunks import TICKING, Chunk
from sandbox.physics.state.trace import Node
from sandbox.physics.steps import travel_steps as steps
from sandbox.text import number, point, tr

_MOST_NAMED = 6


@describes(steps.PortalLit)
def portal_lit(step: steps.PortalLit, node: Node) -> Story:
    x0, y0, z0, x1, y1, z1 = step.opening
    sentence = tr(
        "Fire finds a whole obsidian frame along {axis}, and fills its {width} × {height} opening. "
        "No neighbour is told.",
        axis=step.axis.upper(),
        width=number(max(x1 - x0, z1 - z0)),
        height=number(y1 - y0),
    )
    return Story(tr("Portal is lit"), sentence, [BoxMark(step.opening, "winner")], notable=True)


@describes(steps.PortalContact)
def portal_contact(step: steps.PortalContact, node: Node) -> Story:
    if step.marked:
        sentence = tr("Its box touches the portal at {cell}, so its next portal step counts.", cell=point(step.cell))
        return Story(tr("Touches a portal"), sentence, [cell_mark(step.cell, "hit")])
    sentence = tr(
        "It touches the portal at {cell} during its cooldown, which starts again at {ticks} ticks.",
        cell=point(step.cell),
        ticks=step.cooldown,
    )
    return Story(tr("Cooldown starts again"), sentence, [cell_mark(step.cell, "rejected")])


@describes(steps.PortalWait)
def portal_wait(step: steps.PortalWait, node: Node) -> Story:
    sentence = tr(
        "A player in survival must stay in the portal: {waited} of {needed} ticks so far.",
        waited=step.waited,
        needed=step.needed,
    )
    return Story(tr("Waits in the portal"), sentence)


@describes(steps.PortalEntry)
def portal_entry(step: steps.PortalEntry, node: Node) -> Story:
    sentence = tr(
        "It is {along} of the way along the portal, {up} of the way up, and {across} from the middle plane. "
        "It keeps all three.",
        along=number(step.along),
        up=number(step.up),
        across=number(step.across),
    )
    x0, _, z0, x1, _, z1 = step.portal
    plane = step.pos._replace(z=z0 + 0.5) if x1 - x0 >= z1 - z0 else step.pos._replace(x=x0 + 0.5)
    marks: list[Mark] = [BoxMark(step.portal, "target"), PointMark(step.pos, "hit")]
    if step.across and x1 - x0 != z1 - z0:
        marks.append(DimensionMark(plane, step.pos, "margin", number(step.across, 4)))
    return Story(tr("Enters the portal"), sentence, marks, notable=True)


@describes(steps.ExitSearch)
def exit_search(step: steps.ExitSearch, node: Node) -> Story:
    scaling = tr(
        "X and Z are multiplied by {scale}, giving {cell} in {dimension}.",
        scale="1/8" if step.dimension == NETHER else "8",
        cell=point(step.target),
        dimension=dimension_title(step.dimension),
    )
    if step.found is None:
        result = tr("No portal is within {radius} blocks of it, so the entity stays.", radius=step.radius)
    else:
        result = tr(
            "Of {count} within {radius} blocks, the nearest portal is at {cell}, {distance} away.",
            count=len(step.others) + 1,
            radius=step.radius,
            cell=point(step.found),
            distance=number(math.dist(step.found, step.target), 2),
        )
    marks = _search_marks(step) if node.dimension == step.dimension else []
    return Story(tr("Exit search"), f"{scaling} {result}", marks, notable=True)


def _search_marks(step: steps.ExitSearch) -> list[Mark]:
    (x, y, z), reach, centre = step.target, step.radius, cell_centre(step.target)
    marks: list[Mark] = [BoxMark((x - reach, y, z - reach, x + reach + 1, y, z + reach + 1), "search", dashed=True)]
    for cell in [*filter(None, [step.found]), *step.others]:
        label = number(math.dist(cell, step.target), 2)
        marks.append(cell_mark(cell, "winner" if cell == step.found else "rejected", label))
        marks.append(LineMark((centre, cell_centre(cell)), "winner" if cell == step.found else "rejected", dashed=True))
    return [*marks, cell_mark(step.target, "probe", tr("scaled position"))]


@describes(steps.PortalExit)
def portal_exit(step: steps.PortalExit, node: Node) -> Story:
    parts = [tr("It arrives in {dimension} at {pos}.", dimension=dimension_title(step.dimension), pos=point(step.pos))]
    if math.hypot(*step.nudge) > 1e-9:
        parts.append(tr("It was moved by {nudge} to be clear of blocks.", nudge=point(step.nudge)))
    if step.turned:
        parts.append(tr("The portals lie at right angles, so its velocity turns to {vel}.", vel=point(step.vel)))
    elif step.vel != ZERO:
        parts.append(tr("Its velocity is not scaled: {vel}.", vel=point(step.vel)))
    parts.append(tr("Its portal cooldown is {ticks} ticks.", ticks=step.cooldown))
    marks = [BoxMark(step.portal, "target"), *arrow(subtracted(step.pos, step.nudge), step.nudge, "margin")]
    return Story(tr("Leaves the portal"), " ".join(parts), marks + arrow(step.pos, step.vel, "velocity"), notable=True)


@describes(steps.Ticket)
def ticket(step: steps.Ticket, node: Node) -> Story:
    chunk, rings = point(step.chunk), TICKING - step.level
    if step.source == "portal":
        title = tr("Portal ticket")
        sentence = tr(
            "Until tick {tick}, the 3 × 3 chunks around {chunk} tick, and the ring around them is lazy.",
            tick=step.last_tick,
            chunk=chunk,
        )
    else:
        title = tr("Pearl ticket")
        sentence = tr(
            "The pearl keeps chunk {chunk} ticking until tick {tick}, and the ring around it lazy.",
            tick=step.last_tick,
            chunk=chunk,
        )
    return Story(title, sentence, [_square(step.chunk, rings, step.pos.y)], notable=step.source == "portal")


def _square(chunk: Chunk, rings: int, y: float) -> Mark:
    x, z = chunk[0] * 16.0, chunk[1] * 16.0
    return BoxMark((x - 16 * rings, y, z - 16 * rings, x + 16 * (rings + 1), y, z + 16 * (rings + 1)), "search")


@describes(steps.ChunkLevels)
def chunk_levels(step: steps.ChunkLevels, node: Node) -> Story:
    def listed(chunks: Sequence[Chunk]) -> str:
        return ", ".join(map(point, chunks[:_MOST_NAMED])) + "…" * (len(chunks) > _MOST_NAMED)

    parts = [tr("A ticket begins to act in chunk {chunks}.", chunks=listed(step.begun))] if step.begun else []
    parts += [tr("The ticket in chunk {chunks} has ended.", chunks=listed(step.ended))] if step.ended else []
    return Story(tr("Chunk levels change"), " ".join(parts))


@describes(steps.Freeze)
def freeze(step: steps.Freeze, node: Node) -> Story:
    sentence = tr(
        "Chunk {chunk} is {level}, so {entity} stops ticking. It keeps its velocity, {vel}, and blasts add to that.",
        chunk=point(step.chunk),
        level=level_title(step.level),
        entity=node.subject,
        vel=point(step.vel),
    )
    return Story(tr("Freezes"), sentence, notable=True)


@describes(steps.Thaw)
def thaw(step: steps.Thaw, node: Node) -> Story:
    sentence = tr(
        "Chunk {chunk} ticks, so {entity} moves again, last in the order. It has stored a velocity of {vel}.",
        chunk=point(step.chunk),
        entity=node.subject,
        vel=point(step.vel),
    )
    return Story(tr("Thaws"), sentence, arrow(step.pos, step.vel, "velocity"), notable=True)


@describes(steps.Reload)
def reload(step: steps.Reload, node: Node) -> Story:
    if step.before == step.after:
        return Story(tr("Read from disk"), tr("Its chunk is loaded again. Its velocity is within 10, and is kept."))
    sentence = tr(
        "Its chunk is loaded again, which zeroes each component above 10: {before} becomes {after}.",
        before=point(step.before),
        after=point(step.after),
    )
    return Story(tr("Read from disk"), sentence, notable=True)


@describes(steps.Void)
def void(step: steps.Void, node: Node) -> Story:
    if step.removed:
        return Story(tr("Void"), tr("It is below y = {y}, and is removed.", y=number(step.below)), notable=True)
    sentence = tr("It is below y = {y}, and takes {damage} damage.", y=number(step.below), damage=number(step.damage))
    return Story(tr("Void"), sentence, notable=True)


@describes(steps.OwnerLost)
def owner_lost(step: steps.OwnerLost, node: Node) -> Story:
    sentence = tr(
        "{owner} is in another dimension. Before 1.21 a pearl cannot bring its owner across.", owner=step.owner
    )
    return Story(tr("No teleport"), sentence, notable=True)
