"""TNT, falling blocks, items, boats and minecarts, and entities pushing each other."""

from sandbox.analysis.marks import BoxMark, Mark
from sandbox.analysis.steps.drawing import arrow, cell_mark
from sandbox.analysis.steps.story import Story, describes
from sandbox.physics.core.geometry import box_centre, scaled, subtracted
from sandbox.physics.state.trace import Node
from sandbox.physics.steps.body_steps import (
    Board,
    BoatBubbles,
    BoatFloats,
    BoatSpares,
    BoatSplashes,
    CartLit,
    CartLoad,
    Cramming,
    EnginePush,
    FrameTurns,
    Fuse,
    ItemFloats,
    ItemRests,
    KeepToGrid,
    Merge,
    PushApart,
    PushOut,
    RailSettle,
    RailSteer,
    Seat,
    Settle,
    SpeedLimit,
)
from sandbox.text import number, phrase, point, tr

_BOAT_LOCATIONS = {
    "under_flowing_water": phrase("Under flowing water"),
    "under_water": phrase("Under water"),
    "in_water": phrase("Afloat"),
    "on_land": phrase("On land"),
    "in_air": phrase("In the air"),
}


@describes(Fuse)
def fuse(step: Fuse, node: Node) -> Story:
    return Story(
        tr("Fuse {fuse}", fuse=step.fuse),
        tr("The fuse burns down to {fuse}, after this tick's move.", fuse=step.fuse),
    )


@describes(Settle)
def settle(step: Settle, node: Node) -> Story:
    sentence = tr("It becomes a block of {block} at {cell}.", block=step.block, cell=point(step.cell))
    return Story(tr("Becomes a block"), sentence, [cell_mark(step.cell, "landing")], notable=True)


@describes(ItemFloats)
def item_floats(step: ItemFloats, node: Node) -> Story:
    return Story(
        tr("Float"),
        tr(
            "In place of gravity it gains 0.0005 upwards, up to 0.06. Its velocity is {vel}.",
            vel=point(step.after),
        ),
    )


@describes(ItemRests)
def item_rests(step: ItemRests, node: Node) -> Story:
    sentence = tr(
        "A resting item moves only when its age + entity id is a multiple of 4. Here that is {age} + "
        "{number}, so gravity piles up.",
        age=step.age,
        number=step.number,
    )
    return Story(tr("Rest"), sentence)


@describes(PushOut)
def push_out(step: PushOut, node: Node) -> Story:
    sentence = tr(
        "It is inside a block, so its collisions are off and it is thrown {direction}, at a random speed.",
        direction=step.direction,
    )
    return Story(tr("Pushed out of a block"), sentence, [cell_mark(step.cell, "cell")])


@describes(Merge)
def merge(step: Merge, node: Node) -> Story:
    return Story(
        tr("Merge"),
        tr(
            "{keeper} takes {absorbed}, and now holds {count}.",
            keeper=step.keeper,
            absorbed=step.absorbed,
            count=step.count,
        ),
        notable=True,
    )


@describes(BoatFloats)
def boat_floats(step: BoatFloats, node: Node) -> Story:
    sentence = tr(
        "Horizontal drag {drag}, buoyancy {buoyancy}. Its velocity is {vel}.",
        drag=number(step.drag),
        buoyancy=number(step.buoyancy),
        vel=point(step.after),
    )
    return Story(tr(_BOAT_LOCATIONS[step.location]), sentence)


@describes(BoatSplashes)
def boat_splashes(step: BoatSplashes, node: Node) -> Story:
    return Story(
        tr("Splash"),
        tr(
            "A boat that enters water from the air is put on the surface, at y = {y}, and stops falling.",
            y=number(step.y),
        ),
        notable=True,
    )


@describes(BoatBubbles)
def boat_bubbles(step: BoatBubbles, node: Node) -> Story:
    return Story(
        tr("Bubble column"),
        tr("After 60 ticks over a bubble column, its Y velocity becomes {after}.", after=number(step.after)),
        notable=True,
    )


@describes(SpeedLimit)
def speed_limit(step: SpeedLimit, node: Node) -> Story:
    return Story(tr("Speed limit"), tr("Off rails, each horizontal velocity is clamped to ±{limit}.", limit=step.limit))


@describes(RailSteer)
def rail_steer(step: RailSteer, node: Node) -> Story:
    sentence = tr(
        "The {shape} rail at {cell} puts the cart on its track and turns the velocity to {vel}.",
        shape=step.shape,
        cell=point(step.cell),
        vel=point(step.after),
    )
    return Story(tr("Follow the rail"), sentence, [cell_mark(step.cell, "cell")])


