"""The little vector arithmetic that the scenes need."""

import math

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]


def add(a: Vec3, b: Vec3, weight: float = 1.0) -> Vec3:
    """a + weight * b"""
    return (a[0] + weight * b[0], a[1] + weight * b[1], a[2] + weight * b[2])


def subtract(a: Vec3, b: Vec3) -> Vec3:
    return add(a, b, -1.0)


def times(a: Vec3, factor: float) -> Vec3:
    return (a[0] * factor, a[1] * factor, a[2] * factor)


def mix(a: Vec3, b: Vec3, share: float) -> Vec3:
    return add(a, subtract(b, a), share)


def cross(a: Vec3, b: Vec3) -> Vec3:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(a: Vec3) -> Vec3:
    return times(a, 1.0 / math.hypot(*a))


def turned(a: Vec3, angle: float) -> Vec3:
    """Rotates about +Y."""
    cos, sin = math.cos(angle), math.sin(angle)
    return (cos * a[0] + sin * a[2], a[1], cos * a[2] - sin * a[0])


def smoothstep(low: float, high: float, x: float) -> float:
    t = min(max((x - low) / (high - low), 0.0), 1.0)
    return t * t * (3.0 - 2.0 * t)
