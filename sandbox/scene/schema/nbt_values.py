"""The game's own data, which a scene carries and never simulates: an entry's `nbt`, and `carried`.

Most scenes have none, so its readers are imported on first use.
"""

import base64
from functools import lru_cache
from typing import Any, Final

from sandbox.files.errors import SceneError
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.schematics import Wrapping
from sandbox.scene.schema.dimension_keys import DIMENSION
from sandbox.scene.schema.values import CELL, TEXT, Value, mismatch, table
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

_LINE_LENGTH: Final = 116


# Every edit reads the scene again. Nothing may change what these two return.
@lru_cache(maxsize=1 << 14)
def _parsed(text: str) -> object:
    from sandbox.formats.nbt.snbt import parse_snbt

    return parse_snbt(text)


@lru_cache(maxsize=16)
def _unpacked(text: str) -> Compound:
    from sandbox.formats.nbt.binary import read_nbt

    return read_nbt(base64.b64decode(text))


def _read_tags(text: str, place: Place) -> Compound:
    try:
        tags = _parsed(text)
    except SceneError as error:
        raise Refusal(place, error.problem, tr("Check its quotes and brackets.")) from None
    if not isinstance(tags, dict):
        raise mismatch(place, tr("NBT text in curly brackets"), text)
    return tags


def _read_wrapping(entry: dict[str, Any], place: Place) -> Wrapping:
    try:
        return Wrapping(entry["offset"], _unpacked(entry["data"]))
    except ValueError:
        fix = tr("Convert the schematic again, or remove this entry to lose only its regions and its author.")
        raise Refusal((*place, "data"), tr("This data is damaged."), fix) from None


def wrapping_entry(wrapping: Wrapping) -> dict[str, Any]:
    from sandbox.formats.nbt.binary import write_nbt

    text = base64.b64encode(write_nbt(wrapping.nbt)).decode()
    lines = [text[start : start + _LINE_LENGTH] for start in range(0, len(text), _LINE_LENGTH)]
    return {"offset": list(wrapping.offset), "data": "\n".join(lines)}


TAGS: Final[Value] = TEXT.then(_read_tags)
WRAPPING: Final = table({"offset": CELL, "data": TEXT}, {"dimension": DIMENSION}).then(_read_wrapping)
