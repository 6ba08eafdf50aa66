"""`dimension`, wherever it stands, and the entries of `chunks`."""

import re
from typing import Any, Final

from sandbox.files.errors import did_you_mean
from sandbox.files.limits import MAX_COORDINATE
from sandbox.formats.saves.folders import dimension_name
from sandbox.physics.core.dimensions import VANILLA_DIMENSIONS
from sandbox.physics.state.level_parts.chunks import LISTED_LEVELS, ChunkArea
from sandbox.scene.schema.values import TEXT, Value, choice, list_of, shown, table, whole
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

_OF_A_DATA_PACK: Final = re.compile(r"[a-z0-9_.-]+:[a-z0-9_./-]+")


def _read_dimension(value: Any, place: Place) -> str:
    name = dimension_name(TEXT.read(value, place))
    if name not in VANILLA_DIMENSIONS and not _OF_A_DATA_PACK.fullmatch(name):
        fix = did_you_mean(name, VANILLA_DIMENSIONS) or tr(
            'Use "overworld", "the_nether", "the_end", or the full name of a data pack\'s, such as "pack:moon".'
        )
        raise Refusal(place, tr("There is no dimension {name}.", name=shown(value)), fix)
    return name


def _pair(values: list[int], place: Place) -> tuple[int, int]:
    if len(values) != 2:
        fix = tr("A chunk is [x, z]: a block's x and z divided by 16, rounded down.")
        raise Refusal(place, tr("A chunk has two numbers, not {count}.", count=len(values)), fix)
    return (values[0], values[1])


def _area(entry: dict[str, Any], _: Place) -> ChunkArea:
    (x0, z0), (x1, z1) = entry["from"], entry.get("to", entry["from"])
    return ChunkArea((min(x0, x1), min(z0, z1)), (max(x0, x1), max(z0, z1)), LISTED_LEVELS[entry["level"]])


DIMENSION: Final = Value(_read_dimension, {"type": "string", "examples": list(VANILLA_DIMENSIONS)})
_CHUNK: Final = list_of(whole(-MAX_COORDINATE // 16, MAX_COORDINATE // 16)).then(_pair)
CHUNK_AREA: Final = table(
    {"from": _CHUNK, "level": choice(LISTED_LEVELS)}, {"to": _CHUNK, "dimension": DIMENSION}
).then(_area)
