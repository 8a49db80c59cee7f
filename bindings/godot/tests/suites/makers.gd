extends "../suite.gd"
## The solver, world maps and tower placement.


func roads() -> QuadrilleRules:
	var rules := QuadrilleRules.new()
	for tile: String in ["....", "r.r.", "rr..", "rrr."]:
		rules.add_tile(tile, tile.split())
	return rules


## The label that a variant shows on a side. No tile here differs from its mirror image.
func label(rules: QuadrilleRules, variant: int, side: int) -> String:
	var drawn := rules.get_variant(variant)
	return drawn.tile[posmod(side - drawn.turns, 4)]


func all_fit(
	rules: QuadrilleRules, world: QuadrilleWorld, cells: PackedInt64Array, tiles: PackedInt32Array
) -> void:
	check(cells.size() == tiles.size() and tiles.count(0) < tiles.size())
	for place in cells.size():
		for side in 4:
			var neighbor := world.get_neighbors(cells[place])[side]
			if neighbor in cells:
				var back := world.get_neighbors(neighbor).find(cells[place])
				same(
					label(rules, tiles[place], side),
					label(rules, tiles[cells.find(neighbor)], back)
				)


func test_a_region_is_solved_as_asked() -> void:
	var rules := roads()
	var world := world_of()
	var solver := QuadrilleSolver.region(rules, world, Vector2i(2, -1), 0)
	solver.allow(100, "rrr.")
	solver.forbid(50, ["....", "r.r."])
	solver.set_border(".")
	solver.set_budget(500)
	var tiles := solver.solve(1)
	all_fit(rules, world, solver.get_cells(), tiles)
	check(tiles[100] in rules.get_variants_of("rrr."))
	check(rules.get_variant_names()[tiles[50]].begins_with("rr"))
	same(solver.get_conflict(), {})


func test_a_conflict_names_its_pins() -> void:
	var rules := QuadrilleRules.new()
	rules.add_tile("land", ["l", "l", "l", "l"])
	rules.add_tile("sea", ["s", "s", "s", "s"])
	rules.add_tile_from({name = "rock", sides = 4, symmetry = "X"})
	var solver := QuadrilleSolver.rectangle(rules, Vector2i(5, 5))
	check("rock" in solver.check()[0])
	solver.allow(0, "land")
	solver.allow(24, rules.get_variants_of("sea"))
	same(solver.solve(0), [])
	same(solver.get_conflict().pins, [0, 24])
	solver.release(0)
	same(solver.solve(0).count(1), 25)
	solver.release(24)
	solver.weigh("sea", range(25).map(func(place: int) -> int: return int(place != 12)))
	same(solver.solve(0).count(0), 25)
	solver.allow(0, "lava")
	refused("lava")
	rules.add_tile_from({name = "x", sides = 4, colour = 1})
	refused('"colour" means nothing')
	rules.pair("rock", 0, "sea", 0)
	same(QuadrilleSolver.rectangle(rules, Vector2i(5, 5)).check(), [])


func test_endless_tiles_fit_across_chunks() -> void:
	var rules := roads()
	var world := world_of()
	var solver := QuadrilleEndlessSolver.create(rules, world, 7)
	var cell := world.get_cell_at(Vector3(7, 0, 0))
	check(Quadrille.chunk_of(cell) in solver.allow(cell, "rrr."))
	var cells := world.get_cells_within(cell, 6)
	all_fit(rules, world, cells, solver.get_variants(cells))
	same(rules.get_variant(solver.get_variants([cell])[0]).tile, "rrr.")
	solver.release(cell)
	solver.forbid(cell, "rrr.")
	check(rules.get_variant(solver.get_variants([cell])[0]).tile != "rrr.")
	same(solver.get_unmet(), [])
	solver.forbid(cell, ["....", "r.r.", "rr.."])
	same(solver.get_unmet(), [cell])
	same(solver.get_variants([cell]), [])
	refused("unmet")


func test_maps_agree_however_they_are_asked_for() -> void:
	var generator := QuadrilleGenerator.new()
	var tiles := generator.generate(Vector2i(64, 48))
	same(generator.generate(Vector2i(64, 1), Vector2i(0, 9)), tiles.slice(9 * 64, 10 * 64))
	var board := {kind = QuadrilleGrid.SQUARES, board_size = Vector2i(64, 48), edge_length = 1.0}
	same(generator.generate_for(world_of(board), range(64 * 48)), tiles)
	var image: Image = generator.make_image(Vector2i(64, 48))
	same(image.get_pixel(5, 9), generator.get_colors(tiles)[9 * 64 + 5])
	same(noise_of().sample([Vector2(5.5, 9.5)]), noise_of().sample_area(Rect2i(5, 9, 1, 1)))
	generator.kind = QuadrilleGenerator.CAVES
	var world := world_of()
	var cells := world.get_cells_in_circle(Vector3.ZERO, 12)
	var caves := generator.generate_for(world, cells)
	check(caves.count(0) > 0 and caves.count(1) > 0)
	same(generator.generate_for(world, cells.slice(40, 50)), caves.slice(40, 50))
	generator.generate(Vector2i(-1, 5))
	refused("size is (-1, 5)")


func test_towers_keep_off_roads_and_each_other() -> void:
	var field := QuadrillePlacement.create(40, Rect2(0, 0, 560, 320))
	same(field.add_path([Vector2(0, 50), Vector2(300, 50)], 20), 0)
	var tower := field.add_tower(Vector2(100, 200))
	var spots := [Vector2(121, 221), Vector2(120, 220), Vector2(9, 69), Vector2(9, 321)]
	same(field.check_all(spots), [0, 1, 2, 3])
	same(field.check(Vector3(105, 7, 200)), QuadrillePlacement.TOWER)
	same(field.check(Vector2(105, 200), tower), QuadrillePlacement.LEGAL)
	same([field.get_tower_at(spots[1]), field.get_tower_at(spots[2])], [tower, -1])
	near(field.snap(Vector2(115, 203), 50, 1), Vector2(121, 203))
	near(field.snap(Vector3(115, 7, 203), 50, 1), Vector3(121, 7, 203))
	same(field.snap(Vector2(100, 200), 5), null)
	field.move_tower(tower, Vector2(400, 100))
	same([field.get_tower_center(tower), Array(field.get_towers())], [Vector2(400, 100), [tower]])
	field.remove_tower(tower)
	field.clear_paths()
	same(field.check_all(spots), [0, 0, 0, 3])
	field.remove_tower(tower)
	refused("tower")
