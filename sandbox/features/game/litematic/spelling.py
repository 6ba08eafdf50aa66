"""Which version a `.litematic` is written for."""

from typing import Final, NamedTuple

from sandbox.formats.game_data.block_spellings import FLATTENING
from sandbox.formats.game_data.remarks import Remarks
from sandbox.formats.game_data.versions import NEWEST, release_of, since
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.schematics.build import data_version_in
from sandbox.scene.edits.entity_edits import starting_entities
from sandbox.scene.model import Scene
from sandbox.scene.schema.nbt_values import TAGS
from sandbox.text import tr

OLDEST_WRITTEN: Final = "1.14"  # The first whose block names are all still understood.
# Versions differ in how they spell lists, compounds and these texts. Plain numbers mostly stay.
_TEXTS: Final = ("Text1", "CustomName", "Command", "Motive", "Lock")
_REWRITTEN: Final = ("Pos", "Motion", "Rotation", "blockState", "BlockState")


class Spelling(NamedTuple):
    version: str
    data_version: int | None  # Of the carried tags.
    is_carried: bool  # Whether those are of this version, so that they go back as they came.


def choose_spelling(scene: Scene, remarks: Remarks) -> Spelling:
    """Only the game can upgrade the tags that we merely carry, so a file that has any keeps its older version."""
    numbers = [data_version_in(wrapping.nbt, "MinecraftDataVersion") for wrapping in scene.carried]
    number = numbers[0] if numbers else None
    own = (release_of(number) or NEWEST) if number and number >= FLATTENING else None
    at_stake = _has_spelled_tags(scene)
    if own and (own == scene.version or (since(scene.version, own) and at_stake)):
        if own != scene.version:
            remarks.add(
                tr("The file stays one of {version}, so that the game upgrades its text and items.", version=own)
            )
        spelling = Spelling(own, number, True)
    elif since(scene.version, OLDEST_WRITTEN):
        spelling = Spelling(scene.version, number, False)
    else:
        remarks.add(tr("The file is written for {version}, the oldest that it can be.", version=OLDEST_WRITTEN))
        spelling = Spelling(OLDEST_WRITTEN, number, False)
    if at_stake and numbers and (len(set(numbers)) > 1 or not spelling.is_carried):
        remarks.add(tr("Text and items keep the spelling of the file they came from, which this version may not read."))
    return spelling


def _has_spelled_tags(scene: Scene) -> bool:
    entities = (TAGS.read(entry["nbt"], ()) for entry in starting_entities(scene) if "nbt" in entry)
    stacks = (stack for items in scene.setup.containers.values() for _, stack in items)
    return any(map(is_spelled, [*scene.built.layout.tags.values(), *entities])) or any(s.contents for s in stacks)


def is_spelled(tags: Compound) -> bool:
    nested = (key for key, value in tags.items() if value and isinstance(value, dict | list))
    return any(key in tags for key in _TEXTS) or any(key not in _REWRITTEN for key in nested)
