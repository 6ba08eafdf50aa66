"""What each server calls the knockback settings, where it keeps them, and what it does without them."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from sandbox.physics.state.knockback_profile import PROJECTILES

SIX_SETTINGS: Final = ("friction", "horizontal", "vertical", "vertical_limit", "extra_horizontal", "extra_vertical")
# The names by which players know them. They are not translated, since they stand in servers' files.
KNOWN_NAMES: Final = dict(
    zip(
        SIX_SETTINGS,
        ["Friction", "Horizontal", "Vertical", "VerticalLimit", "SprintHorizontalBoost", "SprintVerticalBoost"],
        strict=True,
    )
)
PROJECTILE_SETTINGS: Final = tuple(
    f"{case}_{axis}" for case in dict.fromkeys(PROJECTILES.values()) for axis in ("horizontal", "vertical")
)
PROFILE_NAME: Final = "*"
DEFAULT_WORLD: Final = "default"
FROM_THE_TOP: Final = "/"  # Begins a key that is not inside the profile's table.
# A server reads doubles, so its 0.4 is not the game's float.
DOUBLES: Final = {"horizontal": 0.4, "vertical": 0.4, "vertical_limit": 0.4}


class Server(NamedTuple):
    """A known server, or a key map of the user's."""

    name: str  # As `--server` takes it.
    title: str
    file: str
    place: tuple[str, ...]  # Of a profile's table.
    keys: Mapping[str, str]  # By the field of `KnockbackProfile`. Dots lead into nested tables.
    built_in: Mapping[str, Any] = DOUBLES  # What holds where the file is silent, if it is not our default.
    multiplies: bool = False  # Its friction is the reciprocal of ours.
    current: tuple[str, ...] = ()  # The key that names the profile in use.
    harmless: frozenset[str] = frozenset()  # Keys of the table that change no hit.

    @property
    def is_per_world(self) -> bool:
        return self.place[:2] == ("worlds", PROFILE_NAME)

    @property
    def is_json(self) -> bool:
        return self.file.lower().endswith(".json")

    @property
    def has_names(self) -> bool:
        return PROFILE_NAME in self.place

    def place_of(self, name: str) -> tuple[str, ...]:
        return tuple(name if part == PROFILE_NAME else part for part in self.place)

    def path_of(self, place: tuple[str, ...], field: str) -> tuple[str, ...]:
        key = self.keys[field]
        return (*(() if key.startswith(FROM_THE_TOP) else place), *key.removeprefix(FROM_THE_TOP).split("."))


def _keys(spellings: str, **more: str) -> dict[str, str]:
    return {field: key for field, key in zip(SIX_SETTINGS, spellings.split(), strict=True) if key != "-"} | more


_NACHO: Final = _keys(
    "friction-horizontal horizontal vertical vertical-max extra-horizontal extra-vertical",
    friction_vertical="friction-vertical", vertical_floor="vertical-min", stop_sprint="stop-sprint",
    **{field: "projectiles." + field.replace("_", ".") for field in PROJECTILE_SETTINGS},
)  # fmt: skip
_NACHO_BUILT_IN: Final = (
    DOUBLES | {"friction_vertical": 2.0, "vertical_floor": -1.0} | dict.fromkeys(PROJECTILE_SETTINGS, 0.4)
)
_WIND: Final = _NACHO | {
    field: field.replace("_", "-")
    for field in ("wtap_extra_horizontal", "wtap_extra_vertical", "add_horizontal", "add_vertical")
}
_WIND_BUILT_IN: Final = _NACHO_BUILT_IN | {
    "wtap_extra_horizontal": 0.5,
    "wtap_extra_vertical": 0.1,
    "double_root": True,
}
_CAMEL: Final = _keys("friction horizontal vertical verticalLimit extraHorizontal extraVertical")
_KEBAB: Final = _keys("friction horizontal vertical vertical-limit extra-horizontal extra-vertical")
_PREFIXED: Final = {field: f"knockback{key[0].upper()}{key[1:]}" for field, key in _CAMEL.items()}
_PLUGIN: Final = {field: f"knockback-{key}" for field, key in _KEBAB.items() if field != "friction"} | {
    "resistance_rule": "enable-knockback-resistance",
    "immunity_ticks": "/attack-frequency.playerDelay",
}
_IN_PROFILES: Final = ("knockback", "profiles", PROFILE_NAME)
_CURRENT: Final = ("knockback", "current")

WIND: Final = Server("windspigot", "WindSpigot", "knockback.yml", _IN_PROFILES, _WIND, _WIND_BUILT_IN, current=_CURRENT)
NACHO: Final = Server(
    "nachospigot", "NachoSpigot", "knockback.yml", _IN_PROFILES, _NACHO, _NACHO_BUILT_IN | {"extra_vertical": 0.05},
    multiplies=True, current=_CURRENT,
)  # fmt: skip
SPORTPAPER: Final = Server("sportpaper", "SportPaper", "sportpaper.yml", ("paper", "knockback"), _KEBAB)
# A plugin of modules, each of which can be switched off: see `plugin_modules`.
PLUGIN: Final = Server(
    "oldcombatmechanics", "OldCombatMechanics", "config.yml", ("old-player-knockback",), _PLUGIN,
    DOUBLES | {"resistance_rule": "ignore", "double_root": True}, harmless=frozenset(["enabled"]),
)  # fmt: skip
GENERIC: Final = Server("generic", "Generic", "settings.yml", (), KNOWN_NAMES)
SERVERS: Final = {
    server.name: server
    for server in (
        WIND,
        NACHO,
        Server("pandaspigot", "PandaSpigot", "pandaspigot.yml", ("worlds", PROFILE_NAME, "knockback"), _CAMEL),
        SPORTPAPER,
        Server("knockbackspigot", "KnockbackSpigot", "KnockbackSpigot.json", (), _PREFIXED),
        Server("minehq", "MineHQ", "knockback.json", ("profiles", PROFILE_NAME), _CAMEL),
        PLUGIN,
        GENERIC,
    )
}


def bare(key: str) -> str:
    """A name without its case and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", key).casefold())
