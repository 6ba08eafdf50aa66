"""The top-level keys that belong to lessons, clips and sweeps. What each reads is in `Scene.extras`."""

from typing import Final

from sandbox.scene.clip import CLIP
from sandbox.scene.stops import STOPS
from sandbox.scene.sweep import SWEEP
from sandbox.scene.values import Value

EXTENSIONS: Final[dict[str, Value]] = {
    "stops": STOPS,
    "clip": CLIP,
    "sweep": SWEEP,
}
