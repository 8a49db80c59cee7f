extends Node2D
## The ground: organic cells, with rocks that stop walking and sight.

const BOUNDS := Rect2(0, 0, 1152, 584)

var world: QuadrilleWorld
var map: QuadrillePathMap
var gate: int
var castle: int


func _ready() -> void:
	var grid := QuadrilleGrid.new()
	grid.seed = 3
	grid.edge_length = 64
	world = QuadrilleWorld.create(grid, null)
	map = QuadrillePathMap.around(world, BOUNDS.get_center(), BOUNDS.size.length() / 2)
	gate = world.get_cell_at(Vector2(45, 292))
	castle = world.get_cell_at(Vector2(1095, 292))

	var land := QuadrilleNoise.new()
	land.seed = 5
	land.feature_size = 90
	var cells := map.get_cells()
	var centers := Quadrille.to_2d(map.get_cell_centers(cells))
	var heights := land.sample(centers)
	var kept_open := world.get_cells_within(gate, 3) + world.get_cells_within(castle, 3)
	for at in cells.size():
		if not BOUNDS.grow(-14).has_point(centers[at]):
			map.set_walls([cells[at]])
		elif heights[at] > 0.6 and not cells[at] in kept_open:
			if map.check_site([cells[at]], [gate], [castle]) == QuadrillePathMap.FREE:
				map.set_walls([cells[at]])


func _draw() -> void:
	var cells := Array(map.get_cells())
	for cell: int in cells:
		fill(self, cell, Color("8fbf62").darkened(hash(cell) % 8 / 100.0))
		var corners := world.get_cell_corners_2d(cell)
		draw_polyline(corners + corners.slice(0, 1), Color("7aa855"))
	for cell: int in cells.filter(map.is_wall):
		fill(self, cell, Color("4d5560"), Vector2(0, 3))
	for cell: int in cells.filter(map.is_wall):
		fill(self, cell, Color("8b939c").darkened(hash(cell) % 12 / 100.0), Vector2(0, -5))


func fill(canvas: CanvasItem, cell: int, color: Color, offset := Vector2.ZERO) -> void:
	canvas.draw_colored_polygon(Transform2D(0, offset) * world.get_cell_corners_2d(cell), color)
