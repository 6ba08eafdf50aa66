"""The passes that cover the whole view: the sky behind the blocks, and the averaging of samples into pixels."""

import moderngl

from sandbox.render.context import load_program, set_uniforms
from sandbox.render.palette import Sky
from sandbox.render.passes.surface import Surface


class Backdrop:
    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._passes: dict[tuple[str, int], moderngl.VertexArray] = {}

    def put_behind(self, surface: Surface, sky: Sky | None) -> None:
        """The sky is painted once and copied from then on, which is far cheaper on a software renderer."""
        if sky == surface.sky:
            return
        surface.sky = sky
        surface.replace_background(Surface(self._ctx, surface.size, with_depth=False) if sky else None)
        if sky and surface.background:
            self._cover(surface.background, "sky", 0, sky_top=sky[0][:3], sky_horizon=sky[1][:3], sky_bottom=sky[2][:3])

    def resolve(self, solids: Surface, samples: int, picture: Surface) -> None:
        """Leaves the picture bound."""
        picture.framebuffer.use()
        if samples == 1:
            self._ctx.copy_framebuffer(picture.framebuffer, solids.framebuffer)
        else:
            solids.color.use(0)
            self._cover(picture, "resolve", samples)

    def release(self) -> None:
        for array in self._passes.values():
            array.program.release()
            array.release()
        self._passes.clear()

    def _cover(self, target: Surface, shader: str, samples: int, **uniforms: object) -> None:
        if (shader, samples) not in self._passes:
            program = load_program(self._ctx, shader, vertex="whole_view", SAMPLES=samples)
            self._passes[shader, samples] = self._ctx.vertex_array(program, [])
        target.framebuffer.use()
        self._ctx.enable_only(moderngl.NOTHING)
        set_uniforms(self._passes[shader, samples].program, **uniforms)
        self._passes[shader, samples].render(moderngl.TRIANGLES, 3)
