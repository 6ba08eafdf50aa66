"""Marks for chunks: their borders, levels and tickets, and the entities that they have frozen."""

import math
from collections.abc import Iterator
from itertools import islice, product

from sandbox.analysis.dimension_names import level_title
from sandbox.analysis.marks import ArrowMark, BoxMark, FaceMark, LabelMark, LineMark, Mark, Role
from sandbox.analysis.world_view import WorldView
from sandbox.physics.core.geometry import Vec3, added, box_centre, grown, scaled
from sandbox.physics.state.level_parts.chunks import TICKET_LEVELS, TICKING, Chunk, chunk_level, corner_of, level_name
from sandbox.physics.state.trace import Subject
from sandbox.text import number, point, tr

SHOWN_RINGS = 4
_MOST_FROZEN = 100
_ROLES: dict[str, Role] = {"ticking": "ticking", "lazy": "frozen", "unloaded": "unloaded"}
_OPACITIES = {"ticking": 0.16, "lazy": 0.55, "unloaded": 0.75}


def chunk_at(pos: Vec3) -> Chunk:
    return (math.floor(pos.x) >> 4, math.floor(pos.z) >> 4)


def level_in(view: WorldView, chunk: Chunk) -> str:
    """ticking, lazy or unloaded."""
    return level_name(chunk_level(view.chunk_areas, view.tables["ticket_level"], *chunk))


def tickets_in(view: WorldView, chunk: Chunk) -> list[str]:
    """A few words for each."""
    lasts = {source: view.tables[f"{source}_ticket"].get(corner_of(chunk)) for source in TICKET_LEVELS}
    words = [tr("portal ticket until {tick}", tick=lasts["portal"])] if lasts["portal"] else []
    words += [tr("pearl ticket until {tick}", tick=lasts["pearl"])] if lasts["pearl"] else []
    by_player = not words and view.tables["ticket_level"].get(corner_of(chunk), TICKING) < TICKING
    return [tr("player's ticket")] if by_player else words


def chunk_marks(view: WorldView, centre: Chunk, bottom: float, top: float) -> Iterator[Mark]:
    """A tinted square on the ground for each chunk, and a post wherever two levels meet near the centre."""
    rings = range(-SHOWN_RINGS, SHOWN_RINGS + 1)
    offsets = sorted(product(rings, rings), key=lambda offset: math.hypot(*offset))
    levels = {(centre[0] + x, centre[1] + z): level_in(view, (centre[0] + x, centre[1] + z)) for x, z in offsets}
    named = {"ticking"} if view.chunk_areas else set()  # Of each other level, the nearest chunk has a label.
    for (x, z), name in levels.items():
        west, north, role = x * 16.0, z * 16.0, _ROLES[name]
        if name != "ticking" or chunk_level(view.chunk_areas, {}, x, z) > TICKING:
            yield FaceMark((west, bottom, north, west + 16, bottom, north + 16), role, opacity=_OPACITIES[name])
        ring = max(abs(x - centre[0]), abs(z - centre[1]))
        corner = Vec3(west, bottom, north)
        for edge in (corner._replace(x=west + 16), corner._replace(z=north + 16)):
            yield LineMark((corner, edge), "cell", opacity=0.7 if ring <= 2 else 0.3)
        meeting = {levels.get(chunk) for chunk in product((x - 1, x), (z - 1, z))}
        if ring <= 2 and (len(meeting) > 1 or not view.chunk_areas):
            yield LineMark((corner, corner._replace(y=top)), "frozen" if "lazy" in meeting else "cell", dashed=True)
        # A flying pearl leaves a row of tickets, which would hide the picture.
        tickets = tickets_in(view, (x, z)) if not ring or corner_of((x, z)) in view.tables["portal_ticket"] else []
        if tickets or name not in named:
            named.add(name)
            label = f"{point((x, z))} {', '.join([level_title(name), *tickets])}"
            yield LabelMark(Vec3(west + 8, bottom, north + 8), role if name != "unloaded" else "before", label)


def frozen_marks(view: WorldView, selected: Subject = None) -> Iterator[Mark]:
    """Each in a block of ice. Its arrow grows as the root of its stored speed, so that hundreds stay in view."""
    frozen = [entity for entity in view.entities.values() if entity.frozen and entity.family != "frame"]
    for entity in islice(sorted(frozen, key=lambda entity: entity.id != selected), _MOST_FROZEN):
        speed, centre = math.hypot(*entity.vel), box_centre(entity.box)
        is_named = entity.id == selected or len(frozen) == 1
        yield BoxMark(grown(entity.box, 0.08, 0.08, 0.08), "frozen", filled=True, label=tr("frozen") * is_named)
        if speed > 0.1 or (speed and is_named):
            end = added(centre, scaled(entity.vel, 1.0 / math.sqrt(max(speed, 1.0))))
            yield ArrowMark(centre, end, "velocity", tr("stored: {speed}", speed=number(speed, 2)) * is_named)
