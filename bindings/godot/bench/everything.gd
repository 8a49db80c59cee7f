extends RefCounted
## Features on each kind of grid, as in benches/everything: the least nanoseconds of an item, in
## shuffled order. Those of single calls include a call of a lambda, as the first row shows.

const KINDS := {
	"organic": QuadrilleGrid.ORGANIC,
	"board": QuadrilleGrid.SQUARES,
	"squares": QuadrilleGrid.SQUARES,
	"hexes": QuadrilleGrid.POINTY_HEXES,
	"triangles": QuadrilleGrid.TRIANGLES,
	"Cairo": QuadrilleGrid.CAIRO,
	"Voronoi": QuadrilleGrid.VORONOI,
	"wrapped": QuadrilleGrid.ORGANIC,
	"planet": QuadrilleGrid.PLANET,
	"hills": QuadrilleGrid.ORGANIC,
}

## For each feature, its time on each kind.
var results := {}
var kind: String
var world: QuadrilleWorld
var center: Vector3
## That of a cell.
var width: float
## From the center to a side of the square that the points lie in.
var reach: float
var points: PackedVector3Array
var cells: PackedInt64Array


func run(count: int) -> void:
	for name: String in KINDS:
		kind = name
		make_scene(count)
		ground()
		moving()
		building()
	var row := "%-30s" + "%10s".repeat(KINDS.size())
	print("\n", row % (["ns, among %d cells" % count] + KINDS.keys()))
	for feature: String in results:
		var times := KINDS.keys().map(func(name: String): return results[feature].get(name, "-"))
		print(row % ([feature] + times))


func make_scene(count: int) -> void:
	var grid := QuadrilleGrid.new()
	grid.kind = KINDS[kind]
	grid.planet_radius = 2000
	grid.wrap = Vector2i(64, 64) if kind == "wrapped" else Vector2i.ZERO
	grid.board_size = Vector2i.ONE * (roundi(sqrt(count)) + 2) * int(kind == "board")
	world = QuadrilleWorld.create(grid, QuadrilleNoise.new() if kind == "hills" else null)
	# At a planet's pole, up is +Y as on the others.
	center = world.get_point_at_degrees(90, 0) if kind == "planet" else Vector3.ZERO
	if kind == "board":
		center = Vector3(1, 0, 1) * grid.board_size.x * grid.edge_length / 2
		width = grid.edge_length
	else:
		width = 40 * sqrt(PI / world.get_cells_in_circle(center, 40).size())
	reach = width * sqrt(count) / 2
	points.resize(count)
	for at in count:
		points[at] = center + Vector3(randf_range(-1, 1), 0, randf_range(-1, 1)) * reach
	cells = world.get_cells_at(points)


func ground() -> void:
	var few := mini(cells.size(), 1000)
	var chunk := world.get_chunk_at(center)
	var layer := QuadrilleLayer.create(world, "owners", 0)
	each("an empty call", few, func(at: int): return cells[at])
	var in_chunk := world.get_chunk_cells(chunk).size()
	time("chunk mesh, a cell", in_chunk, world.make_chunk_mesh.bind(chunk))
	time("centers by id, a cell", cells.size(), world.get_cell_centers.bind(cells))
	each("one center by id", few, func(at: int): world.get_cell_center(cells[at]))
	each("one cell's neighbors", few, func(at: int): world.get_neighbors(cells[at]))
	each("one cell's corners", few, func(at: int): world.get_cell_corners(cells[at]))
	time("picking many, a point", cells.size(), world.get_cells_at.bind(points))
	each("picking one", few, func(at: int): world.get_cell_at(points[at]))
	time("ground heights, a point", few, world.get_grounds_at.bind(points.slice(0, few)))
	each("a ray", few, cast)
	each("a small area", few, func(at: int): world.get_cells_in_circle(points[at], 3 * width))
	time("cell layer, a value set", cells.size(), layer.set_values.bind(cells, 1))
	each("one value set", few, func(at: int): layer.set_value(cells[at], at))
	each("one value got", few, func(at: int): layer.get_value(cells[at]))
	time("saves, an edit", cells.size(), func(): world.load_bytes(world.save_bytes()))
	each("sculpting, a stroke", 2, func(at: int): world.raise_ground(points[at], 4 * width, 1e-4))


func moving() -> void:
	var starts := cells.slice(0, 20)
	var goals := PackedInt64Array()
	for at in starts.size():
		var toward := (center - points[at]).normalized()
		goals.append(world.get_cell_at(points[at] + toward * minf(reach, 20 * width)))
	world.set_walls(cells.slice(0, roundi(cells.size() / 10.0)))
	world.set_walls(starts + goals, false)
	var from := world.get_cell_centers(starts)
	var to := world.get_cell_centers(goals)
	each("a short path", 20, func(at: int): world.find_path(starts[at], goals[at]))
	time("short paths, a path", 20, world.find_paths.bind(starts, goals))
	each("a thin route", 20, func(at: int): world.find_route(from[at], to[at]))
	each("a view", 20, func(at: int): world.get_visible_cells(starts[at], 10 * width))
	each("a line of sight", 20, func(at: int): world.can_see(from[at], to[at]))

	var near := QuadrillePathMap.around(world, center, 1.42 * reach + 2 * width)
	var field := QuadrilleFlowField.create(near, [goals[0]])
	var crowd := QuadrilleCrowd.create(near, [goals[0]])
	crowd.add_units(points, width)
	time("flow field, a step read", cells.size(), field.get_next.bind(cells))
	time("crowd's frame, a unit", cells.size(), crowd.advance.bind(1.0 / 60))
	time("crowd's positions, a unit", cells.size(), crowd.get_positions)


func building() -> void:
	var vertices := world.get_vertices_at(points.slice(0, cells.size() >> 1))
	var stories := PackedInt32Array()
	stories.resize(vertices.size())
	world.set_blocks(vertices, stories)
	each("blocks hit, a ray", 100, cast)
	var click := func(at: int):
		world.set_block(vertices[at], 1, 1 - world.get_block(vertices[at], 1))
	each("a block changed", 50, click)


func cast(at: int) -> void:
	world.raycast(points[at] + Vector3(20, 20, 0) * width, Vector3(-1, -1, 0))


func each(feature: String, count: int, one: Callable) -> void:
	var all := func():
		for at in count:
			one.call(at)
	time(feature, count, all)


func time(feature: String, items: int, work: Callable) -> void:
	var least := INF
	for _round in 4:
		var start := Time.get_ticks_usec()
		work.call()
		least = minf(least, Time.get_ticks_usec() - start)
	results.get_or_add(feature, {})[kind] = roundi(least * 1000 / items)
