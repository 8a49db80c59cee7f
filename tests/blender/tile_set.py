"""Blender opens a saved set of tiles, edits it as an artist would, and exports it with its default
settings. The town that is built from the export must show the edits, and nothing else new.

Usage: tile_set.py PROGRAM EMPTY_FOLDER
"""

import json
import math
import random
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector
from round_trip import Numbers, expect, export, is_near, look, open_model, shader

WALL, ROOF = "1100_1100", "1100_0000"
RED = (0.7, 0.02, 0.02, 1.0)


def town(program: str, folder: Path, *options: str) -> dict[str, Any]:
    command = [program, "town", "--radius", "0", "--no-sea", "--json", *options]
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    expect(run.returncode == 0, f"success, not {run.stderr}")
    summary: dict[str, Any] = json.loads(run.stdout)
    expect(all(it in run.stderr for it in summary["warnings"]), "the warnings to be printed")
    return summary


def colors(program: str, glb: Path) -> dict[Numbers, float]:
    """The area of each vertex color in a town, leaving out faces with a material."""
    path = glb.with_suffix(".obj")
    subprocess.run([program, "mesh", str(glb), "-o", str(path)], check=True)
    points, areas = [], defaultdict[Numbers, float](float)
    is_bare = True
    for keyword, *words in map(str.split, path.read_text().splitlines()):
        if keyword == "v":
            points.append(tuple(map(float, words)))
        elif keyword == "usemtl":
            is_bare = words == ["(null)"]
        elif keyword == "f" and is_bare:
            face = [points[int(word.split("/")[0]) - 1] for word in words]
            a, b, c = (Vector(point[:3]) for point in face)
            areas[face[0][3:]] += (b - a).cross(c - a).length / 2
    return areas


def select(*things: Any) -> None:  # noqa: ANN401
    bpy.ops.object.select_all(action="DESELECT")
    for thing in things:
        thing.select_set(True)
    bpy.context.view_layer.objects.active = things[0]


def plain_tile(corners: str) -> Any:  # noqa: ANN401
    """The first tile with these corners that serves any level."""
    names = (name for name in bpy.data.objects.keys() if "level" not in name)  # noqa: SIM118
    return bpy.data.objects[min(name for name in names if name.startswith(corners))]


