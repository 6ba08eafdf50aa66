"""What the keys and actions of a scene are called."""

from typing import Final

from sandbox.scene.edits.rows import Entry, without_keys
from sandbox.text import phrase, point, tr
from sandbox.ui.panels.field_names import field_label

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
# Any other is called as the inspector calls the field.
_KEY_NAMES: Final = {
    "tick": phrase("Tick"), "id": phrase("Id"), "type": phrase("Type"), "no_gravity": phrase("No gravity"),
    "invulnerable": phrase("Invulnerable"), "entity_id": phrase("Game's number"), "age": phrase("Age"),
    "vehicle": phrase("Rides on"), "no_ai": phrase("No AI"), "baby": phrase("Baby"), "effects": phrase("Effects"),
    "server_vel": phrase("Server velocity"), "marker": phrase("Marker"), "invisible": phrase("Invisible"),
    "size": phrase("Size"), "leather_boots": phrase("Leather boots"),
    "knockback_resistance": phrase("Knockback resistance"),
    "explosion_knockback_resistance": phrase("Blast knockback resistance"),
    "blast_protection": phrase("Blast Protection"), "movement_efficiency": phrase("Movement efficiency"),
    "attack_speed": phrase("Attack speed"), "immunity_ticks": phrase("Immunity ticks"),
    "pickup_delay": phrase("Pickup delay"), "acceleration_power": phrase("Acceleration"), "power": phrase("Power"),
    "state": phrase("Block state"), "copies": phrase("Copies"), "keys": phrase("Keys"), "as": phrase("New id"),
    "spread": phrase("Spread"), "target": phrase("Target"), "level": phrase("Knockback level"),
    "elytra": phrase("Elytra"), "flight": phrase("Flight duration"), "damage": phrase("Damage"),
    "ping_ticks": phrase("Ping in ticks"), "cooldown": phrase("Attack cooldown"), "enabled": phrase("Takes items"),
    "push": phrase("Engine's push"), "contents": phrase("Contents"), "page": phrase("Page"), "pages": phrase("Pages"),
    "output": phrase("Output"), "disabled_slots": phrase("Disabled slots"),
}  # fmt: skip


def key_name(key: str) -> str:
    return tr(_KEY_NAMES[key]) if key in _KEY_NAMES else field_label(key)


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
