extends "../suite.gd"
## Paths, routes, flow, sight and crowds.


func length_of(points: Variant) -> float:
	var length := 0.0
	for at in range(1, points.size()):
		length += points[at].distance_to(points[at - 1])
	return length


## Squares with a wall in column 4 that is open in the last row.
func divided() -> QuadrillePathMap:
	var map := QuadrillePathMap.squares(Vector2i(9, 6))
	map.set_walls(range(4, 45, 9))
	return map


func test_paths_are_as_short_as_godots() -> void:
	var caves := {kind = QuadrilleGenerator.CAVES, connected = true}
	var walls: PackedByteArray = with(QuadrilleGenerator.new(), caves).generate(Vector2i(60, 40))
	var map := QuadrillePathMap.squares(Vector2i(60, 40))
	map.set_all_walls(walls)
	var peer := AStarGrid2D.new()
	peer.region = Rect2i(0, 0, 60, 40)
	peer.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	peer.update()
	for cell in walls.size():
		peer.set_point_solid(Vector2i(cell % 60, floori(cell / 60.0)), walls[cell])
	var open := range(walls.size()).filter(func(cell: int) -> bool: return not map.is_wall(cell))
	var goals := open.slice(-300, open.size(), 10)
	var starts := open.slice(0, 300, 10)
	var paths := map.find_paths(starts, goals)
	map.prepare()
	for query in 30:
		var ends := Quadrille.to_2d(map.get_cell_centers([starts[query], goals[query]]))
		var expected := length_of(peer.get_point_path(ends[0], ends[1]))
		check(expected > 10)
		near(length_of(map.get_cell_centers(paths[query])), expected)
		near(length_of(map.get_cell_centers(map.find_path(starts[query], goals[query]))), expected)


func test_routes_and_sight_go_round_a_wall_on_every_grid() -> void:
	for kind in kinds():
		var world := world_of(kind)
		var from := world.get_ground_at(spot(-8))
		var to := world.get_ground_at(spot(8))
		var ends := world.get_cells_at([from, to])
		near(length_of(world.find_route(from, to)), from.distance_to(to), 0.2)
		check(world.can_see(from, to) and ends[1] in world.get_visible_cells(ends[0], 22))
		var walls := world.get_cells_along(spot(0, -5), spot(0, 5))
		world.set_walls(walls)
		var map := QuadrillePathMap.around(world, spot(), 18)
		same(map.get_cell_at(from), ends[0])
		for ground: Object in [world, map]:
			var route: PackedVector3Array = ground.find_route(from, to)
			near(route[0], from, 0.02)
			near(route[-1], to, 0.02)
			check(length_of(route) > from.distance_to(to) + 1, str(kind))
			same(ground.find_route_2d(from, to), Quadrille.to_2d(route))
			same(ground.can_see_all(from, [to, from.lerp(to, 0.1)]), [0, 1])
			check(
				(
					not ground.can_see(from, to)
					and not ends[1] in ground.get_visible_cells(ends[0], 22)
				)
			)
			var path: PackedInt64Array = ground.find_path(ends[0], ends[1])
			same([path[0], path[-1]], Array(ends))
			same(ground.find_paths([ends[0]], [ends[1]])[0].size(), path.size())
			for step in range(1, path.size()):
				check(path[step] in world.get_neighbors(path[step - 1]) and not path[step] in walls)


func test_fences_links_and_costs_change_the_way() -> void:
	var world := world_of({kind = QuadrilleGrid.SQUARES, board_size = Vector2i(3, 2)})
	for ground: Object in [QuadrillePathMap.around(world, Vector2.ZERO, 99), world]:
		ground.set_edge_wall(1, 2)
		same(ground.find_path(1, 2), [1, 4, 5, 2])
		ground.set_edge_cost(4, 5, INF)
		same(ground.find_path(1, 2), [])
		same(ground.find_path(2, 1), [2, 5, 4, 1])
		ground.set_link(1, 2, 10)
		same(ground.find_path(1, 2), [1, 2])
		same(ground.get_reachable(0, 2.5).size(), 3)
	world.set_costs([1], [9])
	same(world.get_costs([0, 1]), [1.0, 9.0])
	same(world.find_path(0, 4), [0, 3, 4])
	var map := QuadrillePathMap.squares(Vector2i(3, 2), false)
	map.set_all_costs([1, 9, 1, 1, 1, 1])
	same([map.get_cost(1), map.find_path(0, 2).size()], [9.0, 5])
	map.set_cost(1, 1)
	same(map.find_path(0, 2), [0, 1, 2])
	map.set_all_heights([0, 5, 0, 0, 0, 0])
	map.set_slopes(1, 1)
	same(map.find_path(0, 2), [0, 3, 4, 5, 2])
	map.find_path(0, 6)
	refused("cell 6 is not on the map")


