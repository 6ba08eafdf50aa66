"""What the fields of an entity are called: by us, by Yarn and by Mojang."""

from typing import NamedTuple

from sandbox.text import phrase, tr


class FieldName(NamedTuple):
    label: str
    yarn: str = ""
    mojang: str = ""


# In the inspector's order. Any other field follows, under its own name.
FIELD_NAMES = {
    "pos": FieldName(phrase("Position"), "pos", "position"),
    "vel": FieldName(phrase("Velocity"), "velocity", "deltaMovement"),
    "piston_movement_delta": FieldName(phrase("Piston movement"), "pistonMovementDelta", "pistonDeltas"),
    "supporting_block": FieldName(phrase("Supporting block"), "supportingBlockPos", "mainSupportingBlockPos"),
    "landing_block": FieldName(phrase("Landing block"), "getLandingPos", "getOnPosLegacy"),
    "on_ground": FieldName(phrase("On the ground"), "onGround", "onGround"),
    "horizontal_collision": FieldName(phrase("Horizontal collision"), "horizontalCollision", "horizontalCollision"),
    "vertical_collision": FieldName(phrase("Vertical collision"), "verticalCollision", "verticalCollision"),
    "stuck_multiplier": FieldName(phrase("Stuck multiplier"), "movementMultiplier", "stuckSpeedMultiplier"),
    "piston_displacement": FieldName(phrase("Actual piston displacement")),
    "server_vel": FieldName(phrase("Velocity on the server")),
    "health": FieldName(phrase("Health")),
    "fuse": FieldName(phrase("Fuse")),
    "yaw": FieldName(phrase("Yaw"), "yaw", "yRot"),
    "pitch": FieldName(phrase("Pitch"), "pitch", "xRot"),
    "fall_distance": FieldName(phrase("Fall distance"), "fallDistance", "fallDistance"),
    "water_depth": FieldName(phrase("Depth in water")),
    "lava_depth": FieldName(phrase("Depth in lava")),
    "vehicle": FieldName(phrase("Vehicle"), "vehicle", "vehicle"),
    "dimension": FieldName(phrase("Dimension")),
    "frozen": FieldName(phrase("Frozen")),
    "portal_cooldown": FieldName(phrase("Portal cooldown"), "portalCooldown", "portalCooldown"),
    "gliding": FieldName(phrase("Gliding"), "isGliding", "isFallFlying"),
    "pose": FieldName(phrase("Pose"), "pose", "pose"),
    "location": FieldName(phrase("Surroundings")),
    "owner": FieldName(phrase("Owner")),
    "left_owner": FieldName(phrase("Has left its owner")),
    "in_ground": FieldName(phrase("Stuck in a block")),
    "fire": FieldName(phrase("Burning ticks"), "fireTicks", "remainingFireTicks"),
    "block": FieldName(phrase("Block")),
    "lifetime": FieldName(phrase("Lifetime")),
    "facing": FieldName(phrase("Facing")),
    "rotation": FieldName(phrase("Rotation")),
    "item": FieldName(phrase("Item")),
    "count": FieldName(phrase("Count")),
    "sprinting": FieldName(phrase("Sprinting")),
    "sneaking": FieldName(phrase("Sneaking")),
    "fuel": FieldName(phrase("Fuel")),
    "items": FieldName(phrase("Items")),
    "enabled": FieldName(phrase("Enabled")),
    "box": FieldName(phrase("Collision box"), "boundingBox", "bb"),
}


def field_label(field: str) -> str:
    return tr(FIELD_NAMES[field].label) if field in FIELD_NAMES else field


def field_origin(field: str) -> str:
    """Its name in conditions and scenes, then in the game's code."""
    name = FIELD_NAMES.get(field)
    return f"{field}\nYarn: {name.yarn}\nMojang: {name.mojang}" if name and name.yarn else field
