"""Writes shapes, materials and a camera as glTF 2.0."""

import base64
import json
import math
import struct
from array import array
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

from shapes import Shape
from vectors import Vec3, subtract

Json = dict[str, Any]

FLOAT, UNSIGNED_SHORT, UNSIGNED_INT = 5126, 5123, 5125
VERTEX_BUFFER, INDEX_BUFFER = 34962, 34963
REPEAT, CLAMP = 10497, 33071
EMISSIVE_STRENGTH, SPECULAR = "KHR_materials_emissive_strength", "KHR_materials_specular"
TRANSMISSION, VOLUME, IOR = (f"KHR_materials_{name}" for name in ("transmission", "volume", "ior"))


@dataclass(frozen=True)
class Material:
    name: str
    colour: Vec3 = (1.0, 1.0, 1.0)
    roughness: float = 1.0
    metallic: float = 0.0
    specular: float = 1.0
    emission: Vec3 | None = None
    colour_map: bytes | None = None
    normal_map: bytes | None = None
    emission_map: bytes | None = None
    ior: float | None = None  # makes it solid glass
    tint: Vec3 = (1.0, 1.0, 1.0)  # what a centimetre of that passes


def light(name: str, emission: Vec3, emission_map: bytes | None = None) -> Material:
    return Material(
        name, (0.0, 0.0, 0.0), specular=0.0, emission=emission, emission_map=emission_map
    )


def rotation(turn: float, tilt: float) -> list[float]:
    """The quaternion that tilts about +X and then turns about +Y."""
    cos_y, sin_y = math.cos(turn / 2), math.sin(turn / 2)
    cos_x, sin_x = math.cos(tilt / 2), math.sin(tilt / 2)
    return [cos_y * sin_x, sin_y * cos_x, -sin_y * sin_x, cos_y * cos_x]


def pack_glb(root: Json, buffer: bytes | bytearray) -> bytes:
    text = json.dumps(root, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON"), text, struct.pack("<I4s", len(buffer), b"BIN")
    header = struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(buffer))
    return b"".join([header, *chunks, buffer])


def unpack_glb(data: bytes) -> tuple[Json, bytes]:
    if data[:4] != b"glTF" or data[16:20] != b"JSON":
        raise ValueError("it is not a GLB file")
    end = 20 + int.from_bytes(data[12:16], "little")
    return json.loads(data[20:end]), data[end + 8 :]


