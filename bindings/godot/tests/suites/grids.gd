extends "../suite.gd"
## Picking, neighbors and heights, on every kind of grid.


func test_picking_agrees_with_centers_and_neighbors() -> void:
	for kind in kinds():
		var world := world_of(kind, hills())
		var cell := world.get_cell_at(spot())
		var center := world.get_cell_center(cell)
		var cells := world.get_cells_in_circle(center, 6)
		check(cell in cells and cells.size() > 6, str(kind))
		same(world.get_cells_at(world.get_cell_centers(cells)), cells)
		check(cell in world.get_cells_in_box(spot(-1, -1), spot(1, 1)))
		var along := world.get_cells_along(spot(), spot(9, 4))
		same([along[0], along[-1]], [cell, world.get_cell_at(spot(9, 4))])
		check(cell in world.get_chunk_cells(Quadrille.chunk_of(cell)))
		for neighbor in world.get_neighbors(cell):
			check(
				(
					cell in world.get_neighbors(neighbor)
					and neighbor in world.get_cells_within(cell, 1)
				)
			)
		var vertices := world.get_cell_vertices(cell)
		var corners := world.get_cell_corners(cell)
		for side in vertices.size():
			near(
				world.get_nearest_copy(world.get_vertex_position(vertices[side]), center),
				corners[side]
			)
			same(
				world.get_vertex_positions(vertices)[side],
				world.get_vertex_position(vertices[side])
			)
			same(world.get_vertex_at(corners[side].lerp(center, 0.1)), vertices[side])
			check(cell in world.get_vertex_cells(vertices[side]))
			check(vertices[side - 1] in world.get_vertex_neighbors(vertices[side]))
		same(world.get_vertices_at([corners[0].lerp(center, 0.1)]), [vertices[0]])
		var up := world.get_up(center)
		check((corners[0] - center).cross(corners[1] - center).dot(up) > 0, "counter-clockwise")


func test_rays_meet_the_mesh_that_is_drawn() -> void:
	for kind in kinds():
		var world := world_of(kind, hills())
		var up := world.get_up(spot())
		var hit := world.raycast(spot(), -up, 1000, false)
		near(world.get_ground_at(spot()), hit.position)
		var points := [spot(15, 15), spot() - up * 30, spot(-15, -15)]
		same(world.get_grounds_at(points), points.map(world.get_ground_at))
		near(world.get_grounds_at(points)[1], hit.position)
		same([hit.cell, hit.vertex], [world.get_cell_at(spot()), -1])
		var chunk := world.get_chunk_at(spot())
		var faces := world.make_chunk_mesh(chunk, false, 1).get_faces()
		var from := spot() - world.get_chunk_center(chunk)
		var met := 0
		for at in range(0, faces.size(), 3):
			var point: Variant = Geometry3D.ray_intersects_triangle(
				from, -up, faces[at], faces[at + 1], faces[at + 2]
			)
			if point != null:
				met += 1
				near(point + world.get_chunk_center(chunk), hit.position, 0.01)
				near(Plane(faces[at], faces[at + 1], faces[at + 2]).normal, hit.normal, 0.01)
		same(met, 1)
		same(world.raycast(spot(), up, 1000, false), {})


func test_a_ray_that_the_limit_stops_is_no_miss() -> void:
	var world := world_of({chunk_side = 1})
	world.raise_ground(Vector3.ZERO, 3, 2.0)
	var eye := Vector3(20, 0.5, 0)
	same(world.raycast(eye, Vector3.RIGHT, 100), {})
	same(world.raycast(eye, Vector3.RIGHT, INF), {})
	refused("limit of 1000 chunks")


func test_2d_is_3d_seen_from_above() -> void:
	var world := world_of({edge_length = 64.0})
	var cell := world.get_cell_at(Vector2(300, 200))
	same(cell, world.get_cell_at(Vector3(300, 5, 200)))
	check(Geometry2D.is_point_in_polygon(Vector2(300, 200), world.get_cell_corners_2d(cell)))
	same(Quadrille.to_2d(world.get_cell_centers([cell])), [world.get_cell_center_2d(cell)])
	same(world.get_cells_at(PackedVector2Array([Vector2(300, 200)])), [cell])
	var flat := world.make_chunk_mesh(Vector2i.ZERO, true).surface_get_arrays(0)
	var solid := world.make_chunk_mesh(Vector2i.ZERO).surface_get_arrays(0)
	same(flat[Mesh.ARRAY_VERTEX], Quadrille.to_2d(solid[Mesh.ARRAY_VERTEX]))


