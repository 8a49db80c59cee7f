extends MeshInstance3D
## Walks from one place in the town to another, round the houses.

const SPEED := 0.9
const RADIUS := 0.1

var world: QuadrilleWorld
var home := Vector3.ZERO
var route := PackedVector3Array()
var rest := randf()


func _ready() -> void:
	var body := CapsuleMesh.new()
	body.radius = RADIUS
	body.height = 0.9
	body.radial_segments = 6
	body.rings = 2
	body.material = StandardMaterial3D.new()
	body.material.albedo_color = Color.from_hsv(randf(), 0.8, 0.9)
	mesh = body
	position = somewhere()
	# What was built may stand in the way.
	world.changed.connect(func(_chunks: Array[Vector2i]) -> void: route.clear())
	world.replaced.connect(func() -> void: route.clear())


func _process(delta: float) -> void:
	if route:
		position = position.move_toward(route[0], SPEED * delta)
		if position.is_equal_approx(route[0]):
			route.remove_at(0)
		return
	rest -= delta
	if rest < 0:
		rest = randf()
		route = world.find_town_route(position, somewhere(), RADIUS, 5000)
		if not is_open(position):
			position = somewhere()


func somewhere() -> Vector3:
	for attempt in 20:
		var point := world.get_ground_at(home + Vector3(randfn(0, 8), 0, randfn(0, 8)))
		if is_open(point):
			return point
	return position


func is_open(point: Vector3) -> bool:
	var block := world.get_block(world.get_vertex_at(point), 0)
	var is_built := block == QuadrilleWorld.HOUSE or block == QuadrilleWorld.WALL
	return not is_built and not world.is_wall(world.get_cell_at(point))


## The terrain has moved this node, but not the points that it keeps.
func shift(offset: Vector3) -> void:
	home += offset
	route = Transform3D(Basis.IDENTITY, offset) * route
