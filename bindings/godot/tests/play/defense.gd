extends "player.gd"
## Plays the tower defense.


func drag(from: Vector2, to: Vector2) -> void:
	await mouse(from, true)
	await move(to)
	await mouse(to, false)


func test_the_tower_defense_plays() -> void:
	RenderingServer.set_default_clear_color(Color.MAGENTA)
	var game := open("defense")
	await frames(2)
	var world: QuadrilleWorld = game.field.world
	var map: QuadrillePathMap = game.field.map
	var center := world.get_cell_center_2d

	# The last way into the castle may not be closed.
	var doors := world.get_neighbors(game.field.castle)
	for door in doors:
		await drag(game.SHOP, center.call(door))
	same([game.towers.size(), game.gold], [3, 200 - 3 * game.PRICE])
	await mouse(game.SHOP, true)
	await move(center.call(doors[-1]))
	check(count(await look("defense-refused"), Color("e03c31")) > 20)
	await mouse(game.SHOP, false)

	# Those towers move onto the way, and new ones join them.
	for number in 7:
		var way := map.find_path(game.field.gate, game.field.castle)
		var cell := way[floori(way.size() * (0.3 + 0.07 * number))]
		await drag(center.call(doors[number]) if number < 3 else game.SHOP, center.call(cell))
		check(cell in game.towers and map.is_wall(cell))
	same([game.towers.size(), game.gold >= 200 - 7 * game.PRICE], [7, true])
	check(not map.is_wall(doors[0]))

	var gold: int = game.gold
	for frame in 420:
		await frames(1)
		var cells := Array(world.get_cells_at(game.crowd.get_positions()))
		check(not cells.any(map.is_wall), "no unit is in a wall")
	check(game.gold > gold and game.health.size() > 20, "towers shoot, and a crowd is left")
	var way := map.find_path(game.field.gate, game.field.castle)
	await mouse(game.SHOP, true)
	await move(center.call(way[floori(way.size() * 0.8)]))
	var picture := await look("defense")
	same(count(picture, Color.MAGENTA), 0)
	check(count(picture, Color("3ddc6b")) > 20 and count(picture, Color("d8403a")) > 200)
