extends Node3D
## A camera that circles a point on the ground.

var distance := 41.0

@onready var world: QuadrilleWorld = $"../Terrain".get_world()


func _process(delta: float) -> void:
	var move := Vector3(axis(KEY_A, KEY_D), 0, axis(KEY_W, KEY_S))
	position += basis * move * distance * delta
	position.y = lerpf(position.y, world.get_ground_at(position).y, minf(4 * delta, 1))
	rotate_y(axis(KEY_Q, KEY_E) * 1.5 * delta)
	$Camera.position = Vector3(0, 0.5, 0.87) * distance
	$Camera.rotation.x = -0.45


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed:
		var zoom := {MOUSE_BUTTON_WHEEL_UP: 0.9, MOUSE_BUTTON_WHEEL_DOWN: 1.1}
		distance = clampf(distance * zoom.get(event.button_index, 1.0), 6, 80)


func axis(less: Key, more: Key) -> float:
	return int(Input.is_physical_key_pressed(more)) - int(Input.is_physical_key_pressed(less))
