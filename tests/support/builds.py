"""Small schematics in every format, written with nbtlib."""

import gzip
import io

import nbtlib
from nbtlib import ByteArray, Compound, Int, LongArray

from sandbox.formats.nbt.binary import read_nbt, write_nbt
from sandbox.formats.nbt.tags import Array

STONE = '[{Name:"minecraft:air"},{Name:"minecraft:stone"}]'
NOTHING = "unused:0"


def nbt_bytes(root):
    buffer = io.BytesIO()
    nbtlib.File(root).write(buffer)
    return buffer.getvalue()


def save(path, root):
    path.write_bytes(gzip.compress(nbt_bytes(root), 1))
    return path


def packed(indices, bits):
    number = sum(index << bits * place for place, index in enumerate(indices))
    longs = [number >> 64 * word & (1 << 64) - 1 for word in range(-(-len(indices) * bits // 64))]
    return LongArray([value - (value >> 63 << 64) for value in longs])


def region(palette, indices, size, position=(0, 0, 0), extra=NOTHING):
    """`palette` and `extra` are SNBT."""
    xyz = "{{x:{},y:{},z:{}}}".format
    root = nbtlib.parse_nbt(f"{{Position:{xyz(*position)},Size:{xyz(*size)},BlockStatePalette:{palette},{extra}}}")
    root["BlockStates"] = packed(indices, max(2, (len(root["BlockStatePalette"]) - 1).bit_length()))
    return root


def litematic(*regions, data_version=3953):
    named = Compound({f"r{number}": one for number, one in enumerate(regions)})
    return Compound({"Version": Int(6), "MinecraftDataVersion": Int(data_version), "Regions": named})


def solid_litematic(size):
    """As the bytes of a file."""
    root = read_nbt(nbt_bytes(litematic(region(STONE, [1], size))))
    root["Regions"]["r0"]["BlockStates"] = Array("q", b"\x55" * (size[0] * size[1] * size[2] // 4))
    return write_nbt(root)


def sponge(states, data, size, version=2, data_version=3953, extra=NOTHING):
    root = nbtlib.parse_nbt(
        f"{{Version:{version},DataVersion:{data_version},Width:{size[0]}s,Height:{size[1]}s,Length:{size[2]}s,{extra}}}"
    )
    palette = Compound({state: Int(index) for state, index in states.items()})
    data = ByteArray([byte - 256 * (byte > 127) for byte in data])
    if version < 3:
        return Compound(root | {"Palette": palette, "BlockData": data})
    return Compound({"Schematic": Compound(root | {"Blocks": Compound({"Palette": palette, "Data": data})})})


def mcedit(blocks, size, extra=NOTHING):
    """`blocks` are (number, metadata)."""
    root = nbtlib.parse_nbt(f'{{Materials:"Alpha",Width:{size[0]}s,Height:{size[1]}s,Length:{size[2]}s,{extra}}}')
    root["Blocks"] = ByteArray([number - 256 * (number > 127) for number, _ in blocks])
    root["Data"] = ByteArray([metadata for _, metadata in blocks])
    return root


def structure(*states, data_version=3953, entities="[]", nbt="{}"):
    """A row along x of palette entries, each with the same block entity."""
    blocks = ",".join(f"{{pos:[{x},0,0],state:{x},nbt:{nbt}}}" for x in range(len(states)))
    return nbtlib.parse_nbt(
        f"{{DataVersion:{data_version},size:[{len(states)},1,1],palette:[{','.join(states)}],"
        f"blocks:[{blocks}],entities:{entities}}}"
    )


def machine():
    """A litematic with one of everything, in a region of negative size."""
    palette = (
        '[{Name:"minecraft:air"},{Name:"minecraft:hopper"},{Name:"minecraft:comparator"},'
        '{Name:"minecraft:moving_piston",Properties:{facing:"east"}},{Name:"create:shaft",Properties:{axis:"x"}}]'
    )
    extra = """
        TileEntities:[
          {x:1,y:0,z:0,Items:[{Slot:2b,id:"minecraft:ender_pearl",count:3,components:{"minecraft:damage":1}},
                              {Slot:0b,id:"create:cog",count:1}]},
          {x:0,y:0,z:0}, {x:2,y:0,z:0,OutputSignal:7},
          {x:3,y:0,z:0,blockState:{Name:"minecraft:slime_block"},facing:5,progress:0.5f,extending:1b,source:0b}],
        PendingBlockTicks:[{x:2,y:0,z:0,Block:"minecraft:comparator",Time:2,Priority:-1,SubTick:9L}],
        PendingFluidTicks:[{x:0,y:1,z:0,Fluid:"minecraft:flowing_water",Time:-4,Priority:0,SubTick:3L}],
        Entities:[
          {id:"minecraft:boat",Type:"birch",Pos:[-3.5d,1.0d,0.5d],Motion:[0.125d,0.0d,-1.0E-4d],OnGround:1b,
           Passengers:[{id:"minecraft:zombie",IsBaby:1b,Pos:[700.0d,70.0d,9.0d]}]},
          {id:"minecraft:item_frame",Pos:[-1.5d,1.5d,0.03125d],Facing:3b,ItemRotation:5b,Item:{id:"stone",count:1}},
          {id:"create:contraption",Pos:[0.5d,1.0d,0.5d]}]
    """
    return litematic(region(palette, [1, 1, 2, 3, 4, 0, 0, 0, 0, 0], (-5, 2, 1), (14, 3, 0), extra))
