extends Node2D
## Draws all that moves.

const Defense := preload("defense.gd")

@onready var game: Defense = get_parent()


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var world := game.field.world
	var gate := world.get_cell_center_2d(game.field.gate)
	var castle := world.get_cell_center_2d(game.field.castle)
	var way := game.field.map.find_route_2d(gate, castle, 5)
	for at in range(1, way.size()):
		draw_dashed_line(way[at - 1], way[at], Color(1, 0.96, 0.8, 0.8), 3, 8)
	draw_circle(gate, 20, Color("3b2a45"))
	draw_circle(gate, 14, Color("8a4fa8"))
	draw_tower(castle, Color("e8c14a"), 1.8)

	var units := game.crowd.get_positions_2d()
	for unit in units.size():
		draw_circle(units[unit], 6, Color("3b1f24"))
		draw_circle(units[unit], 4.5, Color("ffe9a8").lerp(Color("d8403a"), game.health[unit]))
	for cell: int in game.towers:
		var center := world.get_cell_center_2d(cell)
		game.field.fill(self, cell, Color("c9bfa5"))
		if game.towers[cell] in range(units.size()):
			draw_line(center + Vector2(0, -14), units[game.towers[cell]], Color("c4f3ff"), 2, true)
		draw_tower(center, Color("4f8fd6"))

	var target := game.field.map.get_cell_at(game.cursor)
	if game.dragging and target != Quadrille.NONE:
		var legal := game.may_build(target)
		for cell in game.field.map.get_visible_cells(target, Defense.REACH) if legal else []:
			if not game.field.map.is_wall(cell):
				game.field.fill(self, cell, Color(1, 1, 0.7, 0.35))
		game.field.fill(self, target, Color("3ddc6b") if legal else Color("e03c31"))
	draw_rect(Rect2(0, 584, 1152, 64), Color("232a35"))
	draw_tower(Defense.SHOP, Color("4f8fd6"), 1.2)
	if game.dragging:
		draw_tower(game.cursor, Color("4f8fd6"))


func draw_tower(at: Vector2, roof: Color, size := 1.0) -> void:
	draw_set_transform(at, 0, Vector2.ONE * size)
	draw_rect(Rect2(-9, -9, 18, 20), Color("4a4238"))
	draw_rect(Rect2(-8, -8, 16, 18), Color("f1e8d2"))
	draw_rect(Rect2(-2.5, 2, 5, 8), Color("4a4238"))
	draw_colored_polygon([Vector2(-12, -6), Vector2(0, -22), Vector2(12, -6)], roof)
	draw_set_transform(Vector2.ZERO)