@describes(RailSettle)
def rail_settle(step: RailSettle, node: Node) -> Story:
    sentence = tr(
        "It takes the track's height, y = {y}, and leaves with the velocity {vel}.",
        y=number(step.y),
        vel=point(step.after),
    )
    return Story(tr("Boost") if step.boosted else tr("Track height"), sentence, [cell_mark(step.cell, "cell")])


@describes(Seat)
def seat(step: Seat, node: Node) -> Story:
    return Story(
        tr("Ride {vehicle}", vehicle=step.vehicle),
        tr("After its own tick, a passenger is put back on its seat, at {pos}.", pos=point(step.pos)),
    )


@describes(KeepToGrid)
def keep_to_grid(step: KeepToGrid, node: Node) -> Story:
    return Story(
        tr("Keep to the grid"), tr("A shulker always sits in a cell, so it goes to {pos}.", pos=point(step.end))
    )


@describes(Board)
def board(step: Board, node: Node) -> Story:
    marks = [BoxMark(step.rider_box, "target")]
    if step.boarded:
        return Story(
            tr("{rider} boards", rider=step.rider),
            tr("{rider} fits and a seat is free, so it boards instead of being pushed.", rider=step.rider),
            marks,
            notable=True,
        )
    return Story(
        tr("{rider} is refused", rider=step.rider),
        tr("{rider} left a vehicle less than 60 ticks ago. It neither boards nor is pushed.", rider=step.rider),
        marks,
    )


@describes(PushApart)
def push_apart(step: PushApart, node: Node) -> Story:
    values = {"entity": node.subject, "other": step.other, "push": point(step.push)}
    if step.rule == "minecarts":
        sentence = tr("{entity} and {other} are in line, so they share their speed and part by {push}.", **values)
    elif step.rule == "minecart":
        sentence = tr("{entity} loses {push} of velocity, and {other} gains a quarter of that.", **values)
    else:
        sentence = tr(
            "{entity} and {other} overlap, so each that can be pushed gains {push} away from the other. Y is "
            "never touched.",
            **values,
        )
    boxes = {node.subject: step.box, step.other: step.other_box}
    marks: list[Mark] = []
    for subject, field, before, after in node.writes:
        if field == "vel" and subject in boxes:
            marks += arrow(box_centre(boxes[subject]), scaled(subtracted(after, before), 20.0), "impulse", "×20")
    return Story(tr("Push apart"), sentence, marks, notable=True)


@describes(BoatSpares)
def boat_spares(step: BoatSpares, node: Node) -> Story:
    sentence = tr(
        "{other} is higher than the boat {entity}, so the boat's rule does not push it.",
        other=step.other,
        entity=node.subject,
    )
    return Story(tr("No push"), sentence, [BoxMark(step.other_box, "rejected")])


@describes(Cramming)
def cramming(step: Cramming, node: Node) -> Story:
    return Story(
        tr("Cramming"),
        tr("It overlaps {count} others, and is dealt 6 damage unless it is still immune.", count=step.count),
        notable=step.landed,
    )


_LIGHTINGS = {
    "rail": phrase("A powered activator rail lights it. The fuse is {fuse} ticks."),
    "heat": phrase("Fire or a blast lights it. The fuse, drawn at random, is {fuse} ticks."),
    "fuse": phrase("Its fuse has run out. The faster it rolls, the stronger the blast can be."),
    "crash": phrase("It has run into a wall at speed, and explodes at once."),
    "fall": phrase("It has fallen 3 blocks or more, and explodes at once."),
    "arrow": phrase("A burning arrow has hit it, and it explodes at once. A faster arrow can make a stronger blast."),
}


@describes(CartLit)
def cart_lit(step: CartLit, node: Node) -> Story:
    title = tr("TNT cart lit") if step.cause in ("rail", "heat") else tr("TNT cart explodes")
    return Story(title, tr(_LIGHTINGS[step.cause], fuse=step.fuse), notable=True)


@describes(CartLoad)
def cart_load(step: CartLoad, node: Node) -> Story:
    sentence = tr(
        "A comparator would read {reading} from its load, so it keeps {drag} of its speed. Empty, it keeps 0.995.",
        reading=step.reading,
        drag=number(step.drag),
    )
    return Story(tr("Load"), sentence)


@describes(EnginePush)
def engine_push(step: EnginePush, node: Node) -> Story:
    sentence = tr(
        "It keeps 0.8 of its velocity, and its engine adds {push}. Fuel left: {fuel} ticks.",
        push=point(step.push),
        fuel=step.fuel,
    )
    return Story(tr("Engine"), sentence, arrow(step.pos, step.push, "impulse"))


@describes(FrameTurns)
def frame_turns(step: FrameTurns, node: Node) -> Story:
    sentence = tr("The item is turned, and a comparator now reads {reading} from the frame.", reading=step.rotation + 1)
    return Story(tr("Item turns"), sentence, notable=True)
