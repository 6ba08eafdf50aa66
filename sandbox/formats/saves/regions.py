"""Region files: 32 by 32 chunks, each compressed by itself."""

import os
import re
import struct
import time
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Final, TypeVar

from sandbox.files.errors import SceneError
from sandbox.files.limits import MAX_FILE_BYTES
from sandbox.files.reading import read_bytes
from sandbox.formats.nbt.binary import read_nbt, unzipped
from sandbox.formats.nbt.tags import Compound
from sandbox.formats.saves.folders import region_path
from sandbox.text import tr

ChunkPos = tuple[int, int]
T = TypeVar("T")

_SECTOR: Final = 4096
_IN_ITS_OWN_FILE: Final = 128  # Added to the number of the compression.
_RETRY_PAUSE: Final = 0.25  # Seconds, for a running game to finish a write.
_FEW_REGIONS: Final = 64
_LZ4_HEADER: Final = struct.Struct("<8sBIII")
_LZ4_STORED, _LZ4_SEED, _LZ4_CHECKSUM_BITS = 0x10, 0x9747B28C, 0x0FFFFFFF


def chunk_name(pos: ChunkPos) -> str:
    x, z = pos
    return tr("chunk ({x}, {z}), at x = {left}, z = {top}", x=x, z=z, left=x * 16, top=z * 16)


def damaged() -> SceneError:
    return SceneError(tr("The file is cut short or damaged."))


class Regions:
    """A `region` or `entities` folder. Only the headers and the chunks that are asked for are read."""

    def __init__(self, folder: Path, waits: bool = True) -> None:
        self.folder, self._waits = folder, waits

    def stored(self, low: ChunkPos, high: ChunkPos) -> Iterator[ChunkPos]:
        """The chunks of an inclusive box that have been saved."""
        for region_x, region_z in self._regions_over(low, high):
            xs = range(max(low[0], region_x * 32), min(high[0], region_x * 32 + 31) + 1)
            zs = range(max(low[1], region_z * 32), min(high[1], region_z * 32 + 31) + 1)
            entries = self._patiently((xs[0], zs[0]), self._entries)
            yield from ((x, z) for z in zs for x in xs if entries and entries[_index((x, z))])

    def read(self, pos: ChunkPos, parse: Callable[[Compound], T]) -> T:
        """Whatever is wrong with the chunk, or `parse` finds wrong, raises an error that names it."""
        return self._patiently(pos, lambda _: parse(read_nbt(self._unpacked(pos))))

    def regions(self) -> list[ChunkPos]:
        names = os.listdir(self.folder) if os.path.isdir(self.folder) else []
        found = (re.fullmatch(r"r\.(-?[0-9]+)\.(-?[0-9]+)\.mca", name) for name in names)
        return sorted((int(name[1]), int(name[2])) for name in found if name)

    def _regions_over(self, low: ChunkPos, high: ChunkPos) -> list[ChunkPos]:
        xs, zs = (range(low[axis] >> 5, (high[axis] >> 5) + 1) for axis in (0, 1))
        if len(xs) * len(zs) <= _FEW_REGIONS:  # Listing the folder would take as long as the world is large.
            return [(x, z) for x in xs for z in zs]
        return [(x, z) for x, z in self.regions() if x in xs and z in zs]

    def _path(self, pos: ChunkPos) -> Path:
        return region_path(self.folder, pos[0] >> 5, pos[1] >> 5)

    def _patiently(self, pos: ChunkPos, read: Callable[[ChunkPos], T]) -> T:
        try:
            return read(pos)
        except (SceneError, OSError):
            time.sleep(_RETRY_PAUSE * self._waits)
        try:
            return read(pos)
        except OSError as error:
            reason, fix = f"{error.strerror}.", ""
        except SceneError as error:
            reason, fix = f"{error.place}: {error.problem}" if error.place else error.problem, error.fix
            fix = fix if isinstance(error, UnreadableFormat) else ""
        fix = fix or tr("If the game is saving, try again. Otherwise restore a backup, or leave it out of the box.")
        problem = tr("It cannot be read. {reason}", reason=reason)
        raise SceneError(problem, str(self._path(pos)), chunk_name(pos), fix)

    def _entries(self, pos: ChunkPos) -> tuple[int, ...]:
        """For each chunk, its first sector and, in the low byte, how many it has. None in a missing or empty file."""
        try:
            with self._path(pos).open("rb") as file:
                header = file.read(_SECTOR)
        except FileNotFoundError:
            return ()
        if 0 < len(header) < _SECTOR:
            raise damaged()
        return struct.unpack(">1024I", header) if header else ()

    def _unpacked(self, pos: ChunkPos) -> bytes:
        with self._path(pos).open("rb") as file:
            file.seek(4 * _index(pos))
            sector, count = divmod(int.from_bytes(file.read(4)), 256)
            file.seek(sector * _SECTOR)
            length = int.from_bytes(file.read(4))
            # Spigot marks a chunk of over 255 sectors with 255, and keeps it in the region.
            room = MAX_FILE_BYTES if count == 255 else count * _SECTOR
            stored = file.read(length) if sector >= 2 and length <= room else b""
        if not stored or len(stored) < length:
            raise damaged()
        compression, packed = stored[0], stored[1:]
        if compression >= _IN_ITS_OWN_FILE:
            compression, packed = compression - _IN_ITS_OWN_FILE, read_bytes(self.folder / f"c.{pos[0]}.{pos[1]}.mcc")
        if compression not in _UNPACKERS:
            problem = tr("Its compression, number {number}, is not one of the game's.", number=compression)
            raise SceneError(problem)
        return _UNPACKERS[compression](packed)


class UnreadableFormat(SceneError):
    """The chunk is sound, so its error has a fix of its own."""


def _index(pos: ChunkPos) -> int:
    return (pos[0] & 31) + 32 * (pos[1] & 31)


def _inflated(packed: bytes) -> bytes:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(packed, MAX_FILE_BYTES)
    except zlib.error:
        raise damaged() from None
    if not stream.eof:
        raise damaged()
    return data


def _from_lz4(packed: bytes) -> bytes:
    """The stream of lz4-java, which is not the standard frame: pieces with a header each, then an empty one."""
    import lz4.block
    from xxhash import xxh32_intdigest

    data, at = bytearray(), 0
    try:
        while True:
            magic, token, packed_size, size, checksum = _LZ4_HEADER.unpack_from(packed, at)
            at += _LZ4_HEADER.size + packed_size
            if magic != b"LZ4Block" or len(data) + size > MAX_FILE_BYTES:
                raise damaged()
            if not size:
                return bytes(data)
            piece = packed[at - packed_size : at]
            piece = piece if token & 0xF0 == _LZ4_STORED else lz4.block.decompress(piece, uncompressed_size=size)
            if len(piece) != size or checksum not in (0, xxh32_intdigest(piece, _LZ4_SEED) & _LZ4_CHECKSUM_BITS):
                raise damaged()
            data += piece
    except (struct.error, lz4.block.LZ4BlockError):
        raise damaged() from None


_UNPACKERS: Final[dict[int, Callable[[bytes], bytes]]] = {1: unzipped, 2: _inflated, 3: bytes, 4: _from_lz4}
