"""OpenGL contexts with no window, shader programs, and reading pictures back."""

import re
import sys
from typing import TYPE_CHECKING, Any, Protocol

import moderngl

from sandbox.files.errors import SceneError
from sandbox.resources import SHADERS
from sandbox.text import tr

if TYPE_CHECKING:
    from PIL.Image import Image


def graphics_error(cause: BaseException) -> SceneError:
    """Advice for an error from creating a window or a context."""
    reason = str(cause).strip() or type(cause).__name__
    if "NoSuchDisplay" in type(cause).__name__ or "cannot open display" in reason:
        advice = tr("There is no display to open a window on. `sandbox render` draws a picture without one.")
    elif "not loaded" in reason or "cannot open shared object" in reason:
        advice = tr("A graphics library is missing. On Debian or Ubuntu, run: sudo apt install libegl1 libgl1")
    elif sys.platform == "linux":
        advice = tr("OpenGL 3.3 is not available. Update the graphics driver, or set LIBGL_ALWAYS_SOFTWARE=1.")
    else:
        advice = tr("OpenGL 3.3 is not available. Update the graphics driver; remote desktops often lack one.")
    fallback = tr("`sandbox run` and `sandbox check` need no graphics.")
    return SceneError(f"{advice}\n{fallback}\n({reason})")


def offscreen_context() -> moderngl.Context:
    """EGL on Linux, which needs no display; elsewhere, or failing that, the platform's default."""
    backends: list[dict[str, Any]] = [{"backend": "egl"}, {}] if sys.platform == "linux" else [{}]
    failures = []
    for backend in backends:
        try:
            return moderngl.create_context(require=330, standalone=True, **backend)
        except Exception as error:  # glcontext raises nothing more specific.
            failures.append(error)
    raise graphics_error(failures[0]) from failures[0]


def is_software(ctx: moderngl.Context) -> bool:
    renderer = str(ctx.info["GL_RENDERER"]).lower()
    return any(name in renderer for name in ("llvmpipe", "softpipe", "software", "swiftshader", "basic render"))


def _shader_source(name: str) -> str:
    source = (SHADERS / name).read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda match: _shader_source(match[1]), source)


def load_program(ctx: moderngl.Context, name: str, *, vertex: str = "", **constants: int) -> moderngl.Program:
    """`constants` are defined for the fragment shader."""
    version, _, body = _shader_source(f"{name}.frag").partition("\n")
    definitions = [f"#define {key} {value}" for key, value in constants.items()]
    return ctx.program(_shader_source(f"{vertex or name}.vert"), "\n".join([version, *definitions, body]))


def set_uniforms(program: moderngl.Program, **values: object) -> None:
    """Those that the compiler has optimised away are skipped."""
    for name, value in values.items():
        uniform = program.get(name, None)
        if isinstance(uniform, moderngl.Uniform):
            uniform.value = value


class Resource(Protocol):
    def release(self) -> None: ...


def release_all(*resources: Resource | None) -> None:
    for resource in filter(None, resources):
        resource.release()


def read_image(source: moderngl.Texture | moderngl.Framebuffer) -> "Image":
    """An upright RGBA image with straight alpha. Everything here draws with premultiplied alpha."""
    from PIL import Image

    pixels = source.read(components=4) if isinstance(source, moderngl.Framebuffer) else source.read()
    return Image.frombytes("RGBa", source.size, pixels, "raw", "RGBa", 0, -1).convert("RGBA")
