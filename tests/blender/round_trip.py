"""Blender exports models with its default settings, quadrille rewrites them, and Blender compares.

Usage: round_trip.py PROGRAM EMPTY_FOLDER
"""

import math
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy

Numbers = tuple[float, ...]

# OBJ has four decimals for a normal, and Blender keeps one in 32 bits.
TOLERANCE = 2e-3
DIVIDE = ["--weld", "0", "--pair", "--ortho"]
RELAX = [*DIVIDE, "--relax", "square"]


@dataclass
class Part:
    """The faces of one object that have one material."""

    # The position, the normal and the UV of each corner.
    corners: list[Numbers] = field(default_factory=list)
    area: float = 0.0
    uv_area: float = 0.0


@dataclass
class Scene:
    """All that must survive."""

    parts: dict[tuple[str, str], Part]
    # A material's color, or the pixels of its texture.
    looks: dict[str, Numbers]
    vertices: int


def shader(material: Any) -> Any:  # noqa: ANN401
    return next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED")


def default_cube(_folder: Path) -> None:
    bpy.ops.wm.read_factory_settings()


def two_objects(folder: Path) -> None:
    """A textured crate with a painted lid, and a tilted pillar, smooth but for its two rims."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    paint, planks = bpy.data.materials.new("Paint.red"), bpy.data.materials.new("Planches_usées")
    shader(paint).inputs["Base Color"].default_value = (0.7, 0.05, 0.02, 1)
    image = bpy.data.images.new("old planks", 8, 8)
    image.pixels = [it for at in range(64) for it in (at % 8 / 7, at // 8 / 7, 0.2, 1)]
    image.filepath_raw = str(folder / "old planks.png")
    image.save()
    texture = planks.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(image.filepath_raw)
    planks.node_tree.links.new(texture.outputs["Color"], shader(planks).inputs["Base Color"])

    bpy.ops.mesh.primitive_cube_add(location=(-2, 0, 1))
    crate = bpy.context.object
    crate.name = "Crate"
    crate.data.materials.append(planks)
    crate.data.materials.append(paint)
    crate.data.polygons[5].material_index = 1

    bpy.ops.mesh.primitive_cylinder_add(
        vertices=16, depth=3, location=(1.5, 0.5, 1.7), rotation=(0.3, 0.1, 0.5)
    )
    pillar = bpy.context.object
    pillar.name = "Pillar"
    pillar.data.materials.append(paint)
    bpy.ops.object.shade_smooth_by_angle(angle=math.radians(30))
    # In a saved project, Blender names textures by relative paths.
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "model.blend"))


def look(material: Any) -> Numbers:  # noqa: ANN401
    color = shader(material).inputs["Base Color"]
    if color.is_linked:
        return tuple(color.links[0].from_node.image.pixels)
    return tuple(color.default_value)


def describe() -> Scene:
    """What Blender has open now."""
    bpy.context.view_layer.update()
    parts: dict[tuple[str, str], Part] = defaultdict(Part)
    scene = Scene(parts, {}, 0)
    for thing in (it for it in bpy.context.scene.objects if it.type == "MESH"):
        mesh, place = thing.data, thing.matrix_world
        turn = place.to_3x3().inverted().transposed()
        scene.vertices += len(mesh.vertices)
        scene.looks.update({material.name: look(material) for material in mesh.materials})
        for triangle in mesh.loop_triangles:
            part = parts[thing.name, mesh.materials[triangle.material_index].name]
            points = [place @ mesh.vertices[vertex].co for vertex in triangle.vertices]
            normals = [
                (turn @ mesh.corner_normals[at].vector).normalized() for at in triangle.loops
            ]
            uvs = [mesh.uv_layers[0].uv[at].vector for at in triangle.loops]
            part.corners += [(*a, *b, *c) for a, b, c in zip(points, normals, uvs, strict=True)]
            # Along the normal, so that a face that is wound the wrong way counts against it.
            facing = (points[1] - points[0]).cross(points[2] - points[0])
            part.area += math.copysign(facing.length, facing.dot(normals[0])) / 2
            part.uv_area += abs((uvs[1] - uvs[0]).cross(uvs[2] - uvs[0])) / 2
    return scene


def export(path: Path) -> None:
    if path.suffix == ".obj":
        bpy.ops.wm.obj_export(filepath=str(path))
    elif path.suffix == ".glb":
        bpy.ops.export_scene.gltf(filepath=str(path))
    else:
        bpy.ops.export_scene.gltf(filepath=str(path), export_format="GLTF_SEPARATE")


def open_model(path: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if path.suffix == ".obj":
        bpy.ops.wm.obj_import(filepath=str(path))
    else:
        bpy.ops.import_scene.gltf(filepath=str(path))


def expect(fact: bool, what: str) -> None:
    if not fact:
        sys.exit(f"expected {what}")


def is_near(one: Numbers, other: Numbers) -> bool:
    return len(one) == len(other) and math.dist(one, other) < TOLERANCE


def compare(made: Scene, found: Scene, steps: list[str]) -> None:
    expect(found.parts.keys() == made.parts.keys(), f"{[*made.parts]}, not {[*found.parts]}")
    for material, numbers in made.looks.items():
        expect(is_near(numbers, found.looks[material]), f"the same color or texture in {material}")
    for name, old in made.parts.items():
        new = found.parts[name]
        areas = (old.area, old.uv_area), (new.area, new.uv_area)
        # A quad that spans two sides of the pillar cuts a little off it.
        share = 0.01 if steps else 1e-5
        is_equal = all(math.isclose(*pair, rel_tol=share) for pair in zip(*areas, strict=True))
        expect(is_equal, f"equal areas in {name}, not {areas}")
        # Dividing adds corners, and relaxing moves them.
        pairs = [] if steps == RELAX else [(old, new)] if steps else [(old, new), (new, old)]
        for ours, theirs in pairs:
            for corner in ours.corners:
                is_there = any(is_near(corner, other) for other in theirs.corners)
                expect(is_there, f"the corner {corner} of {name} in both")


def check(program: str, folder: Path, make: Callable[[Path], None]) -> None:
    folder.mkdir()
    make(folder)
    made = describe()
    sources = [folder / f"model.{extension}" for extension in ("obj", "glb", "gltf")]
    for source in sources:
        export(source)

    def rewrite(source: Path, target: Path, steps: list[str]) -> None:
        print(f"{folder.name}: {source.name} to {target.name}", *steps, file=sys.stderr)
        command = [program, "mesh", str(source), *steps, "-o", str(target)]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        expect(run.returncode == 0, f"success, not {run.stderr}")
        if (source.suffix == ".obj") == (target.suffix == ".obj"):
            expect("left out" not in run.stderr, f"nothing to be left out, not {run.stderr}")
        open_model(target)
        found = describe()
        compare(made, found, steps)
        if source.suffix == target.suffix == ".obj" and not steps:
            expect(found.vertices == made.vertices, "faces to stay connected across seams")

    for source in sources:
        for name in ("out.obj", "out.glb"):
            for steps in ([], DIVIDE, RELAX):
                # In a folder of its own, a texture is found only if it came along.
                target = folder / f"{source.suffix[1:]}-{name[-3:]}-{len(steps)}" / name
                target.parent.mkdir()
                rewrite(source, target, steps)
    for source in sources[:2]:
        rewrite(source, source, [])


if __name__ == "__main__":
    for model in (default_cube, two_objects):
        check(sys.argv[1], Path(sys.argv[2]) / model.__name__, model)
