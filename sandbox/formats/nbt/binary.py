"""NBT as Java Edition saves it: big-endian, and usually gzipped."""

import gzip
import io
import struct
import zlib
from typing import Any

from sandbox.files.errors import SceneError
from sandbox.files.limits import MAX_DEPTH, MAX_ENTITIES, MAX_FILE_BYTES
from sandbox.formats.nbt.tags import Array, Byte, Compound, Float, Long, Short, too_deep
from sandbox.text import tr

END, STRING, LIST, COMPOUND = 0, 8, 9, 10
_NUMBERS: dict[int, tuple[type, struct.Struct]] = {
    tag: (kind, struct.Struct(f">{code}"))
    for tag, (kind, code) in enumerate(zip((Byte, Short, int, Long, Float, float), "bhiqfd", strict=True), 1)
}
_ARRAYS = {7: "b", 11: "i", 12: "q"}
_TAG_OF_TYPE = {kind: tag for tag, (kind, _) in _NUMBERS.items()} | {bool: 1, str: STRING, list: LIST, dict: COMPOUND}
_TAG_OF_ARRAY = {code: tag for tag, code in _ARRAYS.items()}
_ENTITY_LISTS = ("Entities", "entities")
_LENGTH = struct.Struct(">i")
# An entry of one byte costs about a hundred in memory. The only long lists in real files, of blocks and
# block entities, take over 30 bytes an entry.
_LONG_LIST, _BYTES_PER_LONG_LIST_ENTRY = 100_000, 24


def read_nbt(raw: bytes) -> Compound:
    """The root compound of a file's bytes."""
    if not raw:
        raise SceneError(tr("The file is empty."), fix=tr("Save or download the file again."))
    data = unzipped(raw)
    if not data.startswith(bytes([COMPOUND])):
        raise SceneError(
            tr("This is not an NBT file of Java Edition."),
            fix=tr("If it is a zip archive, unpack it. Otherwise save the build again."),
        )
    reader = _Reader(data)
    try:
        reader.string()
        root: Compound = reader.value(COMPOUND, 1)
    except (struct.error, IndexError):
        raise _cut_short() from None
    return root


def _cut_short() -> SceneError:
    return SceneError(tr("The file is cut short or damaged."), fix=tr("Save or download the file again."))


def too_many_entities() -> SceneError:
    return SceneError(
        tr("The build is over the limit of 100,000 entities."), fix=tr("Save a smaller part of the build.")
    )


