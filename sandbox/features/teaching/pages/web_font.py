"""A page carries the Chinese characters that it uses, since a reader's device may have none."""

import base64
import io
from pathlib import Path


def with_font(page: str, font_file: Path) -> str:
    """The style sheet knows the font as "Lesson Chinese"."""
    from fontTools import subset  # It would add a twentieth to the viewer's start.
    from fontTools.ttLib import TTFont

    subsetter = subset.Subsetter(subset.Options(layout_features=[], name_IDs=["*"]))
    subsetter.populate(unicodes=[ord(character) for character in set(page) if character >= "\u2e80"])
    buffer = io.BytesIO()
    with TTFont(font_file, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(buffer)
    address = f"data:font/woff;base64,{base64.b64encode(buffer.getvalue()).decode()}"
    return page.replace("<style>", f'<style>@font-face {{ font-family: "Lesson Chinese"; src: url({address}); }}\n', 1)
