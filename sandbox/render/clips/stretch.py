"""What the encoders are given."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image


class Stretch(NamedTuple):
    """One picture, and the frames in a row that show it."""

    image: Image
    frames: range

    def delays(self, fps: float, units_per_second: int) -> list[int]:
        """Whole units for each frame, rounded so that the error never adds up."""
        step = units_per_second / fps
        return [round((index + 1) * step) - round(index * step) for index in self.frames]


Encoder = Callable[[Stretch], None]


def bounds_of(mask: NDArray[np.bool_]) -> tuple[int, int, int, int] | None:
    """Left, top, right and bottom of what is set."""
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return (int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1) if rows.size else None
