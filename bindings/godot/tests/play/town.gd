extends "player.gd"
## Plays the town builder, and looks for holes and for faces that point the wrong way.


## How many pixels show nothing, and how many a wrong side, from a camera that sees only ground.
func flaws(terrain: QuadrilleTerrain3D, from: Vector3, name := "") -> Vector2i:
	var sides: ShaderMaterial = with(ShaderMaterial.new(), {shader = preload("sides.gdshader")})
	var void_only := {background_mode = Environment.BG_COLOR, background_color = Color.MAGENTA}
	var camera: Camera3D = with(Camera3D.new(), {fov = 40.0, near = 1.0})
	camera.environment = with(Environment.new(), void_only)
	tree.root.add_child(camera)
	var up := terrain.get_world().get_up(from)
	var ground := terrain.get_world().get_ground_at(from)
	camera.look_at_from_position(ground + up * 40 + Vector3(8, 0, 15), ground, up)
	camera.make_current()
	terrain.material = sides
	terrain.get_node("Town").material_override = sides
	var others := tree.root.find_children("*", "GeometryInstance3D", true, false).filter(
		func(node: Node3D) -> bool:
			return not node.get_parent().get_class().begins_with("Quadrille")
	)
	for node: Node3D in others + tree.root.find_children("Sun", "", true, false):
		node.hide()
	var image := await look(name)
	check(count(image, Color.GREEN) > 500_000, "the ground fills the picture")
	camera.free()
	terrain.material = null
	terrain.get_node("Town").material_override = null
	for node: Variant in others + tree.root.find_children("Sun", "", true, false):
		if is_instance_valid(node):
			node.show()
	return Vector2i(count(image, Color.MAGENTA), count(image, Color.RED) + count(image, Color.BLUE))


## A stray pixel may slip between two chunks, or along the edge of a face.
func flawless(terrain: QuadrilleTerrain3D, from: Vector3, name: String) -> void:
	var found := await flaws(terrain, from, name)
	check(
		found.x <= 20 and found.y <= 100, "%s: %s pixels of holes and wrong sides" % [name, found]
	)


func settle(terrain: QuadrilleTerrain3D) -> void:
	await frames(2)
	while terrain.get_statistics().pending > 0:
		await frames(1)
	terrain.get_node("Town").finish_loading()


func test_the_town_builder_plays() -> void:
	var game := open("town")
	var terrain: QuadrilleTerrain3D = game.terrain
	var world := terrain.get_world()
	await settle(terrain)
	var villagers := game.get_children().filter(func(node: Node) -> bool: return "route" in node)
	await frames(120)
	var walking := villagers.filter(func(villager: Node) -> bool: return villager.route.size() > 0)
	check(walking.size() >= 10, "%d villagers walk" % walking.size())
	await look("town")
	await flawless(terrain, Vector3.ZERO, "town-sides")

	var blocks: int = world.get_blocks().stories.size()
	for step in 12:
		var at := Vector2(700 + 30 * step, 250)
		var hit := terrain.pick(at)
		await tap(KEY_1 + step % 4)
		await click(at)
		same(world.get_block(hit.empty_vertex, hit.empty_story), 1 + step % 4)
	var house := terrain.pick(Vector2(700, 250))
	await click(Vector2(700, 250), MOUSE_BUTTON_RIGHT)
	same(world.get_block(house.vertex, house.story), QuadrilleWorld.EMPTY)
	await tap(KEY_Z)
	check(world.get_block(house.vertex, house.story) != QuadrilleWorld.EMPTY)
	await tap(KEY_5)
	var hill: Vector3 = terrain.pick(Vector2(1050, 600), false).position
	await click(Vector2(1050, 600))
	near(world.get_ground_at(hill).y, hill.y + 0.8, 0.2)
	await look("town-built")

	await tap(KEY_F5)
	var saved := world.save_bytes()
	for step in 20:
		await tap(KEY_Z)
	same(world.get_blocks().stories.size(), blocks)
	await tap(KEY_F9)
	same(world.save_bytes(), saved)

	await press(KEY_D, true)
	while game.get_node("Orbit").position.x < 300:
		await frames(1)
	await press(KEY_D, false)
	await settle(terrain)
	check(not terrain.get_chunk_node(Vector2i.ZERO))
	await look("town-away")
	var here: Vector3 = game.get_node("Orbit").position
	await flawless(terrain, here, "town-away-sides")

	# The check can fail: it sees a chunk that is missing, and one that is inside out.
	var node: MeshInstance3D = terrain.get_chunk_node(world.get_chunk_at(here))
	node.hide()
	check((await flaws(terrain, here)).x > 10_000)
	node.show()
	var arrays := node.mesh.surface_get_arrays(0)
	arrays[Mesh.ARRAY_INDEX].reverse()
	node.mesh = ArrayMesh.new()
	node.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	check((await flaws(terrain, here)).y > 10_000)

	game.free()
	same(open("town").world.save_bytes(), saved)
	DirAccess.remove_absolute("user://town.world")


func test_every_grid_is_drawn_whole() -> void:
	RenderingServer.render_loop_enabled = false
	var terrain := QuadrilleTerrain3D.new()
	var viewer: Node3D = with(Node3D.new(), {position = spot(20, 10)})
	with(terrain, {noise = hills(), view_distance = 60.0, collision_enabled = false})
	terrain.add_child(with(QuadrilleTown3D.new(), {name = "Town"}))
	tree.root.add_child(viewer)
	terrain.viewer = viewer.get_path()
	tree.root.add_child(terrain)
	var number := 0
	for kind in kinds():
		var roomy := {planet_radius = 200.0, edge_length = 4.0 if "board_size" in kind else 2.0}
		terrain.grid = grid_of(kind.merged(roomy))
		viewer.position = spot(50, 50) if "board_size" in kind else spot()
		if kind.get("kind") == QuadrilleGrid.PLANET:
			var world := terrain.get_world()
			world.grow_town(0, 4, world.get_chunk_at(viewer.position), 1)
		await settle(terrain)
		await flawless(terrain, viewer.position, "grid-%d-sides" % number)
		number += 1