func test_a_streamer_follows_a_2d_camera() -> void:
	var world := world_of({edge_length = 64.0})
	var streamer := QuadrilleStreamer.create(world)
	var shown := {}
	streamer.chunk_entered.connect(func(chunk): shown[chunk] = world.make_chunk_mesh(chunk, true))
	streamer.chunk_exited.connect(func(chunk): check(shown.erase(chunk)))
	for step in 10:
		streamer.update(Vector2(300 * step, 0), 600)
		for cell in world.get_cells_in_circle(Vector2(300 * step, 0), 590):
			check(Quadrille.chunk_of(cell) in shown)
	check(not Vector2i.ZERO in shown)


func test_a_board_counts_as_a_tile_map_does() -> void:
	var board := {kind = QuadrilleGrid.SQUARES, board_size = Vector2i(8, 5), edge_length = 16.0}
	var world := world_of(board)
	same([world.get_cell_at(Vector2(50, 40)), world.get_cell_with(Vector2i(3, 2))], [19, 19])
	same(world.get_cell_coordinates(19), Vector2i(3, 2))
	same(world.get_cell_center_2d(19), Vector2(56, 40))
	same(world.get_cell_at(Vector2(-1, 0)), Quadrille.NONE)
	same(world.get_neighbors(0).count(Quadrille.NONE), 2)


func test_points_are_as_precise_far_out() -> void:
	var world := world_of({}, hills())
	world.origin_chunk = Vector2i(16_000_000, -16_000_000)
	var cells := world.get_cells_in_circle(Vector3.ZERO, 3)
	same(Quadrille.chunk_of(world.get_cell_at(Vector3.ZERO)), world.origin_chunk)
	same(world.get_cells_at(world.get_cell_centers(cells)), cells)
	var before := world.get_cell_center(cells[0]) - world.get_cell_center(cells[1])
	world.origin_chunk += Vector2i.ONE
	near(world.get_cell_center(cells[0]) - world.get_cell_center(cells[1]), before, 1e-5)


func test_a_world_that_wraps_gives_points_near_its_origin() -> void:
	var world := world_of({wrap = Vector2i(4, 4)})
	var cell := world.get_cell_at(Vector3(1, 0, 1))
	var center := world.get_cell_center(cell)
	world.origin_chunk = Vector2i(400, 0)
	same(world.get_cell_at(Vector3(1, 0, 1)), cell)
	near(world.get_cell_center(cell), center)


func test_a_planet_has_its_north_pole_up() -> void:
	var world := world_of({kind = QuadrilleGrid.PLANET, planet_radius = 6_371_000.0}, hills())
	near(world.get_point_at_degrees(90, 0) / 6_371_000, Vector3.UP)
	world.origin_chunk = world.get_chunk_at(world.get_point_at_degrees(48.86, 2.29))
	var cell := world.get_cell_at(Vector3.ZERO)
	same(world.get_cell_at(world.get_cell_center(cell)), cell)
	near(world.get_up(Vector3.ZERO).y, sin(deg_to_rad(48.86)))
	near(world.make_distant_mesh(1).get_aabb().size.y / 6_371_000, 2.0, 0.01)
	world.origin_chunk = Vector2i(-7, -7)
	refused("(-7, -7)")


func test_settings_tell_of_changes_and_show_only_what_applies() -> void:
	var grid := grid_of()
	var told := []
	grid.changed.connect(told.append.bind(true))
	var shown := func(name: String) -> bool:
		var named := grid.get_property_list().filter(func(it): return it.name == name)
		return named[0].usage & PROPERTY_USAGE_EDITOR != 0
	check(shown.call("pairing") and not shown.call("planet_radius"))
	grid.kind = QuadrilleGrid.PLANET
	check(shown.call("planet_radius") and told.size() == 1)
	same(ResourceSaver.save(grid, "user://grid.tres"), OK)
	ResourceLoader.load_threaded_request(
		"user://grid.tres", "", true, ResourceLoader.CACHE_MODE_IGNORE
	)
	same(ResourceLoader.load_threaded_get("user://grid.tres").kind, QuadrilleGrid.PLANET)


func test_bad_arguments_get_our_messages() -> void:
	same(world_of({edge_length = -1.0}), null)
	refused("edge is -1")
	world_of({kind = 99})
	refused("kind is 99")
	world_of({kind = QuadrilleGrid.MESH})
	refused("no mesh")
	world_of({}, noise_of({colors = [Color.RED]}))
	refused("a height for each color")
	QuadrilleWorld.create(null, null)
	refused("grid is null")
	var world := world_of()
	same(world.get_cell_at("here"), -1)
	refused("point is of type String; it must be a Vector2 or a Vector3")
	world.get_cell_at(Vector3(NAN, 0, 0))
	refused("NaN")
	world.get_neighbors(-1)
	refused("stands for none")
	world.get_cell_center(9999)
	refused("9999")
	world.get_cells_within(0, -1)
	refused("steps is -1")