func test_hills_and_houses_are_in_the_way() -> void:
	var world := world_of()
	var from := Vector3(-8, 0, 0.1)
	var to := Vector3(8, 0, 0.1)
	check(world.can_see(from, to, 0.5))
	world.raise_ground(Vector3.ZERO, 3, 5)
	world.set_slopes(0.3, 0.3)
	check(world.can_see(from, to) and not world.can_see(from, to, 0.5))
	check(Array(world.find_route(from, to)).all(func(at: Vector3) -> bool: return at.y < 2))
	world.undo()
	for cell in world.get_cells_in_circle(Vector3.ZERO, 2):
		world.set_blocks(world.get_cell_vertices(cell), [0, 0, 0, 0])
	check(not world.can_see(from, to, 0.5) and world.can_see(from, to, 2))
	check(length_of(world.find_town_route(from, to)) > 16.5)


func test_a_route_turns_only_at_corners() -> void:
	var map := divided()
	var corners := [Vector2(0.5, 0.5), Vector2(4, 5), Vector2(5, 5), Vector2(8.5, 0.5)]
	same(map.find_route_2d(corners[0], corners[-1]), corners)
	check(length_of(map.find_route_2d(corners[0], corners[-1], 0.3)) > length_of(corners) + 0.3)
	same(map.find_route_2d(corners[0], corners[-1], 0.6), [])
	map.prepare_routes()
	same(map.find_route_2d(corners[0], corners[-1]), corners)


func test_a_flow_field_follows_its_map() -> void:
	var map := divided()
	var field := QuadrilleFlowField.create(map, [8])
	same(field.get_next([8, 7, 48, 4]), [8, 8, 49, -1])
	near(field.get_distances([0])[0], length_of(map.get_cell_centers(map.find_path(0, 8))))
	same([map.check_site([49], [0], [8]), map.check_site([4], [0], [8])], [2, 1])
	same(map.check_site([1, 2], [0], [8]), QuadrillePathMap.FREE)
	same(map.check_all_sites([0], [8])[49], QuadrillePathMap.CUTS_ROUTE)
	map.set_walls([49])
	same(field.get_distances([0]), [INF])
	field.set_goals([1])
	same(field.get_next([0]), [1])


func test_a_crowd_walks_round_walls_to_its_goal() -> void:
	var map := divided()
	var crowd := QuadrilleCrowd.create(map, [8], 0.1)
	crowd.add_units([Vector2(0.5, 0.5), Vector2(1.2, 2.7), Vector2(2, 2)], 2)
	crowd.remove_unit(2)
	crowd.set_speed(1, 3)
	crowd.push([Vector2(9, 0), Vector2.ZERO])
	check(crowd.get_positions()[0].x > 3 and crowd.get_positions()[0].x <= 4)
	check(crowd.get_directions([Vector2(3.5, 1)])[0].z > 0.8)
	for frame in 200:
		crowd.advance(0.05)
		for at in crowd.get_positions_2d():
			check(not map.is_wall(map.get_cell_at(at)))
	same(crowd.get_states(), [QuadrilleCrowd.ARRIVED, QuadrilleCrowd.ARRIVED])
	crowd.set_goals([0])
	map.set_walls([49])
	crowd.advance(0.05)
	same(crowd.get_states(), [QuadrilleCrowd.STUCK, QuadrilleCrowd.STUCK])
	crowd.add_units([Vector2.ONE], NAN)
	refused("speed")
	same(crowd.get_positions().size(), 2)


func test_threads_of_a_game_may_share_a_world() -> void:
	var world := world_of({}, hills())
	var goals := world.get_cells_in_circle(Vector3(30, 0, 0), 2)
	var found := []
	found.resize(goals.size())
	var search := func(at: int) -> void: found[at] = world.find_path(0, goals[at])
	var task := WorkerThreadPool.add_group_task(search, goals.size(), 4, true)
	WorkerThreadPool.wait_for_group_task_completion(task)
	for at in goals.size():
		same(found[at], world.find_path(0, goals[at]))
