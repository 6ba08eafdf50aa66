"""World saves in every layout, written bit by bit with none of the reader's code."""

import gzip
import struct
import zlib
from collections import defaultdict

import lz4.block
import xxhash

from sandbox.formats.nbt.binary import write_nbt
from sandbox.formats.nbt.tags import Array, Byte

COMPRESSIONS = {"gzip": 1, "zlib": 2, "none": 3, "lz4": 4}


def lz4_stream(data, piece_size=1500):
    stream = b""
    for start in range(0, len(data), piece_size):
        piece = data[start : start + piece_size]
        token, packed = (0x26, lz4.block.compress(piece, store_size=False)) if start else (0x16, piece)
        checksum = xxhash.xxh32_intdigest(piece, 0x9747B28C) & 0x0FFFFFFF
        stream += b"LZ4Block" + struct.pack("<BIII", token, len(packed), len(piece), checksum) + packed
    return stream + b"LZ4Block" + struct.pack("<BIII", 0x16, 0, 0, 0)


def write_regions(folder, chunks, compression="zlib", own_files=False):
    """`chunks` are NBT by (x, z)."""
    folder.mkdir(parents=True, exist_ok=True)
    files = defaultdict(lambda: bytearray(8192))
    for (x, z), root in chunks.items():
        plain = gzip.decompress(write_nbt(root))
        packed = {"gzip": gzip.compress, "zlib": zlib.compress, "none": bytes, "lz4": lz4_stream}[compression](plain)
        stored = bytes([COMPRESSIONS[compression] + 128]) if own_files else bytes([COMPRESSIONS[compression]]) + packed
        if own_files:
            (folder / f"c.{x}.{z}.mcc").write_bytes(packed)
        file, record = files[x >> 5, z >> 5], struct.pack(">I", len(stored)) + stored
        sectors = -(-len(record) // 4096)
        struct.pack_into(">I", file, 4 * (x % 32 + z % 32 * 32), len(file) // 4096 << 8 | sectors)
        file += record.ljust(sectors * 4096, b"\0")
    for (x, z), file in files.items():
        (folder / f"r.{x}.{z}.mca").write_bytes(file)


def packed_longs(indices, bits, padded):
    if padded:
        groups = [indices[start : start + 64 // bits] for start in range(0, 4096, 64 // bits)]
        longs = [sum(index << bits * place for place, index in enumerate(group)) for group in groups]
    else:
        number = int("".join(f"{index:0{bits}b}" for index in reversed(indices)), 2)
        longs = [number >> 64 * word & (1 << 64) - 1 for word in range(64 * bits)]
    return Array("q", struct.pack(f">{len(longs)}Q", *longs))


def palette_entry(state, data_version):
    name, _, listed = state.removesuffix("]").partition("[")
    name = name if ":" in name else f"minecraft:{name}"
    properties = dict(pair.split("=") for pair in listed.split(",") if pair)
    if data_version >= 5006:
        return {"id": name, "properties": properties} if properties else name
    return {"Name": name} | ({"Properties": properties} if properties else {})


def section(y, cells, data_version, spare_bits=0):
    """`cells` are states by index or, before 1.13, pairs of number and metadata."""
    if data_version < 1451:
        numbers, metadata = zip(*(cells.get(index, (0, 0)) for index in range(4096)), strict=True)
        fields = {"Blocks": bytes(number & 255 for number in numbers)}
        for key, values in (("Data", metadata), ("Add", [number >> 8 for number in numbers])):
            if key == "Data" or any(values):
                fields[key] = bytes(low | high << 4 for low, high in zip(values[::2], values[1::2], strict=True))
        return {"Y": Byte(y)} | {key: Array("b", data) for key, data in fields.items()}
    states = [cells.get(index, "air") for index in range(4096)]
    palette = {state: index for index, state in enumerate(dict.fromkeys(states))}
    bits = max(4, (len(palette) - 1).bit_length()) + spare_bits
    data = packed_longs([palette[state] for state in states], bits, data_version >= 2529)
    entries = [palette_entry(state, data_version) for state in palette]
    if data_version < 2844:
        return {"Y": Byte(y), "Palette": entries, "BlockStates": data}
    return {"Y": Byte(y), "block_states": {"palette": entries} | ({"data": data} if len(entries) > 1 else {})}


def chunks_of(blocks, data_version, block_entities=(), ticks=(), entities=(), spare_bits=0):
    """NBT by chunk, for states by cell."""
    by_chunk = defaultdict(lambda: defaultdict(dict))
    for (x, y, z), state in blocks.items():
        by_chunk[x >> 4, z >> 4][y >> 4][(y & 15) << 8 | (z & 15) << 4 | x & 15] = state
    chunks = {}
    for pos, layers in by_chunk.items():
        sections = [section(y, cells, data_version, spare_bits) for y, cells in layers.items()]
        held = [[nbt for nbt in listed if (nbt["x"] >> 4, nbt["z"] >> 4) == pos] for listed in (block_entities, ticks)]
        body = {"xPos": pos[0], "zPos": pos[1]} | ({"Status": "full"} if data_version >= 1451 else {})
        if data_version >= 2844:
            chunks[pos] = body | {"sections": sections, "block_entities": held[0], "block_ticks": held[1]}
        else:
            body |= {"Sections": sections, "TileEntities": held[0], "TileTicks": held[1]}
            chunks[pos] = {"Level": body | ({"Entities": _in_chunk(entities, pos)} if data_version < 2681 else {})}
        chunks[pos] |= {"DataVersion": data_version} if data_version > 95 else {}
    return chunks


def _in_chunk(entities, pos):
    return [nbt for nbt in entities if (nbt["Pos"][0] // 16, nbt["Pos"][2] // 16) == pos]


def write_level(world, data_version=3953, **data):
    world.mkdir(parents=True, exist_ok=True)
    data = {"LevelName": world.name} | ({"DataVersion": data_version} if data_version > 95 else {}) | data
    (world / "level.dat").write_bytes(write_nbt({"Data": data}))


def write_world(world, blocks, data_version=3953, inner="", entities=(), level=None, compression="zlib", **held):
    """`inner` is the dimension's folder within the world's."""
    chunks = chunks_of(blocks, data_version, entities=entities, **held)
    write_regions(world / inner / "region", chunks, compression)
    if entities and data_version >= 2681:
        apart = {pos: {"DataVersion": data_version, "Entities": _in_chunk(entities, pos)} for pos in chunks}
        write_regions(world / inner / "entities", apart, compression)
    write_level(world, data_version, **level or {})
    return world
