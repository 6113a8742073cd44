"""Procedural textures, as PNG files in memory."""

import math
import random
import struct
import zlib
from collections.abc import Callable, Sequence

from vectors import Vec3, add, mix, smoothstep, times, unit


def png(width: int, height: int, texel: Callable[[float, float], Vec3]) -> bytes:
    """Samples texel(u, v) at each centre, with v = 0 at the top."""

    def row(j: int) -> bytes:
        texels = (texel((i + 0.5) / width, (j + 0.5) / height) for i in range(width))
        return b"\0" + bytes(round(255 * min(max(c, 0.0), 1.0)) for rgb in texels for c in rgb)

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(map(row, range(height))), 9),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def srgb(linear: Vec3) -> Vec3:
    r, g, b = (12.92 * c if c <= 0.0031308 else 1.055 * c ** (1 / 2.4) - 0.055 for c in linear)
    return (r, g, b)


def ramp(stops: Sequence[tuple[float, Vec3]], x: float) -> Vec3:
    """Interpolates between (place, colour) stops, which are in rising order."""
    last, colour = stops[0]
    for place, target in stops[1:]:
        colour = mix(colour, target, min(max((x - last) / (place - last), 0.0), 1.0))
        last = place
    return colour


class Tiles:
    """A repeating metre of hand-laid tiles: each has its own shade and sits a little askew."""

    SIZE = 192
    JOINT = 0.006  # half of its width, in metres

    def __init__(self, count: int, shades: tuple[Vec3, Vec3], grout: Vec3) -> None:
        chance = random.Random(count)
        self._count = count
        self._grout = grout
        self._shades = [mix(*shades, chance.random()) for _ in range(count**2)]
        self._tilts = [
            (chance.uniform(-0.04, 0.04), chance.uniform(-0.04, 0.04), 1.0) for _ in self._shades
        ]

    def colour_map(self) -> bytes:
        def texel(u: float, v: float) -> Vec3:
            edge = max(abs(self._bevel(u)), abs(self._bevel(v)))
            return srgb(mix(self._shades[self._tile(u, v)], self._grout, smoothstep(0.7, 1, edge)))

        return png(self.SIZE, self.SIZE, texel)

    def normal_map(self) -> bytes:
        def texel(u: float, v: float) -> Vec3:
            slope = (self._bevel(u), -self._bevel(v), 0.0)  # a normal map's +Y is up the image
            normal = unit(add(self._tilts[self._tile(u, v)], slope, 0.5))
            return times(add(normal, (1.0, 1.0, 1.0)), 0.5)

        return png(self.SIZE, self.SIZE, texel)

    def _tile(self, u: float, v: float) -> int:
        return int(v * self._count) * self._count + int(u * self._count)

    def _bevel(self, x: float) -> float:
        """0 on a tile's face, growing to -1 at its low edge and to 1 at its high one."""
        offset = x * self._count % 1.0 - 0.5
        to_edge = (0.5 - abs(offset)) / self._count
        return math.copysign(smoothstep(2.5 * self.JOINT, 0.0, to_edge), offset)
