import numpy as np
import pytest

from sandbox.render.context import read_image
from sandbox.render.options import DrawOptions
from sandbox.render.scene_renderer import SceneRenderer

BARE = DrawOptions(transparent=True)


@pytest.fixture
def new_painter(ctx):
    """Makes functions that draw with a renderer of their own, and return rows of RGBA from the top."""
    renderers = []

    def make():
        renderer = SceneRenderer(ctx)
        renderers.append(renderer)

        def paint(view, camera, marks=(), options=BARE, size=(200, 150)):
            return np.array(read_image(renderer.draw(view, camera, marks, options, size).texture), int)

        paint.renderer = renderer
        return paint

    yield make
    for renderer in renderers:
        renderer.release()


@pytest.fixture
def paint(new_painter):
    return new_painter()
