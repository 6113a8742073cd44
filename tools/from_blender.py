#!/usr/bin/env python3
"""Exports a .blend as a model and a scene file, which keeps the lights that glTF cannot hold.

    blender -b -P tools/from_blender.py -- room.blend room.toml

It writes room.toml and room.glb, and replaces neither. A Python that has the package `bpy` runs it
too. docs/from-blender.md explains each conversion.
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

import bpy

Table = dict[str, Any]


def warn(message: str) -> None:
    print(f"warning: {message}", file=sys.stderr)


def y_up(vector: Any) -> list[float]:
    return [vector.x, vector.z, -vector.y]


def area_light(lamp: Any, matrix: Any, watts: float) -> Table:
    """A disc or an ellipse becomes a rectangle of the same area."""
    side = math.sqrt(math.pi) / 2 if lamp.shape in ("DISK", "ELLIPSE") else 1
    tall = lamp.size_y if lamp.shape in ("RECTANGLE", "ELLIPSE") else lamp.size
    across, up, _ = matrix.to_3x3().col
    width, height = side * lamp.size * across.length, side * tall * up.length
    if lamp.spread < math.radians(179):
        warn(f"{lamp.name} loses its spread")
    radiance = watts / math.pi / (width * height if lamp.normalize else 1)
    return {"intensity": radiance, "size": [width, height], "up": y_up(up)}


def spot_cones(lamp: Any) -> Table:
    """Blender fades by a smoothstep and glTF by a square, so these cones pass equal light."""
    outer = math.cos(lamp.spot_size / 2)
    inner = outer + 0.75 * lamp.spot_blend * (1 - outer)
    half = min(math.degrees(lamp.spot_size / 2), 90)
    return {"inner-cone": min(math.degrees(math.acos(inner)), half), "outer-cone": half}


def light_of(instance: Any) -> Table:
    lamp, matrix = instance.object.data, instance.matrix_world
    watts = lamp.energy * 2**lamp.exposure
    tint = lamp.temperature_color if lamp.use_temperature else (1, 1, 1)
    light = {
        "type": lamp.type.lower(),
        "name": instance.object.name,
        "position": y_up(matrix.translation),
        "color": [own * more for own, more in zip(lamp.color, tint, strict=True)],
    }
    if lamp.type != "POINT":
        light["target"] = y_up(matrix.translation - matrix.to_3x3().col[2].normalized())
    if lamp.type == "AREA":
        return light | area_light(lamp, matrix, watts)
    if not lamp.normalize:
        warn(f"{lamp.name} is taken as normalized")
    if lamp.type == "SUN":
        return light | {"intensity": watts, "angle": min(math.degrees(lamp.angle), 180)}
    light |= {"intensity": watts / (4 * math.pi), "radius": lamp.shadow_soft_size}
    return light | spot_cones(lamp) if lamp.type == "SPOT" else light


def source_of(socket: Any) -> Any:
    return socket.links[0].from_node if socket.is_linked else None


def world_settings(world: Any) -> Table:
    """Of a Background that has a colour, or an Environment Texture that a Mapping may turn."""
    output = world and world.node_tree.get_output_node("CYCLES")
    background = output and source_of(output.inputs["Surface"])
    if not background:
        return {"env": [0, 0, 0]}
    texture = source_of(background.inputs[0])
    if background.type != "BACKGROUND" or (texture and texture.type != "TEX_ENVIRONMENT"):
        warn("the world is neither a colour nor a panorama; try env = 'sky'")
        return {}
    settings = {"env-strength": background.inputs["Strength"].default_value}
    if not texture:
        return settings | {"env": list(background.inputs[0].default_value)[:3]}
    mapping = source_of(texture.inputs["Vector"])
    if mapping and mapping.type == "MAPPING":
        settings["env-rotation"] = -math.degrees(mapping.inputs["Rotation"].default_value.z)
    return settings | {"env": bpy.path.abspath(texture.image.filepath)}


def camera_of(scene: Any) -> Table:
    lens, matrix = scene.camera.data, scene.camera.matrix_world
    _, up, back = matrix.to_3x3().normalized().col
    eye = matrix.translation
    camera = {"eye": y_up(eye), "target": y_up(eye - back), "up": y_up(up), "near": lens.clip_start}
    if lens.shift_x or lens.shift_y or lens.type not in ("PERSP", "ORTHO"):
        warn("the camera loses its shift or its panorama")
    top, bottom, *_ = lens.view_frame(scene=scene)
    if lens.type == "ORTHO":
        return camera | {"ortho": top.y - bottom.y}
    tangent = (top.y - bottom.y) / (2 * -top.z)
    camera["fov"] = 2 * math.degrees(math.atan(tangent))
    if not lens.dof.use_dof:
        return camera
    subject = lens.dof.focus_object
    focus = back.dot(eye - subject.matrix_world.translation) if subject else lens.dof.focus_distance
    # The same aperture, on a sensor that is 24 mm high.
    return camera | {"f-stop": lens.dof.aperture_fstop * 12 / tangent / lens.lens, "focus": focus}


def film_settings(scene: Any) -> Table:
    render, view = scene.render, scene.view_settings
    curves = {"Standard": "none", "Khronos PBR Neutral": "neutral"}
    sides = (render.resolution_x, render.resolution_y)
    return {
        "size": "x".join(str(side * render.resolution_percentage // 100) for side in sides),
        "exposure": view.exposure,
        "tonemap": curves.get(view.view_transform, "agx"),
        "transparent": render.film_transparent,
    }


def toml_of(table: Table) -> str:
    """JSON's numbers, strings and lists are TOML's too."""
    lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in table.items())
    return "".join(lines)


def export(path: Path, more_settings: Table | None = None) -> None:
    """Writes the present scene as the scene file `path`, and its model beside that."""
    scene, model = bpy.context.scene, path.with_suffix(".glb")
    lights = [
        light_of(instance)
        for instance in bpy.context.evaluated_depsgraph_get().object_instances
        if instance.object.type == "LIGHT" and not instance.object.original.hide_render
    ]
    bpy.ops.export_scene.gltf(
        filepath=str(model),
        export_apply=True,
        use_renderable=True,
        use_active_scene=True,
    )
    settings = world_settings(scene.world) | film_settings(scene)
    tables = [
        toml_of(settings | (more_settings or {})),
        *(["[camera]\n" + toml_of(camera_of(scene))] if scene.camera else []),
        "[[object]]\n" + toml_of({"file": model.name, "parts": True}),
        *("[[light]]\n" + toml_of(light) for light in lights),
    ]
    path.write_text("\n".join(tables), encoding="utf-8")


def main() -> None:
    names = sys.argv[sys.argv.index("--") + 1 :] if "--" in sys.argv else sys.argv[1:]
    if len(names) != 2 or not names[1].endswith(".toml"):
        sys.exit(__doc__)
    path = Path(names[1]).resolve()
    for taken in filter(Path.exists, (path, path.with_suffix(".glb"))):
        sys.exit(f"{taken} exists already")
    bpy.ops.wm.open_mainfile(filepath=names[0])
    export(path)


if __name__ == "__main__":
    main()
