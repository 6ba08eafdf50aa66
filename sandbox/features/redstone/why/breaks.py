"""At the end of a line: the one block that would have carried a signal on, if it were there or were right."""

from collections.abc import Collection, Iterator

from sandbox.features.redstone.why.feeds import Port, could_power, is_passive, level_given, linked_dust, ports_of
from sandbox.features.redstone.why.reasons import Reason, Remedy, Weight, Window, fault, named
from sandbox.features.redstone.why.wiring import Wiring
from sandbox.physics.core.block_state import block_state
from sandbox.physics.core.geometry import COMPASS, DIRECTIONS, DOWN, UP, Cell, Direction
from sandbox.physics.redstone.circuit.site import Site
from sandbox.physics.redstone.circuit.support import has_full_face
from sandbox.physics.redstone.components.dust import is_dust
from sandbox.text import phrase, point, tr

_SIDES = {
    "north": phrase("north"), "south": phrase("south"), "east": phrase("east"), "west": phrase("west"),
    "up": phrase("up"), "down": phrase("down"),
}  # fmt: skip


def breaks_at(window: Window, site: Site, line: Collection[Cell], only_plain: bool = False) -> list[Reason]:
    """`line` is what is wired to the site already. A plain break lies straight ahead, and has a signal behind it."""
    wiring = window.wiring
    found = list(_at_the_block(wiring, site))
    for port in ports_of(site):
        if not (is_dust(site) and port.towards.axis == 1):
            found += _at_the_port(wiring, site, port)
    reasons: dict[Cell, tuple[tuple[bool, ...], Reason]] = {}
    for source, reason in found:
        if source.cell not in line and (reason.cell == site.cell or reason.kind != "turned" or reason.cell not in line):
            is_live = window.on_since(source) is not None
            is_in_line = _is_in_line(site, source, reason.cell)
            if not (is_live and is_in_line if only_plain else is_live or is_in_line or reason.kind != "gap"):
                continue
            is_likely = is_live and (is_in_line or reason.kind != "gap")
            weighed = reason._replace(weight=max(reason.weight, Weight(not is_likely)))
            rank = (not is_live, reason.kind == "gap", not is_in_line)
            if source.cell not in reasons or rank < reasons[source.cell][0]:
                reasons[source.cell] = rank, weighed
    return [reason for _, reason in sorted(reasons.values(), key=lambda pair: pair[0])]


def _is_in_line(site: Site, source: Site, cell: Cell) -> bool:
    """Dust that is drawn towards a gap, or a floor under it, tells where the missing block was."""
    gap = site.circuit.site(cell)
    ends = [(end, side) for end in (site, source) for side in COMPASS if end.next(side) is gap and is_dust(end)]
    is_level = source.cell[1] == cell[1] or gap in site.neighbours()
    return (
        is_level
        and not gap.next(DOWN).state.is_air
        and all(end.state.properties[side.name] != "none" for end, side in ends)
    )


def _sources_beside(wiring: Wiring, site: Site) -> Iterator[tuple[Site, Direction]]:
    """What would power dust in this cell, each with the side that it is on."""
    for side in DIRECTIONS:
        other = site.next(side)
        if could_power(other, side.opposite) or (is_dust(other) and side.axis != 1):
            yield other, side
        elif other.behaviour.conducts:
            strong = (other.next(way) for way in DIRECTIONS if could_power(other.next(way), way.opposite, True))
            yield from ((source, side) for source in strong if source is not site)
        else:
            coming = (each for each in wiring.arrivals(other.cell) if level_given(each.state))
            yield from ((wiring.site(each.origin), side) for each in coming)
    yield from ((dust, UP) for dust in linked_dust(site) if dust.cell[1] != site.cell[1])


def _turned(gate: Site, source: Site, source_side: Direction) -> Reason:
    sentence = tr(
        "The {gate} faces the wrong way: it sends its signal {side}, and takes none from the {source}.",
        gate=named(gate), side=tr(_SIDES[gate.state.facing.opposite.name]), source=named(source),
    )  # fmt: skip
    remedy = Remedy(gate.state.name, gate.state.with_value("facing", source_side.name))
    return fault("turned", sentence, gate.cell, source)._replace(remedy=remedy)


