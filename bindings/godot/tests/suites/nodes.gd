extends "../suite.gd"
## The terrain and the town in a running scene.

var scene := Node3D.new()
var camera := Camera3D.new()
var terrain := QuadrilleTerrain3D.new()


func start(settings := {}) -> QuadrilleWorld:
	with(terrain, {view_distance = 30.0}.merged(settings, true))
	camera.look_at_from_position(spot(), spot() + Vector3.DOWN, Vector3.FORWARD)
	scene.add_child(terrain)
	scene.add_child(camera)
	tree.root.add_child(scene)
	terrain.finish_loading()
	return terrain.get_world()


func add_town(settings := {}) -> QuadrilleTown3D:
	var town: QuadrilleTown3D = with(QuadrilleTown3D.new(), settings)
	terrain.add_child(town)
	return town


## What Godot's physics finds under a point.
func feel(from: Vector3, down := Vector3.DOWN, mask := 1) -> Dictionary:
	await tree.physics_frame
	await tree.physics_frame
	var query := PhysicsRayQueryParameters3D.create(from, from + down * 100, mask)
	query.hit_back_faces = false
	return scene.get_world_3d().direct_space_state.intersect_ray(query)


func test_a_bare_node_streams_hills_and_tells_of_each_chunk() -> void:
	var shown := {}
	terrain.chunk_entered.connect(
		func(chunk: Vector2i, node: Node3D) -> void:
			check(not shown.has(chunk) and node == terrain.get_chunk_node(chunk))
			near(node.global_position, terrain.get_world().get_chunk_center(chunk))
			shown[chunk] = true
	)
	terrain.chunk_exited.connect(func(chunk: Vector2i) -> void: check(shown.erase(chunk)))
	var world := start()
	check(terrain.grid != null and terrain.noise != null and shown.size() > 19)
	for step in 20:
		camera.position.x += 10
		await frames(1)
	while terrain.get_statistics().pending > 0:
		await frames(1)
	await frames(2)
	same(
		[shown.size(), terrain.get_child_count(true)],
		[terrain.get_statistics().chunks, shown.size()]
	)
	check(
		(
			terrain.get_loaded_chunks().all(func(chunk): return chunk in shown)
			and not shown.has(Vector2i.ZERO)
		)
	)
	for cell in world.get_cells_in_circle(camera.position, 29):
		check(shown.has(Quadrille.chunk_of(cell)))


func test_bodies_and_picks_meet_the_same_ground_on_every_grid() -> void:
	var world := start({grid = grid_of(), noise = hills(), view_distance = 5.0})
	for kind in kinds():
		terrain.grid = grid_of(kind)
		terrain.finish_loading()
		var down := -world.get_up(spot())
		near((await feel(spot(), down)).position, world.get_ground_at(spot()))
		var pick := terrain.pick(camera.unproject_position(world.get_ground_at(spot())), false)
		near(pick.position, world.get_ground_at(spot()), 0.01)
	terrain.collision_layer = 2
	await frames(2)
	check(not await feel(spot()) and await feel(spot(), Vector3.DOWN, 2))
	terrain.collision_enabled = false
	await frames(2)
	same(await feel(spot(), Vector3.DOWN, 2), {})


func test_sculpting_shows_at_once_and_keeps_what_stands_on_a_chunk() -> void:
	var world := start({grid = grid_of(), noise = hills()})
	var chunk := world.get_chunk_at(spot())
	var tree_on_it := Node3D.new()
	terrain.get_chunk_node(chunk).add_child(tree_on_it)
	var changed := []
	terrain.chunk_changed.connect(func(at: Vector2i, _node: Node3D) -> void: changed.append(at))
	world.level_ground(spot(), 4, 20)
	await frames(1)
	check(chunk in changed and tree_on_it.is_inside_tree())
	near((await feel(spot())).position.y, 20.0)
	# Other colors keep the edits and the layers.
	var layer := QuadrilleLayer.create(world, "gold", 0)
	layer.set_value(3, 50)
	with(terrain.noise, {colors = [Color.RED], color_heights = [0.0]})
	terrain.material = StandardMaterial3D.new()
	terrain.finish_loading()
	var node: MeshInstance3D = terrain.get_chunk_node(chunk)
	same(node.mesh.surface_get_arrays(0)[Mesh.ARRAY_COLOR][0], Color.RED)
	same([node.material_override, layer.get_value(3)], [terrain.material, 50])


