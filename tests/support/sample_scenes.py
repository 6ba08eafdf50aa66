"""Scenes that use every key, and a way to tell whether two scenes are the same."""

import copy
import dataclasses
import math

from sandbox.scene import SceneError, load

PISTON_CHEST = """\
format = 1
title = "活塞 against a chest"
version = "1.21"
ticks = 4

blocks = [
  { from = [-2, 63, -2], to = [4, 63, 2], state = "stone" },
  { pos = [0, 64, 0], state = "piston[facing=east,extended=true]" },
  { pos = [1, 64, 0], state = "piston_head[facing=east]" },
  { pos = [2, 64, 0], state = "chest" },
]

entities = [{ id = "stand", type = "armor_stand", pos = [1.8125, 64, 0.5] }]

actions = [{ tick = 1, do = "retract", pos = [0, 64, 0] }]

expect = [{ tick = 2, id = "stand", pos = [1.27, 64, 0.5], tolerance = 1e-9 }]
"""


def everything():
    return {
        "format": 1,
        "title": {"en": "All keys", "zh": "全部"},
        "about": 'Two\nlines with "quotes" and a \\',
        "version": "1.21",
        "ticks": 6,
        "seed": 7,
        "block_updates": True,
        "tolerance": 1e-9,
        "expect_all_blocks": False,
        "knockback": {"friction": 2.0, "always_extra_vertical": True, "base_level": 1},
        "camera": {"target": [0, 64, 0], "yaw": 30, "pitch": 20, "distance": 8, "orthographic": True, "follow": "a"},
        "blocks": [
            {"from": [-3, 63, -3], "to": [6, 63, 6], "state": "stone"},
            {"pos": [0, 64, 0], "state": "sticky_piston[facing=east]"},
            {"pos": [3, 64, 3], "state": "hopper", "items": [{"slot": 1, "item": "ender_pearl", "count": 3}]},
            {"pos": [4, 64, 3], "state": "comparator[facing=west]", "output": 1},
            {"pos": [5, 64, 5], "state": "lever[face=floor]"},
            {"pos": [6, 64, 6], "state": "create:shaft[axis=x]", "inert": True},
        ],
        "moving_blocks": [{"pos": [2, 66, 2], "state": "slime_block", "facing": "up", "progress": 0.5}],
        "pending_ticks": [{"pos": [4, 64, 3], "block": "comparator", "delay": 2, "priority": -1}],
        "entities": [
            {"id": "a", "type": "player", "pos": [1.5, 64, 0.5], "yaw": 10.1, "effects": [{"id": "speed"}]},
            {"id": "b", "type": "zombie", "pos": [1.5, 64, 2.5], "vel": [0.1, 0, 0], "baby": True, "health": 10},
            {"id": "c", "type": "falling_block", "pos": [-1.5, 66, 0.5], "block": "gravel"},
            {"id": "d", "type": "item", "pos": [3.5, 66, 3.5], "item": "stone", "count": 2, "pickup_delay": 10},
            {"id": "e", "type": "mod:robot", "pos": [0, 70, 0], "inert": True},
        ],
        "actions": [
            {"tick": 0, "do": "input", "id": "a", "keys": ["forward", "jump"], "yaw": 0},
            {"tick": 1, "do": "extend", "pos": [0, 64, 0]},
            {"tick": 1, "do": "throw", "id": "a", "type": "snowball", "as": "ball", "spread": 1},
            {"tick": 2, "do": "attack", "id": "a", "target": "b", "level": 1},
            {"tick": 2, "do": "spawn", "id": "tnt", "type": "tnt", "pos": [5, 70, 0], "fuse": 40, "copies": 2},
            {"tick": 3, "do": "set", "id": "tnt2", "vel": [0, 1, 0]},
            {"tick": 3, "do": "use", "pos": [5, 64, 5]},
            {"tick": 3, "do": "update", "pos": [4, 64, 3]},
            {"tick": 4, "do": "set_block", "pos": [-2, 64, -2], "state": "oak_slab[type=top]"},
            {"tick": 4, "do": "retract", "pos": [0, 64, 0]},
            {"tick": 5, "do": "explode", "pos": [0, 75, 0], "power": 1},
        ],
        "expect": [
            {"tick": 0, "id": "a", "pos": [1.5, None, 0.5], "supporting_block": None},
            {"tick": 0, "id": "ball", "removed": True},
            {"tick": 0, "block": [0, 64, 0], "state": "sticky_piston[extended=false]"},
            {"tick": 0, "container": [3, 64, 3], "slot": 0, "item": None, "count": 0},
        ],
        "meta": {"source": {"odd key": [1, 2.5, "三"]}},
    }


def meaning(scene):
    """All that decides a run and its check, in a form that compares by value."""
    setup = {field.name: getattr(scene.setup, field.name) for field in dataclasses.fields(scene.setup)}
    setup["blocks"] = {key: ids for key, ids in setup["blocks"].sections.items() if any(ids)}
    setup["moving_blocks"] = list(setup["moving_blocks"].items())
    return setup, scene.ticks, scene.expectations, scene.tolerance, scene.expect_all_blocks, scene.camera


def refusal(source, **options):
    """The message with which a scene is refused."""
    try:
        load(source, **options)
    except SceneError as error:
        return str(error)
    raise AssertionError("the scene was accepted")


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    2.5,
    1e30,
    math.nan,
    math.inf,
    "",
    "a",
    "stone",
    "none",
    [],
    [1, 2, 3],
    [[]],
    {},
    {"a": 1},
]


def mutated(data, rng):
    """Replace, remove, rename or repeat one value anywhere."""
    data = copy.deepcopy(data)
    parent, key = data, rng.choice(list(data))
    while isinstance(parent[key], dict | list) and parent[key] and rng.random() < 0.85:
        parent = parent[key]
        key = rng.choice(list(parent)) if isinstance(parent, dict) else rng.randrange(len(parent))
    change = rng.random()
    if change < 0.7:
        parent[key] = copy.deepcopy(rng.choice(ODD_VALUES))
    elif change < 0.85:
        del parent[key]
    elif isinstance(parent, list):
        parent.append(parent[key])
    else:
        parent[rng.choice([key + "s", "pos", "id", "inert", "state"])] = parent.pop(key)
    return data
