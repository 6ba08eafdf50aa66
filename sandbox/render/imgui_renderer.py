"""Draws ImGui's output with moderngl."""

import ctypes

import moderngl
import numpy as np
from imgui_bundle import imgui

from sandbox.render.context import load_program, release_all, set_uniforms


class ImguiRenderer:
    """Create it after `imgui.create_context()`. It leaves premultiplied alpha in its target."""

    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._program = load_program(ctx, "imgui")
        self._vertices = ctx.buffer(reserve=1 << 16, dynamic=True)
        self._indices = ctx.buffer(reserve=1 << 16, dynamic=True)
        self._array = ctx.vertex_array(
            self._program,
            [(self._vertices, "2f 2f 4f1", "position", "uv", "color")],
            self._indices,
            imgui.INDEX_SIZE,
        )
        self._atlases: dict[int, moderngl.Texture] = {}
        self._pictures: dict[int, moderngl.Texture] = {}
        imgui.get_io().backend_flags |= imgui.BackendFlags_.renderer_has_textures.value
        platform = imgui.get_platform_io()
        platform.renderer_texture_max_width = platform.renderer_texture_max_height = ctx.info["GL_MAX_TEXTURE_SIZE"]

    def texture_ref(self, texture: moderngl.Texture) -> imgui.ImTextureRef:
        """For `imgui.image`, in this frame. The texture is premultiplied; a drawn one needs uv (0, 1) to (1, 0)."""
        self._pictures[texture.glo] = texture
        return imgui.ImTextureRef(texture.glo)

    def render(self, draw_data: imgui.ImDrawData, target: moderngl.Framebuffer) -> None:
        """Call it after `imgui.render()`. ImGui's units are the target's pixels. It does not clear the target."""
        for texture in imgui.get_platform_io().textures:
            self._update_atlas(texture)
        width, height = round(draw_data.display_size.x), round(draw_data.display_size.y)
        if width <= 0 or height <= 0:
            return
        target.use()
        target.viewport = (0, 0, width, height)
        self._ctx.enable_only(moderngl.BLEND)
        self._ctx.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        set_uniforms(self._program, extent=(width, height))
        for draw_list in draw_data.cmd_lists:
            _upload(self._vertices, draw_list.vtx_buffer.data_address(), len(draw_list.vtx_buffer) * imgui.VERTEX_SIZE)
            _upload(self._indices, draw_list.idx_buffer.data_address(), len(draw_list.idx_buffer) * imgui.INDEX_SIZE)
            for command in draw_list.cmd_buffer:
                clip = command.clip_rect
                left, top, right, bottom = max(0, int(clip.x)), int(clip.y), int(clip.z), min(height, int(clip.w))
                if right > left and bottom > top and command.elem_count:
                    target.scissor = (left, height - bottom, right - left, bottom - top)
                    self._bind(command.get_tex_id())
                    self._array.render(moderngl.TRIANGLES, command.elem_count, command.idx_offset)
        target.scissor = (0, 0, width, height)
        self._pictures.clear()

    def release(self) -> None:
        release_all(self._array, self._vertices, self._indices, self._program, *self._atlases.values())
        self._atlases.clear()

    def _bind(self, texture_id: int) -> None:
        is_picture = texture_id in self._pictures
        (self._pictures if is_picture else self._atlases)[texture_id].use(0)
        set_uniforms(self._program, premultiplied=is_picture)

    def _update_atlas(self, texture: imgui.ImTextureData) -> None:
        status = imgui.ImTextureStatus
        if texture.status == status.want_create:
            atlas = self._ctx.texture((texture.width, texture.height), 4, texture.get_pixels_array())
            atlas.repeat_x = atlas.repeat_y = False
            self._atlases[atlas.glo] = atlas
            texture.set_tex_id(atlas.glo)
            texture.set_status(status.ok)
        elif texture.status == status.want_updates:
            area = texture.update_rect
            pixels = texture.get_pixels_array().reshape(texture.height, texture.width, 4)
            changed = np.ascontiguousarray(pixels[area.y : area.y + area.h, area.x : area.x + area.w])
            self._atlases[texture.get_tex_id()].write(changed, (area.x, area.y, area.w, area.h))
            texture.set_status(status.ok)
        elif texture.status == status.want_destroy and texture.unused_frames > 0:
            self._atlases.pop(texture.get_tex_id()).release()
            texture.set_tex_id(0)
            texture.set_status(status.destroyed)


def _upload(buffer: moderngl.Buffer, address: int, length: int) -> None:
    if length:
        buffer.orphan(max(length, buffer.size))
        buffer.write((ctypes.c_byte * length).from_address(address))
