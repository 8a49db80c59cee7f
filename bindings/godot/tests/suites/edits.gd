extends "../suite.gd"
## Heights, blocks and layers, with undo and saves.


func test_sculpting_is_undone_on_every_grid() -> void:
	for kind in kinds():
		var world := world_of(kind, hills())
		var told := []
		world.changed.connect(told.append)
		var vertex := world.get_vertex_at(spot())
		var center := world.get_vertex_position(vertex)
		var before := world.get_heights([vertex])[0]
		world.level_ground(center, 5, 20)
		world.commit()
		near(world.get_heights([vertex])[0], 20.0)
		check(Quadrille.chunk_of(vertex) in told[0])
		world.raise_ground(center, 5, -2)
		near(world.get_heights([vertex])[0], 18.0)
		check(world.undo() and world.undo() and not world.undo())
		same(world.get_heights([vertex]), [before])
		check(world.redo())
		world.set_heights([vertex], [3])
		same(world.get_heights([vertex]), [3.0])
		world.reset_ground(center, 5)
		same(world.get_heights([vertex]), [before])


func test_a_ray_finds_blocks_and_the_room_beside_them() -> void:
	for kind: int in [QuadrilleGrid.ORGANIC, QuadrilleGrid.PLANET, QuadrilleGrid.SQUARES]:
		var world := world_of({kind = kind}, hills())
		var vertex := world.get_vertex_at(spot())
		var up := world.get_up(world.get_vertex_position(vertex))
		var from := world.get_vertex_position(vertex) + up * 20 + Vector3(0.01, 0, 0.02)
		for story in 3:
			var hit := world.raycast(from, -up)
			same([hit.story, hit.empty_vertex, hit.empty_story], [story - 1, vertex, story])
			world.set_block(hit.empty_vertex, hit.empty_story)
		world.set_blocks([vertex], [1], QuadrilleWorld.EMPTY)
		same(world.get_blocks().stories, [0, 2])
		world.set_block(vertex, 1, QuadrilleWorld.WALL)
		same([world.get_block(vertex, 1), world.get_block(vertex, 3)], [QuadrilleWorld.WALL, 0])
		same(world.get_blocks().kinds, [1, 2, 1])
		world.paint([vertex], Color.RED, Color.BLUE)
		same(world.get_paint(vertex), [Color.RED, Color.BLUE])


func test_layers_hold_each_type_at_each_place() -> void:
	var world := world_of()
	var cells := world.get_cells_in_circle(Vector3.ZERO, 2)
	var owners := QuadrilleLayer.create(world, "owners", -1)
	owners.set_values(cells, range(cells.size()))
	same(owners.get_values(cells), range(cells.size()))
	owners.reset(cells.slice(1))
	same([Array(owners.get_edited()), owners.get_value(cells[1])], [[cells[0]], -1])
	same(QuadrilleLayer.create(world, "owners", -1).get_value(cells[0]), 0)

	var damp := QuadrilleLayer.create(world, "damp", 0.5, QuadrilleLayer.VERTICES)
	var vertices := world.get_cell_vertices(cells[0])
	damp.set_values(vertices.slice(2), 2)
	damp.set_values(vertices.slice(0, 1), PackedFloat32Array([0.25]))
	same(damp.get_values(vertices), [0.25, 0.5, 2.0, 2.0])

	var fences := QuadrilleLayer.create(world, "fences", Color.BLACK, QuadrilleLayer.EDGES)
	var neighbor := world.get_neighbors(cells[0])[1]
	var side := world.get_neighbors(neighbor).find(cells[0])
	fences.set_value(cells[0], Color.RED, 1)
	same(fences.get_value(neighbor, side), Color.RED)
	same(fences.get_values([cells[0], 0, neighbor, side]), [Color.BLACK, Color.RED])
	same(fences.get_values(fences.get_edited()), [Color.RED])

	owners.set_value(cells[0], "mine")
	refused("must be an int")
	owners.set_values(cells, [1])
	refused("1")
	owners.set_value(cells[0], 1 << 40)
	refused("32 bits")
	same(owners.get_value(cells[0]), 0)
	QuadrilleLayer.create(world, "owners", 0.5)
	refused("already")


func test_a_save_in_the_users_folder_brings_all_back() -> void:
	var world := world_of({seed = 7}, hills())
	world.grow_town(1, 5, Vector2i.ZERO, 1)
	world.raise_ground(Vector3(40, 0, 0), 3, 1)
	world.set_walls([5])
	QuadrilleLayer.create(world, "gold", 0).set_value(5, 50)
	check(world.get_blocks().stories.size() > 100)
	same(world.save_file("user://test.world"), OK)
	same(world.save_file("user://test.world"), OK)
	check(not FileAccess.file_exists("user://test.world.part"))

	var again := world_of({seed = 7}, hills())
	same(again.load_file("user://test.world"), OK)
	same([QuadrilleLayer.create(again, "gold", 0).get_value(5), again.is_wall(5)], [50, true])
	same(again.get_blocks(), world.get_blocks())
	same(again.save_bytes(), FileAccess.get_file_as_bytes("user://test.world"))

	same(again.load_bytes(world.save_bytes().slice(0, 100)), FAILED)
	refused("save")
	same(again.save_bytes(), world.save_bytes())
	world_of({seed = 8}, hills()).load_file("user://test.world")
	refused("user://test.world: the save is of another grid")
	again.load_file("user://none.world")
	refused("cannot read user://none.world: File not found")
	again.save_file("user://no/such/folder.world")
	refused("cannot write")


func test_the_undo_limit_holds() -> void:
	var world := world_of()
	world.set_undo_limit(2)
	for cell in 4:
		world.set_walls([cell])
		world.commit()
	while world.undo():
		pass
	same(world.get_walls(), [0, 1])


func test_a_script_may_edit_the_world_that_calls_it() -> void:
	var world := world_of()
	var layer := QuadrilleLayer.create(world, "touched", 0)
	var note := func(_chunks: Array[Vector2i]) -> void: layer.set_value(0, 1)
	world.changed.connect(note)
	world.set_block(world.get_vertex_at(Vector3.ZERO), 0)
	world.changed.disconnect(note)
	same(layer.get_value(0), 1)
