"""The fonts: Roboto, Inconsolata and Font Awesome from imgui-bundle, our subset of Noto Sans CJK, and Noto Emoji."""

from pathlib import Path
from typing import Final

import imgui_bundle
from imgui_bundle import imgui

_BUNDLED: Final = Path(imgui_bundle.__file__).parent / "assets" / "fonts"
REGULAR: Final = _BUNDLED / "Roboto" / "Roboto-Regular.ttf"
BOLD: Final = _BUNDLED / "Roboto" / "Roboto-Bold.ttf"
MONOSPACE: Final = _BUNDLED / "Inconsolata-Medium.ttf"
ICONS: Final = _BUNDLED / "Font_Awesome_6_Free-Solid-900.otf"
CHINESE: Final = Path(__file__).parent / "NotoSansSC-Subset.otf"
EMOJI: Final = Path(__file__).parent / "NotoEmoji-Medium.ttf"

# ImGui sizes a font by its line height, which leaves Noto's glyphs small and the icons large.
_FALLBACKS: Final = ((CHINESE, 1.2), (ICONS, 0.82), (EMOJI, 1.0))


def load_fonts(size: float = 16.0) -> list[imgui.ImFont]:
    """Add the regular, bold and monospaced ones to the current ImGui context. The first becomes its default.

    Each also has Chinese, symbols, emoji and `imgui_bundle.icons_fontawesome_6`, at any size.
    """
    return [_load(path, size) for path in (REGULAR, BOLD, MONOSPACE)]


def _load(path: Path, size: float) -> imgui.ImFont:
    atlas = imgui.get_io().fonts
    font = atlas.add_font_from_file_ttf(str(path), size)
    for fallback, factor in _FALLBACKS:
        config = imgui.ImFontConfig()
        config.merge_mode = True
        atlas.add_font_from_file_ttf(str(fallback), size * factor, config)
    return font
