"""Warnings about the parts of a scene that will not act as they do in the game."""

from collections import Counter
from collections.abc import Iterator, Mapping

from sandbox.physics.entities.kinds import EntityKind
from sandbox.physics.setup import Setup
from sandbox.scene.layout import Layout
from sandbox.text import tr


def scene_warnings(setup: Setup, layout: Layout, kinds: Mapping[str, EntityKind]) -> Iterator[str]:
    entities = Counter(kind.name for kind in kinds.values() if kind.family == "inert")
    if entities:
        yield tr("These entities are drawn but not simulated: {list}.", list=entities)
