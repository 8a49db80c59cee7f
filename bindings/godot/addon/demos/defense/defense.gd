extends Node2D
## A tower defense. Towers are walls, so they make a maze, but they may never close the way.

const Field := preload("field.gd")
const SHOP := Vector2(42, 616)
const PRICE := 20
const REACH := 150.0

var gold := 200
var lives := 20
var wave := 0
var waiting := 0
var crowd: QuadrilleCrowd
var health := PackedFloat32Array()
## For each tower's cell, the unit that it shoots at, or -1.
var towers := {}
var dragging := false
## The cell that the dragged tower came from, or none for a new one.
var lifted := Quadrille.NONE
var cursor := Vector2.ZERO

@onready var field: Field = $Field


func _ready() -> void:
	crowd = QuadrilleCrowd.create(field.map, [field.castle], 5)


func _physics_process(delta: float) -> void:
	if lives > 0:
		spawn()
		crowd.advance(delta)
		retire()
		shoot(delta)
	var advice := "Drag a tower onto the field: %d gold" % PRICE if lives > 0 else "The castle fell"
	$Status.text = "%s        Gold %d        Lives %d        Wave %d" % [advice, gold, lives, wave]


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse:
		cursor = make_input_local(event).position
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		var cell := field.map.get_cell_at(cursor)
		if event.pressed:
			lifted = cell if cell in towers else Quadrille.NONE
			dragging = cell in towers or cursor.distance_to(SHOP) < 28 and gold >= PRICE
		elif dragging:
			dragging = false
			if may_build(cell):
				build(cell)


func may_build(cell: int) -> bool:
	if cell in [Quadrille.NONE, field.gate, field.castle]:
		return false
	# Every unit is a spawn too, so that none is walled in or built on.
	var spawns := field.world.get_cells_at(crowd.get_positions()) + PackedInt64Array([field.gate])
	return field.map.check_site([cell], spawns, [field.castle]) == QuadrillePathMap.FREE


func build(cell: int) -> void:
	if towers.erase(lifted):
		field.map.set_walls([lifted], false)
	else:
		gold -= PRICE
	field.map.set_walls([cell])
	towers[cell] = -1


func spawn() -> void:
	if waiting == 0 and health.is_empty():
		wave += 1
		waiting = 40 + 40 * wave
	if waiting > 0 and Engine.get_physics_frames() % 6 == 0:
		waiting -= 1
		var aside := Vector2(randf_range(-7, 7), randf_range(-7, 7))
		crowd.add_units([field.world.get_cell_center_2d(field.gate) + aside], randf_range(40, 65))
		health.append(1)


func retire() -> void:
	var states := crowd.get_states()
	for unit in range(states.size() - 1, -1, -1):
		if health[unit] <= 0 or states[unit] == QuadrilleCrowd.ARRIVED:
			gold += int(health[unit] <= 0)
			lives -= int(health[unit] > 0 and lives > 0)
			crowd.remove_unit(unit)
			health.remove_at(unit)


func shoot(delta: float) -> void:
	var units := crowd.get_positions_2d()
	for cell: int in towers:
		var from := field.world.get_cell_center_2d(cell)
		var seen := field.map.can_see_all(from, units)
		towers[cell] = -1
		for unit in units.size():
			if seen[unit] and from.distance_to(units[unit]) < REACH:
				towers[cell] = unit
				health[unit] -= 2 * delta / sqrt(wave)
				break
