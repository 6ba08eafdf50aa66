"""Which of OldCombatMechanics' modules act. A modeset is a list of them, and each player is in one modeset."""

from collections.abc import Iterator

from sandbox.features.knockback.files.config_text import ConfigText
from sandbox.features.knockback.files.servers import PLUGIN
from sandbox.text import tr

(KNOCKBACK_MODULE,) = PLUGIN.place
_MODULES = dict.fromkeys(PLUGIN.path_of(PLUGIN.place, field)[0] for field in PLUGIN.keys)


def _lists(config: ConfigText, module: str, *path: str) -> bool:
    return module in map(str.lower, config.listed(path))


def _holders(config: ConfigText, module: str) -> list[str]:
    return [name for name in config.entries(("modesets",)) if _lists(config, module, "modesets", name)]


def modesets(config: ConfigText) -> list[str]:
    """The one that players begin in comes first. Empty if the choice changes no hit."""
    if not any(_holders(config, module) and not is_switched_off(config, module) for module in _MODULES):
        return []
    # A world's first modeset is its default. Older files have no entry for all worlds, but name the main one.
    worlds = ("__default__", "world", *config.entries(("worlds",)))
    first = next((name.lower() for world in worlds for name in config.listed(("worlds", world))), "")
    return sorted(config.entries(("modesets",)), key=lambda name: name.lower() != first)


def is_switched_off(config: ConfigText, module: str, modeset: str | None = None) -> bool:
    """In that modeset or, with None, in all of them."""
    switch = config.entry((module, "enabled"))
    if _lists(config, module, "disabled_modules") or (switch is not None and switch.flag is False):
        return True
    if _lists(config, module, "always_enabled_modules"):
        return False
    if holders := _holders(config, module):
        return modeset is not None and modeset not in holders
    # Before there was such a list, a module of no modeset was always on.
    return config.entry(("always_enabled_modules",)) is not None


def module_remarks(config: ConfigText, modeset: str | None = None) -> Iterator[str]:
    if is_switched_off(config, KNOCKBACK_MODULE, modeset):
        yield tr("The module {module} is switched off, so hits follow the version's own rule.", module=KNOCKBACK_MODULE)
        delay = PLUGIN.path_of(PLUGIN.place, "immunity_ticks")
        if (entry := config.entry(delay)) and not is_switched_off(config, delay[0], modeset):
            yield tr(
                "{key} is not part of that rule. In a scene, give the victim immunity_ticks = {ticks}.",
                key=".".join(delay), ticks=entry.text[:40],
            )  # fmt: skip
        return
    for module in _MODULES:  # Before modesets, each had a list of worlds.
        if (worlds := config.listed((module, "worlds"))) and not is_switched_off(config, module, modeset):
            is_blacklist = (entry := config.entry(("worlds-is-blacklist",))) and entry.flag
            yield tr(
                "The module {module} does not act in these worlds: {names}."
                if is_blacklist
                else "The module {module} acts only in these worlds: {names}.",
                module=module, names=", ".join(worlds),
            )  # fmt: skip
