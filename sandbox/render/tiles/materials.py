from sandbox.render.tiles.canvas import Canvas, tile


@tile
def plain(c: Canvas) -> Canvas:
    return c.fill("#ffffff")


@tile
def smooth(c: Canvas) -> Canvas:
    return c.fill("#f4f4f4").grain(0.015).bevel()
