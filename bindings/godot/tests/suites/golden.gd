extends "../suite.gd"
## The addon gives the bits that the library's own tests pin.


## FNV-1a, as in tests/support.
func hash_of(bytes: PackedByteArray) -> int:
	var state := -3750763034362895579
	for byte in bytes:
		state = (state ^ byte) * 0x100000001b3
	return state


func pinned(area: String, found: int) -> void:
	var source := FileAccess.get_file_as_string("res://tests/golden/%s.txt" % area).replace("_", "")
	var hex := String.num_uint64(found, 16).lpad(16, "0")
	check(hex in source or String.num_uint64(found) in source, "%s is pinned in %s" % [hex, area])


func test_organic_regions_are_golden() -> void:
	var far := Vector2i(2_000_000_000, -2_000_000_000)
	var cases := [
		[{seed = 0}, Vector2i.ZERO],
		[{seed = -1}, far],
		[{seed = 2, pairing = 1, relaxation = 1}, far],
		[{seed = 3, chunk_side = 7, edge_length = 3.0, variety = 0.5}, Vector2i.ZERO],
	]
	for case: Array in cases:
		var mesh := world_of({edge_length = 0.5}.merged(case[0], true)).make_chunk_mesh(
			case[1], false, 2
		)
		var positions := PackedVector3Array()
		for at: Vector3 in mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]:
			positions.append(Vector3(at.x, -at.z, at.y))
		pinned("organic", hash_of(positions.to_byte_array()))


func test_world_maps_are_golden() -> void:
	var size := Vector2i(100, 75)
	var generator: QuadrilleGenerator = with(QuadrilleGenerator.new(), {seed = 42})
	pinned("world", hash_of(generator.generate(size)))
	generator.noise = noise_of({seed = 42, island = Rect2(Vector2.ZERO, size).grow(-0.5)})
	pinned("world", hash_of(generator.generate(size)))
	pinned(
		"world", hash_of(generator.noise.sample_area(Rect2i(Vector2i.ZERO, size)).to_byte_array())
	)
	generator.kind = QuadrilleGenerator.RANDOM
	pinned("world", hash_of(generator.generate(size)))


func test_solutions_are_golden() -> void:
	var rules := QuadrilleRules.new()
	for tile in ".... r.r. rr.. rrr. w.w. ww.. rwrw .>s< ..>< ssss ss<>".split(" "):
		var roads := range(4).filter(func(side: int) -> bool: return tile[side] == "r")
		var weight := 0.3 + tile.count(".")
		var ways := [roads] if roads else []
		rules.add_tile_from({name = tile, sides = tile.split(), weight = weight, ways = ways})
	var wrapped := QuadrilleSolver.rectangle(rules, Vector2i(50, 37), 2, true, true)
	pinned("solve", hash_of(wrapped.solve(7).to_byte_array()))
	var connected := QuadrilleSolver.rectangle(rules, Vector2i(30, 30))
	connected.set_connected(true)
	pinned("solve", hash_of(connected.solve(7).to_byte_array()))
	var world := world_of({seed = 7})
	var endless := QuadrilleEndlessSolver.create(rules, world, 7)
	var variants := endless.get_variants(world.get_chunk_cells(Vector2i(-3, 2)))
	pinned("solve", hash_of(variants.to_byte_array()))


func test_ids_keep_their_bits() -> void:
	same(Quadrille.id_of(Vector2i.ZERO, 17), 17)
	same(Quadrille.id_of(Vector2i(-3, 2), 17), 0xfffd << 46 | 2 << 30 | 17)
	same(Quadrille.id_of(Vector2i(32768, -1), 17), 1 << 62 | 32768 << 37 | 0x1ffffff << 12 | 17)
	for q: int in [-16777216, -32769, -32768, -1, 0, 32767, 32768, 16777215]:
		for chunk: Vector2i in [Vector2i(q, 5), Vector2i(-5, q), Vector2i(q, q)]:
			var id := Quadrille.id_of(chunk, 4095)
			same([Quadrille.chunk_of(id), Quadrille.index_of(id), id >= 0], [chunk, 4095, true])
	Quadrille.id_of(Vector2i(16777216, 0), 0)
	refused("too far out")