func test_no_change_of_settings_loses_an_edit() -> void:
	var world := start({grid = grid_of(), noise = hills()})
	var vertex := world.get_vertex_at(spot())
	var layer := QuadrilleLayer.create(world, "gold", 0)
	world.set_block(vertex, 2)
	world.level_ground(spot(), 4, 20)
	layer.set_value(3, 50)
	var is_edited := func() -> bool:
		same(terrain.get_world(), world)
		var is_high := is_equal_approx(world.get_vertex_position(vertex).y, 20)
		return is_high and world.get_block(vertex, 2) != 0 and layer.get_value(3) == 50
	terrain.noise.seed += 1
	check(is_edited.call())
	terrain.grid.edge_length *= 3
	terrain.noise = null
	check(is_edited.call())

	# Each seed has edits of its own.
	terrain.grid.seed += 1
	same([terrain.get_world().get_block(vertex, 2), layer.get_value(3)], [0, 0])
	layer.set_value(3, 7)
	terrain.grid.seed -= 1
	check(is_edited.call())
	terrain.grid.seed += 1
	same([terrain.get_world().get_block(vertex, 2), layer.get_value(3)], [0, 7])
	terrain.rebuild()
	same(layer.get_value(3), 0)
	terrain.grid.seed -= 1
	same([terrain.get_world().get_block(vertex, 2), layer.get_value(3)], [0, 0])


func test_a_level_pick_over_small_chunks_is_a_miss() -> void:
	var grid := grid_of({edge_length = 0.5, chunk_side = 1})
	var world := start({grid = grid, noise = null, view_distance = 2.0})
	world.level_ground(Vector3(0, 0, 30), 2, 9)
	camera.look_at_from_position(Vector3(0, 5, 0), Vector3(0, 5, -1))
	same(terrain.pick(camera.unproject_position(Vector3(0, 5, -1))), {})
	check(terrain.pick(camera.unproject_position(Vector3(0, 4, -10))).has("cell"))


func test_the_origin_follows_a_far_camera() -> void:
	var world := start({grid = grid_of(), noise = hills()})
	var town := add_town()
	var marker := Node3D.new()
	var folder := Node.new()
	scene.add_child(folder)
	folder.add_child(marker)
	var offsets := []
	terrain.origin_shifted.connect(offsets.append)
	for leap in 3:
		camera.position.x += 100_000
		marker.position = camera.position + Vector3.RIGHT
		var vertex := world.get_vertex_at(camera.position)
		world.set_block(vertex, 0)
		await frames(2)
		check(camera.position.length() < 80 and offsets.size() == leap + 1)
		near(marker.position, camera.position + Vector3.RIGHT, 0.02)
		near(world.get_vertex_position(vertex), world.get_ground_at(camera.position), 2)
		terrain.finish_loading()
		town.finish_loading()
		var over := world.get_vertex_position(vertex) + Vector3(0.05, 30, 0.03)
		check(town.is_ancestor_of((await feel(over)).collider))
		over.x += 5
		near((await feel(over)).position, world.get_ground_at(over), 1e-4)


