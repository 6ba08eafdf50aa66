"""The viewer's features. Each module or package here is found by its presence: see `sandbox.ui.feature`."""

import importlib
import pkgutil

from sandbox.ui.feature import Feature


def module_names() -> list[str]:
    return [f"{__name__}.{module.name}" for module in pkgutil.iter_modules(__path__)]


def features_in(module_name: str) -> list[type[Feature]]:
    """The subclasses of `Feature` that a module defines, or that a package exports from its own modules."""
    return [
        value
        for value in vars(importlib.import_module(module_name)).values()
        if isinstance(value, type) and issubclass(value, Feature) and value.__module__.startswith(module_name)
    ]
