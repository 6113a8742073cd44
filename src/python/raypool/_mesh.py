"""Triangles from arrays, or from the library trimesh."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _values
from ._calls import claim_process
from ._errors import ArgumentError
from ._materials import Material


class Mesh(_values.Unpicklable):
    """Triangles from memory. It never changes, and a device stores it once.

    `vertices` is (N, 3), and `faces` is (M, 3) indices, anticlockwise seen from the front. The
    others have a row for each vertex. With no `normals` it is shaded flat. In `uvs`, (0, 0) is a
    texture's top left. `colors` have 3 or 4 channels: linear floats from 0 to 1, or sRGB integers
    up to 255. `tangents` are as in glTF, and are made if a material needs them.

    `Mesh(a_trimesh)` is `Mesh.from_trimesh(a_trimesh)`.
    """

    material: Material  # what it is added with, unless another is given

    def __init__(
        self,
        vertices: ArrayLike | Any,
        faces: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        tangents: ArrayLike | None = None,
        second_uvs: ArrayLike | None = None,
        name: str = "",
    ) -> None:
        self.material = Material()
        rest = {"normals": normals, "uvs": uvs, "colors": colors}
        rest |= {"tangents": tangents, "second_uvs": second_uvs}
        if faces is None and is_trimesh(vertices):
            if any(value is not None for value in rest.values()):
                raise ArgumentError("vertices is a whole trimesh, and so takes no further arrays")
            vars(self).update(vars(Mesh.from_trimesh(vertices)))
            return
        points = _values.floats("vertices", vertices, ("N", 3), dtype=np.float64)
        count = len(points)
        corners = _corners(faces, count)
        if colors is not None:
            rest["colors"] = _linear(_values.array("colors", colors, (count, 3), (count, 4)))
        widths = {"normals": [3], "uvs": [2], "colors": [3, 4], "tangents": [4], "second_uvs": [2]}
        arrays = [
            np.empty(0, np.float32)
            if value is None
            else _values.floats(key, value, *((count, width) for width in widths[key]))
            for key, value in rest.items()
        ]
        claim_process()
        self._native = _core.Mesh(points, corners, *arrays, _values.text("name", name))
        self._counts = count, len(corners)

    @classmethod
    def from_trimesh(cls, mesh: Any, *, smooth: bool = False) -> "Mesh":
        """Takes a `trimesh.Trimesh` with its vertex colours, face colours or textured material.

        It is shaded flat, or with `smooth` by its vertex normals.
        """
        if not is_trimesh(mesh):
            _values.refuse_type("mesh", "a trimesh.Trimesh", mesh)
        vertices, faces, visual = mesh.vertices, mesh.faces, mesh.visual
        rest = {"normals": mesh.vertex_normals} if _values.flag("smooth", smooth) else {}
        material = Material()
        if visual.kind == "vertex":
            rest["colors"] = visual.vertex_colors
        elif visual.kind == "face":  # so no corner can be shared
            corners = faces.ravel()
            rest = {key: values[corners] for key, values in rest.items()}
            rest["colors"] = np.repeat(visual.face_colors, 3, axis=0)
            vertices, faces = vertices[corners], np.arange(len(corners)).reshape(-1, 3)
        elif visual.kind == "texture":
            material = _material_of_trimesh(visual.material)
            if visual.uv is not None:
                rest["uvs"] = visual.uv * (1, -1) + (0, 1)  # its v runs up
        made = cls(vertices, faces, **rest)
        made.material = material
        return made

    def __repr__(self) -> str:
        return "<raypool.Mesh of {} vertices and {} faces>".format(*self._counts)


def is_trimesh(value: object) -> bool:
    return all(hasattr(type(value), name) for name in ("vertices", "faces", "visual"))


def _corners(faces: ArrayLike | None, vertex_count: int) -> NDArray[np.uint32]:
    indices = _values.array("faces", faces, ("M", 3))
    if indices.size == 0:
        raise ArgumentError("faces is empty")
    if indices.dtype.kind == "b" or (indices.dtype.kind == "f" and (indices % 1).any()):
        raise ArgumentError("faces must hold whole numbers")
    for index in int(indices.min()), int(indices.max()):
        if not 0 <= index < vertex_count:
            raise ArgumentError(
                f"faces has the index {index}, but there are {vertex_count} vertices"
            )
    return np.require(indices, np.uint32, ["C", "A", "E"])


def _linear(colors: NDArray[Any]) -> NDArray[Any]:
    """Floats are linear already, and so is alpha."""
    if colors.dtype.kind == "f":
        return colors
    if colors.min() < 0 or colors.max() > 255:
        raise ArgumentError("colors of integers must hold values from 0 to 255")
    shares: NDArray[np.float64] = colors / 255
    rgb = shares[..., :3]
    shares[..., :3] = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return shares


def _material_of_trimesh(given: Any) -> Material:
    if not hasattr(given, "baseColorFactor"):  # an OBJ's, whose image replaces its colour
        if getattr(given, "image", None) is not None:
            return Material(base_color_texture=given.image)
        return Material(base_color=given.main_color[:3] / 255)
    color = np.ones(4) if given.baseColorFactor is None else given.baseColorFactor / 255
    return Material(
        base_color=color[:3],
        alpha=color[3],
        alpha_mode=given.alphaMode.lower() if given.alphaMode else "opaque",
        alpha_cutoff=0.5 if given.alphaCutoff is None else given.alphaCutoff,
        metallic=1.0 if given.metallicFactor is None else given.metallicFactor,
        roughness=1.0 if given.roughnessFactor is None else given.roughnessFactor,
        emission=0.0 if given.emissiveFactor is None else given.emissiveFactor,
        base_color_texture=given.baseColorTexture,
        metallic_roughness_texture=given.metallicRoughnessTexture,
        normal_texture=given.normalTexture,
        emission_texture=given.emissiveTexture,
    )
