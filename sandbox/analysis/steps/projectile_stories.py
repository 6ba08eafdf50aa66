"""Throwing, flight, the search for a hit, and the hit."""

from sandbox.analysis.marks import ArrowMark, BoxMark, FaceMark, LineMark, Mark, PointMark
from sandbox.analysis.steps.drawing import arrow, cell_mark, located
from sandbox.analysis.steps.story import Story, describes
from sandbox.physics.core.geometry import BlockHit, cell_box, grown, subtracted, with_extent
from sandbox.physics.motion.raycast import TRACED_CELLS
from sandbox.physics.state.trace import Node
from sandbox.physics.steps.projectile_steps import (
    Burning,
    ComesLoose,
    EntitySearch,
    Fly,
    InGround,
    LeftOwner,
    ProjectileHit,
    Raycast,
    RayCell,
    Teleport,
    Throw,
    Thrust,
)
from sandbox.text import display_name, entity_name, number, point, tr

_NUMBERED_CELLS = 24


@describes(Throw)
def throw(step: Throw, node: Node) -> Story:
    sentence = tr(
        "It leaves from {pos}. Aim alone gives {aimed}; with spread {spread} and the thrower's motion, "
        "its velocity is {vel}.",
        pos=point(step.pos),
        aimed=point(step.aimed, 4),
        spread=number(step.spread),
        vel=point(step.vel, 4),
    )
    return Story(tr("Throw"), sentence, arrow(step.pos, step.vel, "impulse"), notable=True)


def _hit_marks(hit: BlockHit | None) -> list[Mark]:
    if hit is None:
        return []
    plane = hit.point[hit.face.axis]
    return [
        FaceMark(with_extent(cell_box(hit.cell), hit.face.axis, plane, plane), "blocking"),
        PointMark(hit.point, "hit", point(hit.point, 4)),
    ]


def _ray_marks(step: Raycast | RayCell) -> list[Mark]:
    cells = [
        cell_mark(cell, "cell", str(order) if order <= _NUMBERED_CELLS else "")
        for order, cell in enumerate(step.cells, 1)
    ]
    return [*cells, ArrowMark(step.start, step.end, "ray"), *_hit_marks(step.hit)]


def _hit_sentence(hit: BlockHit, block: str) -> str:
    if hit.inside:
        return tr("The ray starts inside the {block}, which counts as a hit.", block=located(block, hit.cell))
    return tr(
        "The ray hits the {face} face of the {block}, at {pos}.",
        face=hit.face.name,
        block=located(block, hit.cell),
        pos=point(hit.point),
    )


@describes(Raycast)
def raycast(step: Raycast, node: Node) -> Story:
    if step.hit and step.block:
        return Story(
            tr("Ray hits {block}", block=step.block),
            _hit_sentence(step.hit, step.block),
            _ray_marks(step),
            notable=True,
        )
    count = len(step.cells)
    sentence = tr(
        "It checks the straight line from its position to {end}, and no block is on it. Its box plays no "
        "part. Cells tested: {count}.",
        end=point(step.end, 4),
        count=f"{count}+" if count >= TRACED_CELLS else count,
    )
    return Story(tr("Ray: clear"), sentence, _ray_marks(step))


@describes(RayCell)
def ray_cell(step: RayCell, node: Node) -> Story:
    cell = step.cells[-1]
    if step.hit:
        sentence = _hit_sentence(step.hit, step.block)
    elif step.block == "air":
        sentence = tr("The cell {cell} is empty, so the ray goes on.", cell=point(cell))
    else:
        sentence = tr("The ray misses the collision shape of the {block}.", block=located(step.block, cell))
    return Story(
        f"{len(step.cells)}. {display_name(step.block)}",
        sentence,
        [*_ray_marks(step), BoxMark(cell_box(cell), "cell", filled=True)],
    )