class Document:
    """One scene. A shape or a material that is placed many times is stored once."""

    def __init__(self) -> None:
        self._lists: defaultdict[str, list[Json]] = defaultdict(list)
        self._buffer = bytearray()
        self.part = ""  # the name of the nodes that are placed from now on

    def place(
        self,
        shape: Shape,
        material: Material,
        at: Vec3 = (0.0, 0.0, 0.0),
        turn: float = 0.0,
        scale: float = 1.0,
    ) -> None:
        textured = any((material.colour_map, material.normal_map, material.emission_map))
        primitive = self._primitive(shape, textured) | {"material": self._material(material)}
        node: Json = {"mesh": self._index("meshes", {"primitives": [primitive]})}
        node |= {"translation": at, "scale": [scale] * 3, "rotation": rotation(turn, 0.0)}
        self._index("nodes", node | ({"name": self.part} if self.part else {}))

    def add_bulk(self, xyz: "array[float]", corners: "array[int]", material: Material) -> None:
        """Flat-shaded triangles, too many for a Shape."""
        primitive = {
            "attributes": {"POSITION": self._floats(xyz, 3)},
            "indices": self._indices(corners),
            "material": self._material(material),
        }
        self._index("nodes", {"mesh": self._index("meshes", {"primitives": [primitive]})})

    def look(self, eye: Vec3, target: Vec3, fov_degrees: float) -> None:
        lens = {"yfov": math.radians(fov_degrees), "aspectRatio": 16 / 9, "znear": 0.1}
        camera = self._index("cameras", {"type": "perspective", "perspective": lens})
        x, y, z = subtract(target, eye)
        facing = rotation(math.atan2(-x, -z), math.atan2(y, math.hypot(x, z)))
        self._index("nodes", {"camera": camera, "translation": eye, "rotation": facing})

    def as_gltf(self) -> bytes:
        uri = "data:application/octet-stream;base64," + base64.b64encode(self._buffer).decode()
        return (json.dumps(self._root({"uri": uri})) + "\n").encode()

    def as_glb(self) -> bytes:
        return pack_glb(self._root({}), self._buffer)

    def _root(self, buffer: Json) -> Json:
        used = {name for each in self._lists["materials"] for name in each.get("extensions", ())}
        return {
            "asset": {"version": "2.0", "generator": "raypool's tools/assets"},
            **({"extensionsUsed": sorted(used)} if used else {}),
            "scene": 0,
            "scenes": [{"nodes": list(range(len(self._lists["nodes"])))}],
            **self._lists,
            "buffers": [{"byteLength": len(self._buffer)} | buffer],
        }

    def _index(self, kind: str, entry: Json) -> int:
        entries = self._lists[kind]
        if entry not in entries:
            entries.append(entry)
        return entries.index(entry)

    def _view(self, data: bytes, extra: Json) -> int:
        views = self._lists["bufferViews"]
        for index, view in enumerate(views):
            if view["byteLength"] == len(data) and self._buffer.startswith(
                data, view["byteOffset"]
            ):
                return index
        views.append(
            {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": len(data)} | extra
        )
        self._buffer += data + bytes(-len(data) % 4)
        return len(views) - 1

    def _floats(self, values: "array[float]", width: int) -> int:
        columns = [values[column::width] for column in range(width)]
        accessor = {
            "bufferView": self._view(values.tobytes(), {"target": VERTEX_BUFFER}),
            "componentType": FLOAT,
            "type": f"VEC{width}",
            "count": len(values) // width,
            "min": [min(column) for column in columns],
            "max": [max(column) for column in columns],
        }
        return self._index("accessors", accessor)

    def _indices(self, corners: "array[int]") -> int:
        accessor = {
            "bufferView": self._view(corners.tobytes(), {"target": INDEX_BUFFER}),
            "componentType": UNSIGNED_SHORT if corners.itemsize == 2 else UNSIGNED_INT,
            "type": "SCALAR",
            "count": len(corners),
        }
        return self._index("accessors", accessor)

    def _attribute(self, values: Sequence[Sequence[float]]) -> int:
        return self._floats(array("f", chain.from_iterable(values)), len(values[0]))

    def _primitive(self, shape: Shape, textured: bool) -> Json:
        positions, normals, uvs = zip(*shape.vertices, strict=True)
        attributes = {"POSITION": self._attribute(positions), "NORMAL": self._attribute(normals)}
        if textured:
            attributes["TEXCOORD_0"] = self._attribute(uvs)
        corners = array("H", chain.from_iterable(shape.triangles))
        return {"attributes": attributes, "indices": self._indices(corners)}

    def _texture(self, png: bytes, wrap: int) -> Json:
        image = self._index("images", {"bufferView": self._view(png, {}), "mimeType": "image/png"})
        sampler = self._index("samplers", {"wrapS": wrap, "wrapT": wrap})
        return {"index": self._index("textures", {"source": image, "sampler": sampler})}

    def _material(self, material: Material) -> int:
        surface: Json = {
            "baseColorFactor": [*material.colour, 1.0],
            "roughnessFactor": material.roughness,
            "metallicFactor": material.metallic,
        }
        entry: Json = {"name": material.name, "pbrMetallicRoughness": surface}
        if material.colour_map:
            surface["baseColorTexture"] = self._texture(material.colour_map, REPEAT)
        if material.normal_map:
            entry["normalTexture"] = self._texture(material.normal_map, REPEAT)
        if material.emission_map:
            entry["emissiveTexture"] = self._texture(material.emission_map, CLAMP)
        if material.specular != 1.0:
            entry["extensions"] = {SPECULAR: {"specularFactor": material.specular}}
        if material.ior:
            volume = {"attenuationColor": material.tint, "attenuationDistance": 0.01}
            entry["extensions"] = {
                TRANSMISSION: {"transmissionFactor": 1.0},
                VOLUME: {"thicknessFactor": 1.0} | volume,
                IOR: {"ior": material.ior},
            }
        if material.emission:
            strength = max(material.emission)
            entry["emissiveFactor"] = [channel / strength for channel in material.emission]
            entry.setdefault("extensions", {})[EMISSIVE_STRENGTH] = {"emissiveStrength": strength}
        return self._index("materials", entry)
