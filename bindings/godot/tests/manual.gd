extends "suite.gd"
## What the examples of docs/godot.md take for granted.

var terrain := QuadrilleTerrain3D.new()
var world: QuadrilleWorld
var mouse := Vector2.ZERO


func begin() -> void:
	var camera := Camera3D.new()
	camera.look_at_from_position(Vector3(0, 30, 10), Vector3.ZERO)
	tree.root.add_child(camera)
	with(terrain, {grid = grid_of(), noise = hills(), view_distance = 20.0})
	tree.root.add_child(terrain)
	world = terrain.get_world()
	mouse = camera.unproject_position(Vector3.ZERO)
	check(not terrain.pick(mouse).is_empty())
