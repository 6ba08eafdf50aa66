"""Reading the knockback profiles in a server's configuration."""

import math
from pathlib import Path
from typing import Any, Final, NamedTuple

from sandbox.features.knockback.files.config_text import ConfigText, Entry, KeyPath, read_config
from sandbox.features.knockback.files.key_maps import find_server
from sandbox.features.knockback.files.plugin_modules import is_switched_off, modesets, module_remarks
from sandbox.features.knockback.files.recognising import current_name, identify, other_keys, profile_places
from sandbox.features.knockback.files.servers import DEFAULT_WORLD, GENERIC, PLUGIN, SPORTPAPER, Server, bare
from sandbox.files.errors import SceneError
from sandbox.physics.state.knockback_profile import VANILLA, KnockbackProfile
from sandbox.scene.schema.values import suggestion
from sandbox.text import tr

SERVER_SUFFIXES: Final = (".yml", ".yaml", ".json")
LARGEST_SETTING: Final = 1e6
# Each of these follows the setting beside it while it is None.
FOLLOWERS: Final = {
    "friction_vertical": "friction", "wtap_extra_horizontal": "extra_horizontal",
    "wtap_extra_vertical": "extra_vertical",
}  # fmt: skip


class ServerProfile(NamedTuple):
    profile: KnockbackProfile | None  # None if the file leaves hits to the version's own rule.
    remarks: list[str]  # Only what makes a hit differ from what the owner would expect.


class ServerFile(NamedTuple):
    path: Path
    server: Server
    profiles: dict[str, ServerProfile]
    current: str | None  # The profile in use, if the file says or has only one.

    def named(self, name: str | None) -> ServerProfile:
        """Without a name, the one in use."""
        if not name or (self.server is PLUGIN and name == DEFAULT_WORLD and name not in self.profiles):
            name = self.current
        if name is None:
            fix = tr("Name one of: {names}.", names=", ".join(self.profiles))
            raise SceneError(tr("The file has several profiles."), str(self.path), fix=fix)
        if name in self.profiles:
            return self.profiles[name]
        if self.server.is_per_world:
            remark = tr('The world "{name}" has no entry, so it uses "default".', name=name)
            return ServerProfile(self.profiles[DEFAULT_WORLD].profile, [remark, *self.profiles[DEFAULT_WORLD].remarks])
        for own, found in self.profiles.items():
            if own.lower() == name.lower():
                return found
        problem = tr('There is no profile "{name}".', name=name)
        raise SceneError(problem, str(self.path), fix=suggestion(name, self.profiles))


def read_server_file(path: Path, given: str | None = None) -> ServerFile:
    """`given` is a server's name or a key map. Without it, raises `AmbiguousServer` or `UnknownServer` if need be."""
    config = read_config(path)
    server = identify(config, find_server(given, path))
    places, current = profile_places(config, server), current_name(config, server)
    if server.is_per_world or (not server.has_names and not places):
        places, current = {DEFAULT_WORLD: server.place_of(DEFAULT_WORLD)} | places, DEFAULT_WORLD
    if server is PLUGIN and (names := modesets(config)):
        places, current = dict.fromkeys(names, server.place), names[0]
    if not places:
        raise SceneError(tr("There are no knockback settings of {server} here.", server=server.title), str(path))
    profiles = {
        name: ServerProfile(read_profile(config, server, place, name), _remarks(config, server, place, name))
        for name, place in places.items()
    }
    chosen = config.entry(server.current) if server.current else None
    if chosen and current and chosen.text.lower() != current.lower():
        remark = tr(
            '{key} names "{name}", which is not in the file, so this profile is taken.',
            key=".".join(server.current),
            name=chosen.text[:40],
        )
        profiles[current].remarks.append(remark)
    return ServerFile(path, server, profiles, current)


def key_path(config: ConfigText, server: Server, place: KeyPath, field: str) -> KeyPath:
    path = server.path_of(place, field)
    if server is GENERIC:  # No server reads these, so any spelling will do.
        return next(((*place, key) for key in config.entries(place) if bare(key) == bare(path[-1])), path)
    return path


def read_profile(
    config: ConfigText, server: Server, place: KeyPath, modeset: str | None = None
) -> KnockbackProfile | None:
    if server is PLUGIN and is_switched_off(config, place[0], modeset):
        return None
    settings = dict(server.built_in)
    for field in server.keys:
        path = key_path(config, server, place, field)
        if (entry := config.entry(path)) and not (server is PLUGIN and is_switched_off(config, path[0], modeset)):
            where = tr("line {line}, {place}", line=entry.line, place=".".join(path))
            settings[field] = _setting(entry, field, server, config.file, where)
    for field, leader in FOLLOWERS.items():
        if settings.get(field) == settings.get(leader, getattr(VANILLA, leader)):
            del settings[field]
    return KnockbackProfile(**settings)


def _remarks(config: ConfigText, server: Server, place: KeyPath, name: str) -> list[str]:
    dead, foreign = other_keys(config, server, place)
    remarks = [
        tr(
            "{server} never reads {key}, so it does nothing. Its key is {right}.",
            server=server.title,
            key=key,
            right=right,
        )
        for key, right in dead.items()
    ]
    if foreign:
        remarks.append(tr("These keys are not simulated: {keys}.", keys=", ".join(foreign)))
    if server is SPORTPAPER and ("knockback",) in config.tables():
        remarks.append(tr("SportPaper ignores a top-level knockback table. It reads paper.knockback."))
    if server is PLUGIN:
        remarks += module_remarks(config, name)
    return remarks


def _setting(entry: Entry, field: str, server: Server, file: str, place: str) -> Any:
    if field == "resistance_rule" or isinstance(getattr(VANILLA, field), bool):
        if entry.flag is None:
            raise SceneError(tr('"{text}" is neither true nor false.', text=entry.text[:40]), file, place)
        if field == "resistance_rule":
            return "scale" if entry.flag else server.built_in.get(field, "chance")
        return entry.flag
    value = entry.number
    if not abs(value) <= LARGEST_SETTING:
        fix = tr("A server needs a decimal point, not a comma.") if "," in entry.text else ""
        raise SceneError(tr('"{text}" is not a number within ±1,000,000.', text=entry.text[:40]), file, place, fix)
    if field in ("immunity_ticks", "base_level"):
        return min(max(math.trunc(value), 0), 32767)
    if not field.startswith("friction"):
        return value
    if server.multiplies:
        return 1.0 / value if abs(value) > 1.0 / LARGEST_SETTING else LARGEST_SETTING
    if abs(value) < 1e-9:
        raise SceneError(tr("Velocity is divided by the friction, so it cannot be 0."), file, place)
    return value
