extends SceneTree
## Times paths beside Godot's own, the main thread's share of streaming, and then each feature.
## With `-- quick`, it is small.

var scale := 0.1 if "quick" in OS.get_cmdline_user_args() else 1.0
var agree := true


func _initialize() -> void:
	await process_frame
	seed(1)
	generated("caves", 0.42, 5)
	generated("scattered rocks", 0.25, 0)
	var data := OS.get_environment("QUADRILLE_TEST_DATA")
	if data and scale == 1:
		for file in DirAccess.get_files_at(data + "/maps"):
			if file.ends_with(".map"):
				published(data + "/maps/" + file)
	organic()
	await fly()
	for count: int in [100, 10_000, 100_000] if scale == 1 else [100]:
		preload("everything.gd").new().run(count)
	quit(int(not agree))


## Microseconds on a clock. QUADRILLE_CLOCK names a file that starts with nanoseconds, such as
## /proc/thread-self/schedstat, for a machine that has other work.
func now() -> float:
	var clock := OS.get_environment("QUADRILLE_CLOCK")
	if clock:
		return FileAccess.open(clock, FileAccess.READ).get_line().to_float() / 1000
	return Time.get_ticks_usec()


func length_of(points: Variant) -> float:
	var length := 0.0
	for at in range(1, points.size()):
		length += points[at].distance_to(points[at - 1])
	return length


## The mean microseconds of a query, over at least a fifth of a second.
func time(queries: Array, find: Callable) -> float:
	var start := now()
	var rounds := 0
	while now() - start < 200_000 * scale:
		rounds += 1
		for query: Array in queries:
			find.call(query[0], query[1])
	return (now() - start) / rounds / queries.size()


func queries_on(map: QuadrillePathMap) -> Array:
	var cells := Array(map.get_cells())
	var queries := []
	while queries.size() < 100 * scale:
		var query := [cells.pick_random(), cells.pick_random()]
		if map.find_path(query[0], query[1]):
			queries.append(query)
	return queries


func compare(name: String, map: QuadrillePathMap, queries: Array, peer: Callable) -> void:
	for query: Array in queries.slice(0, 10):
		var ours := length_of(map.get_cell_centers(map.find_path(query[0], query[1])))
		agree = agree and absf(ours - length_of(peer.call(query[0], query[1]))) <= ours * 1e-4
	var theirs := time(queries, peer)
	var plain := time(queries, map.find_path)
	map.prepare()
	var prepared := time(queries, map.find_path)
	var row := [name, theirs, plain, theirs / plain, prepared, theirs / prepared]
	print("%s: Godot %.0f us, ours %.0f us (%.1f x), prepared %.0f us (%.1f x)" % row)


func generated(name: String, rock: float, steps: int) -> void:
	var side := roundi(512 * sqrt(scale))
	var caves := QuadrilleGenerator.new()
	caves.kind = QuadrilleGenerator.CAVES
	caves.rock = rock
	caves.steps = steps
	squares(name, side, caves.generate(Vector2i(side, side)))


## A square map of the Moving AI benchmarks.
func published(path: String) -> void:
	var rows := FileAccess.get_file_as_string(path).replace("\r", "").split("\n", false).slice(4)
	var tiles := Array("".join(rows).split())
	squares(path.get_file(), rows.size(), tiles.map(func(tile: String): return int(tile != ".")))


func squares(name: String, side: int, walls: PackedByteArray) -> void:
	var map := QuadrillePathMap.squares(Vector2i(side, side))
	map.set_all_walls(walls)
	var peer := AStarGrid2D.new()
	peer.region = Rect2i(0, 0, side, side)
	peer.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	peer.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	peer.update()
	var place := func(cell: int) -> Vector2i:
		return Vector2i(cell % side, floori(1.0 * cell / side))
	for cell in walls.size():
		peer.set_point_solid(place.call(cell), walls[cell])
	var find := func(from: int, to: int) -> PackedVector2Array:
		return peer.get_point_path(place.call(from), place.call(to))
	var queries := queries_on(map)
	compare("AStarGrid2D, %d squares of %s" % [walls.size(), name], map, queries, find)
	peer.jumping_enabled = true
	print("  with jumping_enabled: Godot %.0f us" % time(queries, find))


func organic() -> void:
	var noise := QuadrilleNoise.new()
	noise.water = 0.25
	noise.feature_size = 12
	var world := QuadrilleWorld.create(QuadrilleGrid.new(), noise)
	var map := QuadrillePathMap.around(world, Vector3.ZERO, 160 * sqrt(scale))
	var cells := map.get_cells()
	var centers := map.get_cell_centers(cells)
	var peer := AStar3D.new()
	# AStar3D is fastest with small ids.
	var numbers := {}
	for at in cells.size():
		if not map.is_wall(cells[at]):
			numbers[cells[at]] = at
			peer.add_point(at, centers[at])
			for neighbor in world.get_neighbors(cells[at]):
				if neighbor in numbers:
					peer.connect_points(at, numbers[neighbor])
	var find := func(from: int, to: int) -> PackedVector3Array:
		return peer.get_point_path(numbers[from], numbers[to])
	compare("AStar3D, %d organic cells with lakes" % cells.size(), map, queries_on(map), find)


func fly() -> void:
	var terrain := QuadrilleTerrain3D.new()
	var camera := Camera3D.new()
	terrain.view_distance = 160
	root.add_child(camera)
	root.add_child(terrain)
	terrain.finish_loading()
	Engine.max_fps = 60
	var own := []
	var engine := []
	var behind := 0
	for frame in roundi(1200 * scale):
		camera.position += Vector3(0.8, 0, 0.6)
		await process_frame
		var last := terrain.get_statistics()
		if frame > 0:
			own.append(last.own_usec)
			engine.append(last.engine_usec)
			behind = maxi(behind, last.pending)
	var row := [terrain.get_statistics().cells, behind]
	print("Flying at 60 m/s with %d cells in range, at most %d chunks behind:" % row)
	for share: Array in [["the addon", own], ["Godot's meshes, shapes and nodes", engine]]:
		var times: Array = share[1]
		times.sort()
		row = [share[0], times[times.size() >> 1], times[floori(times.size() * 0.99)]]
		print("  %s: median %.0f us a frame, 99th percentile %.0f us" % row)
