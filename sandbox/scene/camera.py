"""Where a scene or a lesson's stop puts the camera."""

from typing import Final

from sandbox.scene.entities import ID
from sandbox.scene.limits import MAX_COORDINATE
from sandbox.scene.values import FLAG, NUMBER, VECTOR, number, table

CAMERA_KEYS: Final = {
    "target": VECTOR,
    "yaw": NUMBER,
    "pitch": number(-90, 90),
    "distance": number(1e-9, MAX_COORDINATE),
    "orthographic": FLAG,
    "follow": ID,
}
CAMERA: Final = table({}, CAMERA_KEYS)
