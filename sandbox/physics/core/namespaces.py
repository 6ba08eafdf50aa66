"""We keep the game's own names without `minecraft:`, and a mod's with its namespace."""


def namespaced(name: str) -> str:
    return name if ":" in name else f"minecraft:{name}"
