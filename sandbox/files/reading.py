"""Reading files, and turning their bytes into text."""

import codecs
import math
from pathlib import Path
from typing import Final, NamedTuple

from charset_normalizer import from_bytes

from sandbox.files.errors import SceneError, system_reason
from sandbox.files.limits import MAX_FILE_BYTES
from sandbox.text import tr

# For text that we show and save, where a wrong guess would spoil it for good.
UNICODE: Final = ("utf_8", "utf_16", "utf_16_le", "utf_16_be")
# For what a spreadsheet, a server or the game wrote, in the encoding of its computer.
UNICODE_OR_LEGACY: Final = (*UNICODE, "gb18030", "cp1252")


class Decoded(NamedTuple):
    exact: str  # With the file's own line ends.
    codec: str
    mark: bytes  # The byte order mark, if the file starts with one.

    @property
    def text(self) -> str:
        """Every line ends in a line feed."""
        return self.exact.replace("\r\n", "\n").replace("\r", "\n")

    def encode(self, exact: str) -> bytes:
        """Changed text, as this file would hold it."""
        return self.mark + exact.encode(self.codec)


def read_bytes(path: Path) -> bytes:
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            # A pipe has no size, and may have no end.
            raw = file.read(-1 if path.is_file() else MAX_FILE_BYTES + 1) if size <= MAX_FILE_BYTES else b""
    except OSError as error:
        raise SceneError(tr("Cannot read the file: {reason}.", reason=system_reason(error)), str(path)) from None
    if max(size, len(raw)) > MAX_FILE_BYTES:
        raise SceneError(tr("The file is over the limit of 256 MB."), str(path))
    return raw


def decode(raw: bytes, file: str = "", encodings: tuple[str, ...] = UNICODE) -> Decoded:
    # In another program's file, a Russian comment or chat line looks like noise, but only keys and numbers matter.
    most_noise = 0.2 if encodings == UNICODE else math.inf
    match = from_bytes(raw, threshold=most_noise, cp_isolation=list(encodings), preemptive_behaviour=False).best()
    if match is None:
        raise SceneError(tr("This is not text in UTF-8."), file, fix=tr("Save it as UTF-8."))
    # Python's "utf_16" would write this computer's byte order, whatever the file's was.
    order = "_be" if raw.startswith(codecs.BOM_UTF16_BE) else "_le"
    codec = match.encoding + order if match.encoding == "utf_16" else match.encoding
    return Decoded(str(match), codec, "\ufeff".encode(codec) if match.bom else b"")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path)).text
