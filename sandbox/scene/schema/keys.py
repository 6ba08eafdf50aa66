"""The top-level keys of a scene, and the JSON Schema that follows from them."""

from dataclasses import fields
from typing import Any, Final

from sandbox.physics.state.knockback_profile import JITTER_SHAPES, PRESETS, RESISTANCE_RULES, KnockbackProfile
from sandbox.scene.schema.build_keys import BLOCK_ENTRY, INCLUDE, MOVING_BLOCK, PENDING_TICK
from sandbox.scene.schema.camera_keys import CAMERA
from sandbox.scene.schema.dimension_keys import CHUNK_AREA, DIMENSION
from sandbox.scene.schema.duel_keys import DUEL
from sandbox.scene.schema.entity_keys import ACTION, ENTITY
from sandbox.scene.schema.expectations import EXPECTATION, TOLERANCE
from sandbox.scene.schema.extensions import EXTENSIONS
from sandbox.scene.schema.names import VERSION
from sandbox.scene.schema.nbt_values import WRAPPING
from sandbox.scene.schema.values import (
    ANYTHING,
    FLAG,
    TEXT,
    TICK,
    WORDS,
    Value,
    choice,
    either,
    list_of,
    number,
    read_list,
    table,
    whole,
)
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

FORMAT: Final = 1


def _check_format(value: int, place: Place) -> int:
    if value > FORMAT:
        problem = tr("This scene has format {found}, and this program knows format {known}.", found=value, known=FORMAT)
        raise Refusal(place, problem, tr("Update the program."))
    return value


def _profile(settings: dict[str, Any], place: Place) -> KnockbackProfile:
    for key, value in settings.items():
        if key.startswith("friction") and abs(value) < 1e-9:
            raise Refusal((*place, key), tr("Velocity is divided by the friction, so it cannot be 0."))
    return KnockbackProfile(**settings)


def _setting(name: str, annotation: object) -> Value:
    if name == "jitter_shape":
        return choice(JITTER_SHAPES)
    if name == "resistance_rule":
        return choice(RESISTANCE_RULES)
    if name == "immunity_ticks":
        return whole(0, 32767)
    return FLAG if annotation is bool else whole(-32768, 32767) if annotation is int else number(-1e6, 1e6)


FORMAT_NUMBER: Final = whole(1).then(_check_format)
KNOCKBACK: Final = either(
    str,
    choice(PRESETS).then(lambda name, _: PRESETS[name]),
    table({}, {field.name: _setting(field.name, field.type) for field in fields(KnockbackProfile)}).then(_profile),
)
# In the order in which they are saved.
SCENE_KEYS: Final[dict[str, Value]] = {
    "$schema": TEXT.described("Where editors find this schema."),
    "format": FORMAT_NUMBER.described("The version of the scene format."),
    "title": WORDS.described("Text, or a table of it by language."),
    "about": WORDS.described("A longer description: text, or a table of it by language."),
    "version": VERSION.described("A release of Minecraft Java Edition."),
    "dimension": DIMENSION.described("Of every row that names none. Naming one gives the world its real height."),
    "ticks": TICK.described("The length of a run."),
    "seed": whole(-(2**63), 2**64 - 1).described("Seeds every random generator."),
    "block_updates": FLAG.described("With false, blocks ignore neighbours, power and time."),
    "tolerance": TOLERANCE.described("How far each number may be from its row in expect."),
    "expect_all_blocks": FLAG.described("With true, every change of a block or slot needs a row in expect."),
    "knockback": KNOCKBACK.described("A preset, or the settings of the 1.8.9 formula."),
    "duel": DUEL.described("Two players who fight by themselves, each with its style."),
    "camera": CAMERA.described("The view at the start."),
    "simulation_distance": whole(2, 32).described("With it, each player keeps the chunks this near ticking."),
    "chunks": list_of(CHUNK_AREA).described("Chunks that are lazy or unloaded. All others tick. Later entries win."),
    "include": list_of(INCLUDE).described("Schematics, placed before blocks and entities."),
    # `Layout` reads the entries, and only those that are new after an edit.
    "blocks": Value(read_list, list_of(BLOCK_ENTRY).schema).described("Cells and boxes. Later entries win."),
    "moving_blocks": list_of(MOVING_BLOCK).described("Blocks that a piston is moving at the start."),
    "pending_ticks": list_of(PENDING_TICK).described("Block ticks that are scheduled at the start."),
    "entities": list_of(ENTITY).described("In ticking order."),
    "actions": list_of(ACTION).described("An action of tick N takes effect before tick N runs."),
    "expect": list_of(EXPECTATION).described("What sandbox check compares."),
    **EXTENSIONS,
    "meta": ANYTHING.described("Free-form: kept on saving, never read."),
    "carried": list_of(WRAPPING).described("The regions, author and other data of converted schematics."),
}
SCENE: Final = table({}, SCENE_KEYS)


def json_schema() -> dict[str, Any]:
    return {"$schema": "http://json-schema.org/draft-07/schema#", "title": "Physics sandbox scene"} | SCENE.schema
