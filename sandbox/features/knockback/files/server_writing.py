"""Writing a profile into a server's configuration."""

import json
import math
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from sandbox.features.knockback.files.config_text import ConfigText, Entry, KeyPath, read_config
from sandbox.features.knockback.files.folding import differing, folded, in_force, is_same
from sandbox.features.knockback.files.key_maps import find_server
from sandbox.features.knockback.files.plugin_modules import is_switched_off, modesets, module_remarks
from sandbox.features.knockback.files.recognising import current_name, identify, other_keys, profile_places
from sandbox.features.knockback.files.server_files import (
    FOLLOWERS,
    LARGEST_SETTING,
    key_path,
    read_profile,
)
from sandbox.features.knockback.files.servers import (
    DEFAULT_WORLD,
    PLUGIN,
    PROJECTILE_SETTINGS,
    SERVERS,
    SIX_SETTINGS,
    Server,
)
from sandbox.files.errors import SceneError
from sandbox.files.writing import write_file
from sandbox.physics.state.knockback_profile import VANILLA, KnockbackProfile
from sandbox.text import tr


class Update(NamedTuple):
    """What writing a profile would do to a file."""

    before: str
    after: str
    content: bytes
    remarks: list[str]  # What the user should know.


def planned_update(path: Path, profile: KnockbackProfile, given: str | None, name: str | None) -> Update:
    """`given` is a server's name or a key map. Without a `name`, the profile in use is overwritten."""
    server = find_server(given, path)
    config = read_config(path) if path.exists() else ConfigText("", str(path), is_json=False)
    before = config.text
    if not config.is_blank:
        server = identify(config, server)
    elif server is None:
        fix = tr("Add --server with one of: {names}.", names=", ".join(SERVERS))
        raise SceneError(tr("The file is new, so it cannot tell which server it is for."), str(path), fix=fix)
    elif not before.strip():
        config = ConfigText("", str(path), server.is_json or path.suffix.lower() == ".json")
    remarks = _store(config, profile, server, name)
    return Update(before, config.text, config.content(), remarks)


def write_server_file(
    path: Path, profile: KnockbackProfile, given: str | None = None, name: str | None = None
) -> list[str]:
    """Change the file if it exists, and else make it. Returns what the user should know."""
    update = planned_update(path, profile, given, name)
    write_file(path, update.content)
    return update.remarks


def server_text(profile: KnockbackProfile, server: Server, name: str | None = None) -> tuple[str, list[str]]:
    """A new file's text, and what the user should know."""
    config = ConfigText("", "", server.is_json)
    remarks = _store(config, profile, server, name)
    return config.text, remarks


def _store(config: ConfigText, profile: KnockbackProfile, server: Server, name: str | None) -> list[str]:
    chosen, place = _place_for(config, server, name)
    if server.current and not config.entries(()):
        config.set(server.current[:-1], {server.current[-1]: json.dumps(chosen, ensure_ascii=False)})
    wanted = folded(profile, server.keys)
    for table, values in _changes(config, wanted, server, place).items():
        config.set(table, values)

    remarks = []
    if not name and len(profile_places(config, server)) > 1:
        remarks.append(tr('No name was given, so the settings go to "{name}".', name=chosen))
    if server is PLUGIN:
        remarks += module_remarks(config)
        if without := [each for each in modesets(config) if is_switched_off(config, place[0], each)]:
            remarks.append(tr("Players in these modesets do not get the settings: {names}.", names=", ".join(without)))
    if (written := read_profile(config, server, place)) and (lost := differing(wanted, written)):
        remarks.append(
            tr("{server} has no setting for these, so its hits will differ: {keys}.",
               server=server.title, keys=", ".join(lost))
        )  # fmt: skip
    if foreign := other_keys(config, server, place)[1]:
        remarks.append(
            tr("These keys were left as they are, and may change the hits: {keys}.", keys=", ".join(foreign))
        )
    if server.current and (in_use := current_name(config, server)) not in (chosen, None):
        key = ".".join(server.current)
        remarks.append(tr('The server still uses the profile "{name}": see {key}.', name=in_use, key=key))
    return remarks


def _changes(
    config: ConfigText, profile: KnockbackProfile, server: Server, place: KeyPath
) -> dict[KeyPath, dict[str, str]]:
    """By table: each key that holds another value, and each missing one whose built-in value would change a hit."""
    changes: dict[KeyPath, dict[str, str]] = defaultdict(dict)
    is_new, built_in = not config.entries(place), KnockbackProfile(**server.built_in)
    for field in server.keys:
        path = key_path(config, server, place, field)
        entry, value, is_open = config.entry(path), in_force(profile, field), getattr(profile, field) is None
        if is_open and field in PROJECTILE_SETTINGS and not is_new:
            continue  # The profile says nothing of them, so the owner's own stay.
        is_off = server is PLUGIN and is_switched_off(config, path[0])
        if field == "immunity_ticks" and value == 20 and (entry is None or is_off):
            continue
        if is_off and (switch := config.entry((path[0], "enabled"))) and switch.flag is False:
            changes[path[:1]]["enabled"] = "true"
        stored = _stored(value, field, server)
        if entry is None:
            unsaid = getattr(built_in, field) is None and is_open
            is_right = unsaid or is_same(field, stored, _stored(in_force(built_in, field), field, server))
            is_due = is_new or field in (*SIX_SETTINGS, *FOLLOWERS) or not is_right
        else:
            is_due = not (_holds(entry, stored) or (is_open and is_same(field, stored, entry.number)))
        if is_due:
            changes[path[:-1]][path[-1]] = _spelled(stored)
    return changes


def _place_for(config: ConfigText, server: Server, name: str | None) -> tuple[str, KeyPath]:
    places = profile_places(config, server)
    if server is PLUGIN and name in modesets(config):  # They share one table.
        name = None
    name = name or current_name(config, server) or (DEFAULT_WORLD if server.is_per_world else None)
    if name and name not in places and not server.is_per_world:
        name = next((own for own in places if own.lower() == name.lower()), name)
    if name in places:
        return name, places[name]
    if places and (name is None or not server.has_names):
        problem = tr('There is no profile "{name}".', name=name) if name else tr("The file has several profiles.")
        raise SceneError(problem, config.file, fix=tr("Name one of: {names}.", names=", ".join(places)))
    return name or "custom", server.place_of(name or "custom")


def _stored(value: Any, field: str, server: Server) -> float:
    """In the server's terms. The game's 0.4f becomes 0.4."""
    if field == "resistance_rule":
        return bool(value == "scale")
    if server.multiplies and field.startswith("friction"):
        return 0.0 if value >= LARGEST_SETTING else float(1.0 / value)
    return 0.4 if value == VANILLA.horizontal else value


def _holds(entry: Entry, value: float) -> bool:
    return entry.flag is value if isinstance(value, bool) else math.isclose(entry.number, value, rel_tol=1e-14)


def _spelled(value: float) -> str:
    """A number has a point and no exponent, which every YAML reader takes for a double."""
    if isinstance(value, int):
        return str(value).lower()
    text = f"{value:.12f}".rstrip("0")
    return text + "0" if text.endswith(".") else text
