from sandbox.render.mesh import NOTHING
from sandbox.render.palette import ENTITY_BOX
from sandbox.render.strokes import Pen


def entity_quads(view, camera, options, strokes):
    strokes.boxes([entity.box for entity in view.entities.values()], Pen(ENTITY_BOX))
    return [NOTHING.quads]