def unzipped(raw: bytes) -> bytes:
    """Unchanged if it is not gzipped. It is measured first, so that refusing a file takes no memory."""
    if not raw.startswith(b"\x1f\x8b"):
        return raw
    size = 0
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(raw)) as stream:
            while size <= MAX_FILE_BYTES and (chunk := stream.read(1 << 16)):
                size += len(chunk)
            if size <= MAX_FILE_BYTES:
                stream.rewind()
                return stream.read(size)
    except (OSError, EOFError, zlib.error):
        raise _cut_short() from None
    raise SceneError(
        tr("The file is over the limit of 256 MB once unpacked."), fix=tr("Save a smaller part of the build.")
    )


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 1
        self.strings: dict[bytes, str] = {}

    def string(self) -> str:
        data, start = self.data, self.at + 2
        self.at = end = start + (data[start - 2] << 8 | data[start - 1])
        encoded = data[start:end]
        text = self.strings.get(encoded)
        if text is None:
            text = self.strings[encoded] = _decode_java_utf8(encoded)
        return text

    def length(self, bytes_each: int) -> int:
        count: int = _LENGTH.unpack_from(self.data, self.at)[0]
        self.at += 4
        if not 0 <= count * bytes_each <= len(self.data) - self.at:
            raise _cut_short()
        return count

    def value(self, tag: int, depth: int) -> Any:
        """One call a level, so that the deepest data allowed fits Python's stack."""
        if tag in _NUMBERS:
            kind, layout = _NUMBERS[tag]
            self.at += layout.size
            return kind(layout.unpack_from(self.data, self.at - layout.size)[0])
        if tag == STRING:
            return self.string()
        if tag in _ARRAYS:
            width = struct.calcsize(f">{_ARRAYS[tag]}")
            size = self.length(width) * width
            self.at += size
            return Array(_ARRAYS[tag], memoryview(self.data)[self.at - size : self.at])
        if tag not in (LIST, COMPOUND):
            raise _cut_short()
        if depth > MAX_DEPTH:
            raise too_deep()
        if tag == LIST:
            entries: list[Any] = []
            inner = self.data[self.at]
            self.at += 1
            for _ in range(self.list_length()):
                entries.append(self.value(inner, depth + 1))
            return entries
        compound: Compound = {}
        data, string = self.data, self.string
        while True:
            inner = data[self.at]
            self.at += 1
            if inner == END:
                return compound
            name = string()
            # Refused before they are read, which would take seconds.
            if inner == LIST and name in _ENTITY_LISTS and _LENGTH.unpack_from(data, self.at + 1)[0] > MAX_ENTITIES:
                raise too_many_entities()
            if inner == STRING:
                compound[name] = string()
            elif inner in _NUMBERS:  # Most values are, and a call would double their cost.
                kind, layout = _NUMBERS[inner]
                compound[name] = kind(layout.unpack_from(data, self.at)[0])
                self.at += layout.size
            else:
                compound[name] = self.value(inner, depth + 1)

    def list_length(self) -> int:
        count = self.length(1)
        if count > _LONG_LIST and count * _BYTES_PER_LONG_LIST_ENTRY > len(self.data) - self.at:
            raise SceneError(tr("A list of {count} entries is over the limit of 100,000.", count=f"{count:,}"))
        return count


def _decode_java_utf8(encoded: bytes) -> str:
    """Java writes U+0000 as two bytes, and each half of a surrogate pair on its own."""
    try:
        halves = encoded.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return encoded.decode("utf-8", "replace")
    return halves.encode("utf-16-be", "surrogatepass").decode("utf-16-be", "replace")


def _encoded_string(text: str) -> bytes:
    if not text.isascii():
        units = text.encode("utf-16-be", "surrogatepass")
        text = "".join(map(chr, struct.unpack(f">{len(units) // 2}H", units)))
    encoded = text.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")
    if len(encoded) > 0xFFFF:
        raise SceneError(tr("A text is longer than the 65,535 bytes that NBT can hold."))
    return struct.pack(">H", len(encoded)) + encoded


def write_nbt(root: Compound) -> bytes:
    """A gzipped file. The same data always gives the same bytes."""
    out = bytearray([COMPOUND, 0, 0])
    _write(root, out, 1)
    return gzip.compress(out, compresslevel=6, mtime=0)


def _tag_of(value: Any) -> int:
    return _TAG_OF_ARRAY[value.code] if isinstance(value, Array) else _TAG_OF_TYPE[type(value)]


def _write(value: Any, out: bytearray, depth: int) -> None:
    if depth > MAX_DEPTH and isinstance(value, dict | list):
        raise too_deep()
    if isinstance(value, dict):
        for name, inner in value.items():
            out.append(_tag_of(inner))
            out += _encoded_string(name)
            _write(inner, out, depth + 1)
        out.append(END)
    elif isinstance(value, list):
        if len(set(map(_tag_of, value))) > 1:
            # How the game, from 1.21.5, stores a list of mixed types.
            value = [inner if isinstance(inner, dict) else {"": inner} for inner in value]
        out.append(_tag_of(value[0]) if value else END)
        out += _LENGTH.pack(len(value))
        for inner in value:
            _write(inner, out, depth + 1)
    elif isinstance(value, Array):
        out += _LENGTH.pack(len(value))
        out += value.data
    elif isinstance(value, str):
        out += _encoded_string(value)
    else:
        out += _NUMBERS[_tag_of(value)][1].pack(value)