@describes(EntitySearch)
def entity_search(step: EntitySearch, node: Node) -> Story:
    margin = step.margin
    marks: list[Mark] = [BoxMark(step.box, "search", dashed=True), ArrowMark(step.start, step.end, "ray")]
    spared = []
    for name, box, hittable, allowed in step.candidates:
        marks.append(
            BoxMark(grown(box, margin, margin, margin), "target", label=entity_name(name))
            if allowed
            else BoxMark(box, "rejected", dashed=True)
        )
        if hittable and not allowed:
            spared.append(name)
    if step.target is not None and step.point is not None:
        sentence = tr(
            "The ray enters the box of {target}, grown by {margin}, at {pos}.",
            target=step.target,
            margin=number(margin),
            pos=point(step.point),
        )
        return Story(
            tr("Finds {target}", target=step.target),
            sentence,
            [*marks, PointMark(step.point, "hit")],
            notable=True,
        )
    sentence = tr(
        "Entities in the search box: {count}. The ray enters none that it may hit, with boxes grown by {margin}.",
        count=len(step.candidates),
        margin=number(margin),
    )
    if spared:
        sentence += " " + tr(
            "It has not left its owner yet, so canHit spares {names}.", names=", ".join(map(entity_name, spared))
        )
    return Story(tr("No entity hit"), sentence, marks)


@describes(LeftOwner)
def left_owner(step: LeftOwner, node: Node) -> Story:
    marks = [
        BoxMark(step.box, "search", dashed=True),
        BoxMark(step.owner_box, "target" if step.left else "rejected"),
    ]
    if step.left:
        return Story(
            tr("Has left its owner"),
            tr("{owner} is outside the search box, so from now on it can be hit too.", owner=step.owner),
            marks,
        )
    return Story(
        tr("Still near its owner"),
        tr("{owner} is still in the search box, and cannot be hit yet.", owner=step.owner),
        marks,
    )


@describes(Fly)
def fly(step: Fly, node: Node) -> Story:
    start, end = step.start, step.end
    sentence = tr(
        "It flies by {travel} to {pos}. Flight does not call move(), so its box collides with nothing.",
        travel=point(subtracted(end, start)),
        pos=point(end),
    )
    return Story(tr("Fly"), sentence, [ArrowMark(start, end, "trail")])


@describes(ProjectileHit)
def hit(step: ProjectileHit, node: Node) -> Story:
    target = located(step.name, step.block.cell) if step.block and step.name else step.target
    if step.removed:
        sentence = tr("{entity} hits {target}, and is removed.", entity=node.subject, target=target)
    else:
        sentence = tr("{entity} hits {target}.", entity=node.subject, target=target)
    marks = _hit_marks(step.block) or [PointMark(step.point, "hit")]
    return Story(tr("Hit {target}", target=step.target or display_name(step.name or "")), sentence, marks, notable=True)


@describes(Teleport)
def teleport(step: Teleport, node: Node) -> Story:
    sentence = tr(
        "{entity} goes to {pos}, where the pearl began this tick, not to where it hit.",
        entity=node.subject,
        pos=point(step.end),
    )
    return Story(
        tr("Teleport {entity}", entity=node.subject),
        sentence,
        [] if step.crossed else [LineMark((step.start, step.end), "trail", dashed=True)],
        notable=True,
    )


@describes(Thrust)
def thrust(step: Thrust, node: Node) -> Story:
    return Story(
        tr("Thrust"),
        tr("Its thrust {thrust} is added to the velocity.", thrust=point(step.thrust)),
        arrow(step.pos, step.thrust, "impulse"),
    )


@describes(InGround)
def in_ground(step: InGround, node: Node) -> Story:
    return Story(tr("Stuck in a block"), tr("It is stuck, and keeps its position and velocity."))


@describes(ComesLoose)
def comes_loose(step: ComesLoose, node: Node) -> Story:
    sentence = tr(
        "No block is left within 0.06, so it falls, with a random part of its old velocity: {vel}.",
        vel=point(step.after),
    )
    return Story(tr("Comes loose"), sentence, notable=True)


@describes(Burning)
def burning(step: Burning, node: Node) -> Story:
    title, sentence = tr("Put out"), tr("The water puts it out.")
    if step.fire:
        title = tr("Catches fire")
        sentence = tr(
            "The {block} sets it alight for {ticks} ticks. While it burns, it sets off TNT that it hits.",
            block=step.block,
            ticks=step.fire,
        )
    return Story(title, sentence, [PointMark(step.pos, "warning", title)], notable=True)
