"""What the keys and actions of a scene are called."""

from typing import Final

from sandbox.scene.edits.rows import Entry, without_keys
from sandbox.text import phrase, point, tr

ACTION_NAMES: Final = {
    "extend": phrase("Extend a piston"), "retract": phrase("Retract a piston"), "set_block": phrase("Set a block"),
    "use": phrase("Use a block"), "update": phrase("Update a block"), "spawn": phrase("Spawn an entity"),
    "set": phrase("Change an entity"), "input": phrase("Hold keys"), "throw": phrase("Throw a projectile"),
    "attack": phrase("Attack"), "explode": phrase("Explode"), "turn_page": phrase("Turn a page"),
    "turn_frame": phrase("Turn a frame's item"),
}  # fmt: skip
INPUT_NAMES: Final = {
    "forward": phrase("forward"), "back": phrase("back"), "left": phrase("left"), "right": phrase("right"),
    "jump": phrase("jump"), "sneak": phrase("sneak"), "sprint": phrase("sprint"),
}  # fmt: skip
_KEY_NAMES: Final = {
    "tick": phrase("Tick"), "id": phrase("Id"), "type": phrase("Type"), "pos": phrase("Position"),
    "vel": phrase("Velocity"), "yaw": phrase("Yaw"), "pitch": phrase("Pitch"), "on_ground": phrase("On the ground"),
    "no_gravity": phrase("No gravity"), "invulnerable": phrase("Invulnerable"), "entity_id": phrase("Game's number"),
    "age": phrase("Age"), "vehicle": phrase("Rides on"), "stuck_multiplier": phrase("Stuck multiplier"),
    "fall_distance": phrase("Fall distance"), "no_ai": phrase("No AI"), "baby": phrase("Baby"),
    "health": phrase("Health"), "effects": phrase("Effects"), "sprinting": phrase("Sprinting"),
    "sneaking": phrase("Sneaking"), "server_vel": phrase("Server velocity"), "marker": phrase("Marker"),
    "invisible": phrase("Invisible"), "size": phrase("Size"), "leather_boots": phrase("Leather boots"),
    "knockback_resistance": phrase("Knockback resistance"),
    "explosion_knockback_resistance": phrase("Blast knockback resistance"),
    "blast_protection": phrase("Blast Protection"), "movement_efficiency": phrase("Movement efficiency"),
    "attack_speed": phrase("Attack speed"), "immunity_ticks": phrase("Immunity ticks"), "fuse": phrase("Fuse"),
    "block": phrase("Block"), "item": phrase("Item"), "count": phrase("Count"), "pickup_delay": phrase("Pickup delay"),
    "owner": phrase("Owner"), "left_owner": phrase("Has left its owner"), "in_ground": phrase("Stuck in a block"),
    "acceleration_power": phrase("Acceleration"), "power": phrase("Power"), "facing": phrase("Facing"),
    "rotation": phrase("Rotation"), "state": phrase("Block state"), "copies": phrase("Copies"), "keys": phrase("Keys"),
    "as": phrase("New id"), "spread": phrase("Spread"), "target": phrase("Target"), "level": phrase("Knockback level"),
    "dimension": phrase("Dimension"), "portal_cooldown": phrase("Portal cooldown"), "elytra": phrase("Elytra"),
    "gliding": phrase("Gliding"), "flight": phrase("Flight duration"), "lifetime": phrase("Lifetime"),
    "damage": phrase("Damage"), "ping_ticks": phrase("Ping in ticks"), "cooldown": phrase("Attack cooldown"),
    "items": phrase("Items"), "enabled": phrase("Takes items"), "fuel": phrase("Fuel"), "push": phrase("Engine's push"),
    "contents": phrase("Contents"), "page": phrase("Page"), "pages": phrase("Pages"), "output": phrase("Output"),
    "disabled_slots": phrase("Disabled slots"), "fire": phrase("Burning ticks"),
}  # fmt: skip


def key_name(key: str) -> str:
    return tr(_KEY_NAMES.get(key, key))


def action_name(do: str) -> str:
    return tr(ACTION_NAMES.get(do, do))


def action_details(entry: Entry) -> str:
    """Whom or what it is about."""
    if "when" in entry:
        return tr("{details} (waits)", details=action_details(without_keys(entry, "when")))
    if entry["do"] == "input":
        return f"{entry['id']}: {' '.join(tr(INPUT_NAMES.get(key, key)) for key in entry['keys']) or '–'}"
    if "id" in entry:
        return " → ".join(entry[key] for key in ("id", "target", "as") if key in entry)
    return f"{point(entry['pos'])} {entry.get('state', '')}".strip()