def give_bricks(tile: Any, folder: Path) -> Numbers:  # noqa: ANN401
    """Puts a textured material on a tile's walls, and gives the texture's pixels."""
    image = bpy.data.images.new("bricks", 32, 32)
    is_mortar = [y % 8 == 0 or (x + y // 8 * 8) % 16 == 0 for y in range(32) for x in range(32)]
    image.pixels = [it for on in is_mortar for it in ((0.8,) * 3 if on else (0.6, 0.2, 0.2)) + (1,)]
    image.filepath_raw = str(folder / "bricks.png")
    image.save()
    bricks = bpy.data.materials.new("Bricks")
    texture = bricks.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.load(image.filepath_raw)
    bricks.node_tree.links.new(texture.outputs["Color"], shader(bricks).inputs["Base Color"])
    tile.material_slots["wall_paint"].material = bricks
    return look(bricks)


def add_variant(tile: Any) -> Any:  # noqa: ANN401
    """Duplicates a tile, joins a red spire to the copy, and drags that aside."""
    select(tile)
    bpy.ops.object.duplicate()
    variant = bpy.context.object
    low = [
        min((variant.matrix_world @ Vector(it))[axis] for it in variant.bound_box)
        for axis in range(3)
    ]
    bpy.ops.mesh.primitive_cone_add(
        vertices=5, radius1=0.16, depth=0.9, location=Vector(low) + Vector((0.6, 0.2, 1.2))
    )
    spire = bpy.data.materials.new("Spire")
    shader(spire).inputs["Base Color"].default_value = RED
    bpy.context.object.data.materials.append(spire)
    select(variant, bpy.context.object)
    bpy.ops.object.join()
    variant.location += Vector((-3.37, 0.41, 0.2))
    return variant


def check(program: str, folder: Path, saved: str, exported: str) -> None:
    print(f"tiles: {saved} to {exported}", file=sys.stderr)
    folder.mkdir()
    built_in = town(program, folder, "--save-tiles", saved, "-o", "built-in.glb")
    open_model(folder / saved)
    expect(len(bpy.data.objects) == built_in["tiles"], "an object for each tile")
    chance = random.Random(1)
    for thing in bpy.data.objects:
        thing.location += Vector([chance.uniform(-9, 9) for _ in range(3)])
    # In a saved project, Blender names textures by relative paths.
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "tiles.blend"))
    export(folder / exported)
    moved = town(program, folder, "--tiles", exported, "-o", "moved.glb")
    expect(moved["warnings"] == [], f"no warning, not {moved['warnings']}")
    old, new = colors(program, folder / "built-in.glb"), colors(program, folder / "moved.glb")
    expect(old.keys() == new.keys(), f"the same colors, not {old.keys() ^ new.keys()}")
    for color, area in old.items():
        expect(math.isclose(area, new[color], rel_tol=5e-3), f"{area} of {color}, not {new[color]}")

    pixels = give_bricks(plain_tile(WALL), folder)
    variant = add_variant(plain_tile(ROOF))
    bpy.ops.mesh.primitive_cube_add()
    export(folder / exported)
    edited = town(program, folder, "--tiles", exported, "-o", "town.glb")
    expect(edited["tiles"] == built_in["tiles"] + 1, "one more tile")
    is_cube = ['"Cube" is not used' in it for it in edited["warnings"]]
    expect(is_cube == [True], f"a warning of the cube, not {edited['warnings']}")

    # Its roof grows a little higher, and the lines of its cube stay.
    place = variant.matrix_world
    used = {variant.data.vertices[at] for face in variant.data.polygons for at in face.vertices}
    foot = min((place @ vertex.co).z for vertex in used)
    for vertex in used:
        rise = Vector((0, 0, 0.05 * ((place @ vertex.co).z - foot)))
        vertex.co += place.to_3x3().inverted() @ rise
    name = variant.name
    export(folder / exported)
    cracked = town(program, folder, "--tiles", exported)["warnings"][1:]
    expect(
        len(cracked) == 1 and f'of "{name}" does not meet' in cracked[0], f"{name}, not {cracked}"
    )

    open_model(folder / "town.glb")
    (mesh,) = bpy.data.meshes
    for material, wanted in (("Bricks", pixels), ("Spire", RED)):
        slot = mesh.materials.find(material)
        faces = [face for face in mesh.polygons if face.material_index == slot]
        expect(len(faces) > 0, f"faces of {material} in the town")
        expect(is_near(shown(mesh.materials[slot]), wanted), f"the look of {material}")
        loops = [at for face in faces for at in face.loop_indices]
        expect(len({tuple(mesh.uv_layers[0].uv[at].vector) for at in loops}) > 3, "UVs")
        painted = mesh.color_attributes[0]
        spots = (
            loops if painted.domain == "CORNER" else [mesh.loops[at].vertex_index for at in loops]
        )
        expect(all(min(painted.data[at].color) > 0.99 for at in spots), f"no paint on {material}")


def shown(material: Any) -> Numbers:  # noqa: ANN401
    """The texture or the color that an imported material multiplies the vertex colors by."""
    for node in material.node_tree.nodes:
        if node.type == "TEX_IMAGE":
            return tuple(node.image.pixels)
    mix = next(node for node in material.node_tree.nodes if node.type == "MIX")
    (color,) = (it for it in mix.inputs if it.type == "RGBA" and not it.is_linked)
    return tuple(color.default_value)


if __name__ == "__main__":
    for saved, exported in (("glb", "glb"), ("glb", "obj"), ("obj", "gltf")):
        work = Path(sys.argv[2]) / f"tiles-{saved}-{exported}"
        check(sys.argv[1], work, f"saved.{saved}", f"mine.{exported}")
