extends "player.gd"
## Plays the game of docs/first-game-godot.md.


func test_the_first_game_plays() -> void:
	var game := open("first")
	var world: QuadrilleWorld = game.world
	var camera: Camera3D = game.get_node("Camera3D")
	var pixel := func(x: float, z: float) -> Vector2:
		return camera.unproject_position(world.get_ground_at(Vector3(x, 0, z)))
	game.terrain.finish_loading()

	# A row of houses from far to near, between the unit and its goal, and some more stories.
	for step in 11:
		if not world.get_block(world.get_vertex_at(Vector3(2.5, 0, step * 0.5 - 3)), 0):
			await click(pixel.call(2.5, step * 0.5 - 3))
	for at: Vector2 in [pixel.call(-5, -3), pixel.call(-4, -3), pixel.call(-4, -2)]:
		await click(at)
		await click(at + Vector2(0, -25))
	var built := world.save_bytes()
	await click(pixel.call(-3, 3))
	check(world.save_bytes() != built)
	await tap(KEY_Z)
	await click(pixel.call(0, 0))
	same(world.save_bytes(), built)

	await click(pixel.call(6, 0), MOUSE_BUTTON_RIGHT)
	var strayed := 0.0
	for frame in 300:
		await frames(1)
		same(world.get_block(world.get_vertex_at(game.unit.position), 0), QuadrilleWorld.EMPTY)
		strayed = maxf(strayed, absf(game.unit.position.z))
		if frame == 35:
			await look("first-game-godot")
	check(strayed > 2, "the unit goes round")
	near(game.unit.position, world.get_ground_at(Vector3(6, 0, 0)), 0.05)

	game.free()
	same(open("first").world.save_bytes(), built)
	DirAccess.remove_absolute("user://first-game.world")