def _at_the_block(wiring: Wiring, site: Site) -> Iterator[tuple[Site, Reason]]:
    if site.behaviour.is_gate:
        ahead = site.next(site.state.facing.opposite)  # A gate at its side is there to lock it.
        for source, side in _sources_beside(wiring, site):
            if side.axis != 1 and side is not site.state.facing and (source is ahead or not source.behaviour.is_gate):
                yield source, _turned(site, source, side)
    elif site.state.name.endswith("piston") and could_power(
        front := site.next(site.state.facing), site.state.facing.opposite
    ):
        sentence = tr(
            "The {piston} faces the {source}, and takes no power from the front.",
            piston=named(site),
            source=named(front),
        )
        is_its_load = front.state.name == "redstone_block"
        yield front, fault("turned", sentence, site.cell, front, Weight(Weight.LEADS_NOWHERE * is_its_load))
    for side in COMPASS if is_dust(site) else ():
        beside = site.next(side)
        for step, cover in ((UP, site.next(UP)), (DOWN, beside)):
            if is_dust(other := beside.next(step)) and other not in linked_dust(site):
                values = {"block": named(cover if cover.behaviour.conducts else beside), "dust": point(other.cell)}
                if cover.behaviour.conducts:
                    sentence = tr("The {block} cuts off the dust at {dust}, which is one step up or down.", **values)
                    yield other, fault("cut", sentence, cover.cell, other)
                else:
                    sentence = tr(
                        "The dust at {dust} sends no power down the {block}, which does not conduct.", **values
                    )
                    yield other, fault("insulator", sentence, beside.cell, other)


def _at_the_port(wiring: Wiring, site: Site, port: Port, through: bool = False) -> Iterator[tuple[Site, Reason]]:
    giver, towards = port
    if is_dust(giver) and not is_dust(site) and not could_power(giver, towards):
        sentence = tr(
            "The {dust} does not point into the {block}.", dust=named(giver), block=named(giver.next(towards))
        )
        yield giver, fault("points_past", sentence, giver.cell)
    elif not through and (giver.behaviour.conducts or any(a.state.conducts for a in wiring.arrivals(giver.cell))):
        yield from _behind_a_block(wiring, site, giver)
    elif giver.behaviour.is_gate and not could_power(giver, towards) and towards.axis != 1:
        behind = (source for source, side in _sources_beside(wiring, giver) if side is towards.opposite)
        yield from ((source, _turned(giver, source, towards.opposite)) for source in behind)
    elif not giver.behaviour.is_source and not giver.behaviour.conducts:
        for source, side in _sources_beside(wiring, giver):
            values = {"source": named(source), "cell": point(giver.cell), "block": named(giver.next(towards))}
            if giver.state.is_air:
                sentence = tr("There is a gap at {cell}, between the {source} and the {block}.", **values)
                has_floor = has_full_face(giver.next(DOWN), UP)
                remedy = Remedy(giver.state.name, block_state("redstone_wire")) if has_floor else None
                yield source, fault("gap", sentence, giver.cell, source)._replace(remedy=remedy)
            elif is_passive(giver.state) and giver.next(side) is source and could_power(source, side.opposite, True):
                sentence = tr(
                    "The {block} does not conduct the power of the {source}.", **values | {"block": named(giver)}
                )
                yield source, fault("insulator", sentence, giver.cell, source)


def _behind_a_block(wiring: Wiring, site: Site, block: Site) -> Iterator[tuple[Site, Reason]]:
    for side in DIRECTIONS:
        source = block.next(side)
        if source is site:
            continue
        is_weak = could_power(source, side.opposite) and not could_power(source, side.opposite, strongly=True)
        if is_weak or (is_dust(site) and is_dust(source) and could_power(source, side.opposite)):
            sentence = tr(
                "The {source} powers the {block} too weakly for the {taker}. A repeater would pass it on.",
                source=named(source), block=named(block), taker=named(site),
            )  # fmt: skip
            yield source, fault("weak", sentence, block.cell, source)
        elif side is not DOWN:
            yield from _at_the_port(wiring, site, Port(source, side.opposite), through=True)
