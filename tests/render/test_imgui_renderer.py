from imgui_bundle import imgui

from sandbox.render.context import read_image
from sandbox.render.fonts import load_fonts
from sandbox.render.imgui_renderer import ImguiRenderer


def test_it_draws_clipped_shapes_pictures_and_glyphs_that_load_later(ctx):
    context = imgui.create_context()
    imgui.get_io().set_ini_filename("")
    imgui.get_io().display_size = (100, 100)
    renderer, target = ImguiRenderer(ctx), ctx.simple_framebuffer((100, 100))
    half_green = ctx.texture((1, 1), 4, bytes([0, 128, 0, 128]))
    load_fonts()
    for text in ("a", "活塞"):
        imgui.new_frame()
        canvas = imgui.get_background_draw_list()
        canvas.add_text((0, 70), 0xFFFFFFFF, text)
        canvas.add_image(renderer.texture_ref(half_green), (60, 0), (100, 40))
        canvas.push_clip_rect((0, 0), (20, 20))
        canvas.add_rect_filled((0, 0), (50, 50), 0xFF0000FF)
        canvas.pop_clip_rect()
        imgui.render()
        target.clear()
        renderer.render(imgui.get_draw_data(), target)
    image = read_image(target)
    renderer.release()
    imgui.destroy_context(context)
    assert [image.getpixel(at) for at in ((10, 10), (30, 30), (80, 20))] == [
        (255, 0, 0, 255),
        (0, 0, 0, 0),
        (0, 255, 0, 128),
    ]
    assert image.crop((0, 60, 100, 100)).getbbox()[2] > 22
