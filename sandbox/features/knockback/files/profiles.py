"""Profiles as people name them: a preset, a file, or a few settings."""

import re
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, Final, NamedTuple

from sandbox.features.knockback.files.server_files import read_server_file
from sandbox.features.knockback.files.servers import KNOWN_NAMES, bare
from sandbox.files.errors import SceneError, did_you_mean
from sandbox.files.reading import read_text
from sandbox.physics.state.knockback_profile import PRESETS, VANILLA, KnockbackProfile
from sandbox.scene.loading import load
from sandbox.scene.schema.keys import KNOCKBACK
from sandbox.scene.syntax.parsing import parse_scene
from sandbox.scene.syntax.places import naming_file
from sandbox.text import tr
from sandbox.text.numbers import number_or_text, plainly_typed

_FIELDS: Final = {bare(field.name): field.name for field in fields(KnockbackProfile)} | {
    bare(name): field for field, name in KNOWN_NAMES.items()
}


class NamedProfile(NamedTuple):
    name: str
    profile: KnockbackProfile | None  # None is the version's own rule.
    remarks: tuple[str, ...] = ()


def profile_table(profile: KnockbackProfile) -> dict[str, Any]:
    """As a scene has it: the six settings, and whatever else is not the default."""
    values = {field.name: getattr(profile, field.name) for field in fields(profile)}
    return {key: value for key, value in values.items() if key in KNOWN_NAMES or value != getattr(VANILLA, key)}


def scene_knockback(profile: KnockbackProfile | None) -> str | dict[str, Any]:
    """The value of a scene's `knockback`."""
    preset = next((name for name, known in PRESETS.items() if known == profile), None)
    return preset or profile_table(profile or VANILLA)


def typed_pairs(text: str, fix: str) -> dict[str, Any]:
    """`key=value,key=value`. `fix` gives an example."""
    pairs: dict[str, Any] = {}
    for part in filter(str.strip, re.split("[,;]", plainly_typed(text))):
        key, is_pair, value = (each.strip() for each in part.partition("="))
        if not is_pair:
            raise SceneError(tr('"{text}" is not a setting.', text=key), text, fix=fix)
        pairs[key] = {"true": True, "false": False}.get(value.lower(), number_or_text(value))
    return pairs


def read_settings(text: str) -> dict[str, Any]:
    """`horizontal=0.38,VerticalLimit=0.45`, by field."""
    typed = typed_pairs(text, tr("Write them as horizontal=0.35,vertical=0.36."))
    settings = {_FIELDS.get(bare(key), key): value for key, value in typed.items()}
    with naming_file(text):
        checked = KNOCKBACK.read(settings, ())
    return {key: getattr(checked, key) for key in settings}


def find_profiles(text: str, server: str | None = None, every: bool = False) -> list[NamedProfile]:
    """`kohi`, `knockback.yml`, `knockback.yml:combo` or `scene.toml`, any of them followed by `,key=value`s.

    A file with several profiles gives the one in use, or with `every` all of them, that one first.
    """
    changes = None if Path(text).exists() else re.search(r"(^|[,，])[^,，=＝]*[=＝].*", text)
    if changes is None:
        return _find(text, server, every)
    settings = read_settings(changes[0].lstrip(",，"))
    base = _find(text[: changes.start()] or "vanilla", server, every=False)[0]
    name = text if changes.start() else f"vanilla,{text.lstrip(',，')}"
    return [NamedProfile(name, replace(base.profile or VANILLA, **settings), base.remarks)]


def _find(text: str, server: str | None, every: bool) -> list[NamedProfile]:
    if (preset := "vanilla" if text == "原版" else text.lower()) in PRESETS:
        return [NamedProfile(preset, PRESETS[preset])]
    file, _, name = (text, "", "") if Path(text).exists() else text.rpartition("：" if "：" in text else ":")
    path = Path(file)
    if not path.is_file():
        fix = did_you_mean(text.lower(), PRESETS) or tr("The presets are: {names}.", names=", ".join(PRESETS))
        raise SceneError(tr("There is no such preset or file."), text, fix=fix)
    if _is_scene(path):
        return [NamedProfile(path.stem, load(path).setup.knockback)]
    found = read_server_file(path, server)
    names = sorted(found.profiles, key=lambda own: own != found.current) if every and not name else [name]
    chosen = {each or found.current: found.named(each) for each in names}
    return [
        NamedProfile(f"{path.stem}:{label}", each.profile, tuple(f"{label}: {line}" for line in each.remarks))
        for label, each in chosen.items()
    ]


def _is_scene(path: Path) -> bool:
    """Servers have JSON files too, but none lists entities."""
    with suppress(SceneError):
        if path.suffix.lower() == ".json":
            return "entities" in parse_scene(read_text(path), "")
    return path.suffix.lower() == ".toml"
