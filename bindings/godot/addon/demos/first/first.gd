extends Node3D
## A first game: a left click builds, a right click sends the unit, and Z undoes.

const SAVE := "user://first-game.world"
const RADIUS := 0.3
const SPEED := 4.0

var goal: Vector3
var route: PackedVector3Array

@onready var terrain: QuadrilleTerrain3D = $QuadrilleTerrain3D
@onready var unit: MeshInstance3D = $MeshInstance3D
@onready var world := terrain.get_world()


func _ready() -> void:
	if FileAccess.file_exists(SAVE):
		world.load_file(SAVE)
	goal = world.get_ground_at(Vector3.ZERO)
	unit.position = goal
	unit.mesh = CapsuleMesh.new()
	unit.mesh.radius = RADIUS

	var camera: Camera3D = $Camera3D
	camera.fov = 45
	camera.look_at_from_position(goal + Vector3(0, 9, 10), goal)
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.GRAY
	$DirectionalLight3D.rotation_degrees = Vector3(-50, -30, 0)


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		var hit := terrain.pick(event.position)
		if hit and event.button_index == MOUSE_BUTTON_LEFT:
			build(hit.empty_vertex, hit.empty_story)
		elif hit and event.button_index == MOUSE_BUTTON_RIGHT:
			goal = hit.position
			plan()
	elif event is InputEventKey and event.pressed and event.keycode == KEY_Z:
		world.undo()
		world.save_file(SAVE)
		plan()


func _process(delta: float) -> void:
	var step := SPEED * delta
	while route and step >= unit.position.distance_to(route[0]):
		step -= unit.position.distance_to(route[0])
		unit.position = route[0]
		route.remove_at(0)
	if route:
		unit.position = unit.position.move_toward(route[0], step)


func build(vertex: int, story: int) -> void:
	# The unit's place stays free, and so does the one where it starts.
	var reserved := world.get_vertices_at([unit.position, Vector3.ZERO])
	if vertex != Quadrille.NONE and vertex not in reserved:
		world.set_block(vertex, story, QuadrilleWorld.HOUSE)
		world.commit()
		world.save_file(SAVE)
		plan()


func plan() -> void:
	route = world.find_town_route(unit.position, goal, RADIUS)
