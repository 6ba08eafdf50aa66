"""The entities that a scene defines, and whether all that refers to them makes sense."""

from collections.abc import Iterable, Mapping
from typing import Any

from sandbox.files.errors import did_you_mean
from sandbox.files.limits import MAX_ENTITIES
from sandbox.physics.state.entity_kinds import EntityKind
from sandbox.physics.state.setup import ENTITY_KEYS, THROWABLE_FAMILIES, Action, Setup, copy_ids
from sandbox.scene.schema.entity_keys import action_keys
from sandbox.scene.schema.names import require_in_version
from sandbox.scene.schema.values import shown
from sandbox.scene.syntax.places import Place, Refusal
from sandbox.text import tr

PlacedEntity = tuple[Mapping[str, Any], Place]


def too_many_entities(place: Place) -> Refusal:
    return Refusal(place, tr("There are more entities than the limit of 100,000."))


def make_roster(entities: list[PlacedEntity], actions: Iterable[Action], version: str) -> dict[str, EntityKind]:
    """The kind of every entity by id, including those that actions create."""
    roster: dict[str, EntityKind] = {}
    placed_actions: list[tuple[Action, Place]] = [(action, ("actions", i)) for i, action in enumerate(actions)]
    for entity, place in entities:
        _define(roster, entity["id"], entity["type"], (*place, "id"))
    for (_, do, keys), place in placed_actions:
        if do == "spawn":
            for name in copy_ids(keys["id"], keys.get("copies", 1)):
                _define(roster, name, keys["type"], (*place, "id"))
        elif do == "throw":
            _define(roster, keys["as"], keys["type"], (*place, "as"))
    kinds = ENTITY_KEYS | {"type": "kind"}
    for entity, place in entities:
        _check_names(entity, kinds, roster, version, place)
    _check_vehicles(entities)
    for action, place in placed_actions:
        _check_names(action.keys, action_keys(action.do), roster, version, place)
        _check_roles(action, roster, place)
    return roster


def require_defined(name: str, roster: Mapping[str, EntityKind], place: Place) -> None:
    if name not in roster:
        alike = [known for known in roster if known.lower() == name.lower()]
        fix = did_you_mean(alike[0] if alike else name, alike or list(roster)[:2000]) or tr(
            'Define it in "entities", or by "spawn" or "throw".'
        )
        raise Refusal(place, tr("No entity has the id {id}.", id=shown(name)), fix)


def _define(roster: dict[str, EntityKind], name: str, kind: EntityKind, place: Place) -> None:
    if name in roster:
        raise Refusal(place, tr("The id {id} is used twice.", id=shown(name)), tr("Give each entity its own id."))
    if len(roster) == MAX_ENTITIES:
        raise too_many_entities(place[:-1])
    roster[name] = kind


def _check_names(
    keys: Mapping[str, Any], kinds: Mapping[str, str], roster: Mapping[str, EntityKind], version: str, place: Place
) -> None:
    for key, value in keys.items():
        if kinds.get(key) == "entity":
            require_defined(value, roster, (*place, key))
        elif kinds.get(key) in ("block", "kind"):
            require_in_version(value, version, (*place, key))


def _check_vehicles(entities: list[PlacedEntity]) -> None:
    vehicles = {entity["id"]: entity["vehicle"] for entity, _ in entities if "vehicle" in entity}
    for entity, place in entities:
        riders, name = set(), entity["id"]
        while name in vehicles:
            riders.add(name)
            name = vehicles.pop(name)
            if name in riders:
                raise Refusal((*place, "vehicle"), tr("{id} would ride on itself.", id=shown(name)))


def _check_roles(action: Action, roster: Mapping[str, EntityKind], place: Place) -> None:
    keys = action.keys
    if action.do == "input" and roster[keys["id"]].family != "player":
        raise Refusal((*place, "id"), tr("Only a player takes input, and {id} is not one.", id=shown(keys["id"])))
    if action.do == "throw" and keys["type"].family not in THROWABLE_FAMILIES:
        problem = tr("{name} cannot be thrown.", name=keys["type"].name)
        raise Refusal((*place, "type"), problem, tr('Use "spawn" with a velocity instead.'))
    if action.do == "attack" and roster[keys["target"]].family not in ("player", "mob"):
        problem = tr("Only a player or a mob can be attacked, and {id} is neither.", id=shown(keys["target"]))
        raise Refusal((*place, "target"), problem)
    if action.do == "attack" and keys["id"] == keys["target"]:
        raise Refusal((*place, "target"), tr("An entity cannot attack itself."))
    if action.do == "set" and "dimension" in keys and "pos" not in keys:
        raise Refusal((*place, "dimension"), tr('To move an entity to a dimension, give its "pos" there too.'))
    if action.do in ("set", "spawn") and keys.get("vehicle") == keys["id"]:
        raise Refusal((*place, "vehicle"), tr("{id} would ride on itself.", id=shown(keys["id"])))


def makers(setup: Setup) -> list[Mapping[str, Any]]:
    """The keys of each starting entity and of each `spawn`."""
    return [*setup.entities, *(action.keys for action in setup.actions if action.do == "spawn")]


def leading_entity(setup: Setup) -> str | None:
    """The one that the scene is most likely about: what is thrown, hit or steered, or else not a player."""
    for verb, key in [("throw", "as"), ("attack", "target"), ("input", "id")]:
        if action := next((action for action in setup.actions if action.do == verb), None):
            return str(action.keys[key])
    simulated = (entity for entity in makers(setup) if entity["type"].family != "inert" and entity.get("copies", 1))
    entity = min(simulated, key=lambda entity: entity["type"].name == "player", default=None)
    return copy_ids(entity["id"], min(entity.get("copies", 1), 2))[0] if entity else None