func test_a_town_follows_edits_undo_and_saves() -> void:
	var world := start({grid = grid_of({wrap = Vector2i(2, 2)}), noise = hills()})
	var town := add_town()
	var vertex := world.get_vertex_at(Vector3(0.5, 0, 0.5))
	# The world wraps, so this is a copy of chunk (0, 0).
	var copy := Vector2i(2, 0)
	await frames(1)
	world.set_block(vertex, 0)
	await frames(1)
	var node: MeshInstance3D = town.get_chunk_node(copy)
	var where := world.get_vertex_position(vertex) + world.get_chunk_center(copy)
	check((node.global_transform * node.get_aabb()).has_point(where + Vector3.UP * 0.3))
	var save := world.save_bytes()
	world.undo()
	await frames(1)
	check(not town.get_chunk_node(copy))
	world.load_bytes(save)
	terrain.finish_loading()
	town.finish_loading()
	check(town.get_chunk_node(copy) != null)


func test_a_town_takes_tiles_and_materials_from_a_gltf_scene() -> void:
	var world := start({grid = grid_of({kind = QuadrilleGrid.SQUARES})})
	var town := add_town({tiles = load("res://tests/tiles.glb")})
	same(town.get_tile_names().size(), 3)
	var vertex := world.get_vertex_at(spot())
	world.set_block(vertex, 0)
	world.paint([vertex], Color.BLUE, Color.BLUE)
	town.finish_loading()
	var node: MeshInstance3D = town.get_chunk_node(world.get_chunk_at(spot()))
	var materials := {}
	for surface in node.mesh.get_surface_count():
		var material: StandardMaterial3D = node.mesh.surface_get_material(surface)
		var color: Color = node.mesh.surface_get_arrays(surface)[Mesh.ARRAY_COLOR][0]
		materials[material.resource_name] = [material.albedo_texture != null, color]
		check(material.albedo_texture or material.vertex_color_use_as_albedo)
	same(materials, {"brick": [true, Color.WHITE], "plaster": [false, Color.BLUE]})
	# The box stands on its vertex, and its faces point outward.
	var center := world.get_vertex_position(vertex)
	near((await feel(center + Vector3(0.3, 9, 0.2))).position.y, terrain.story_height)
	near((await feel(center + Vector3(9, 0.6, 0.2), Vector3.LEFT)).position.x, center.x + 1)
	world.set_block(vertex, 1)
	await frames(2)
	refused("no tile 1000_1000")
	check("1000_1000" in town.get_warnings()[0])


func test_bad_settings_give_one_warning_until_they_are_mended() -> void:
	start()
	var cases := [
		[terrain, "grid", null, "no grid"],
		[terrain, "view_distance", -1.0, "-1"],
		[terrain, "viewer", ^"Nobody", "Nobody"],
		[terrain, "story_height", NAN, "NaN"],
		[terrain.noise, "octaves", 99, "99"],
		[add_town(), "tiles", PackedScene.new(), "scene of tiles is empty"],
	]
	for case: Array in cases:
		var node: Node = case[0] if case[0] is Node else terrain
		var good: Variant = case[0].get(case[1])
		case[0].set(case[1], case[2])
		await frames(3)
		refused(case[3])
		check(case[3] in node.get_warnings()[0])
		case[0].set(case[1], good)
		await frames(2)
		check(node.get_warnings().is_empty() and terrain.get_loaded_chunks().size() > 0)
	scene.add_child(QuadrilleTown3D.new())
	await frames(2)
	refused("child of a QuadrilleTerrain3D")


func test_a_script_on_the_node_does_not_stop_it() -> void:
	var script := GDScript.new()
	script.source_code = "extends QuadrilleTerrain3D\nfunc _process(_delta): get_world()"
	script.reload()
	terrain.set_script(script)
	start()
	camera.position.x += 500
	await frames(1)
	check(not terrain.get_chunk_node(terrain.get_world().get_chunk_at(spot())))


func test_one_thread_streams_too() -> void:
	start()
	Quadrille.set_threads(1)
	same(Quadrille.get_threads(), 1)
	camera.position.x += 500
	await frames(30)
	check(terrain.get_statistics().pending == 0 and terrain.get_statistics().cells > 3000)
	Quadrille.set_threads(0)
