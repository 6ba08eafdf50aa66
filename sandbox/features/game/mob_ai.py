"""Our mobs decide nothing. Which of the game's can be made to do the same?

`NoAI` would also stop a mob from falling and from being pushed. One that can only walk is held still by its attributes
instead, which leaves its physics as they are. Nothing stops the others from hopping, flying, swimming or teleporting.
"""

from typing import Final

from sandbox.physics.state.setup import copy_ids
from sandbox.scene.build.roster import makers
from sandbox.scene.model import Scene

STILL: Final = {"movement_speed": 0.0, "follow_range": 0.0, "jump_strength": 0.0}
_WALKERS: Final = frozenset(
    ["pig", "cow", "mooshroom", "sheep", "villager", "wandering_trader", "iron_golem", "zombie", "husk",
     "zombie_villager", "zombified_piglin", "skeleton", "stray", "bogged", "wither_skeleton", "vindicator", "giant"]
)  # fmt: skip


def mobs_with_ai(scene: Scene) -> list[str]:
    """By id: those that have their AI at some time."""
    setup = scene.setup
    without = {
        name for keys in makers(setup) if keys.get("no_ai") for name in copy_ids(keys["id"], keys.get("copies", 1))
    }
    without -= {
        action.keys["id"] for action in setup.actions if action.do == "set" and action.keys.get("no_ai") is False
    }
    return [name for name, kind in scene.kinds.items() if kind.family == "mob" and name not in without]


def roaming_mobs(scene: Scene) -> list[str]:
    """Those that the game may move by their own will, so that no log of them can be compared. Any mob swims."""
    mobs = mobs_with_ai(scene)
    placed = (action.keys["state"] for action in scene.setup.actions if "state" in action.keys)
    is_wet = bool(mobs) and any(state.fluid for state in (*scene.setup.blocks.state_counts(), *placed))
    return [name for name in mobs if is_wet or scene.kinds[name].name not in _WALKERS]
