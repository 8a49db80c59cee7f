extends Node3D
## A town builder on endless hills.

const Villager := preload("villager.gd")
const SAVE := "user://town.world"
const TOOLS := ["house", "wall", "road", "field", "hill"]
const KINDS := [
	QuadrilleWorld.HOUSE, QuadrilleWorld.WALL, QuadrilleWorld.ROAD, QuadrilleWorld.FIELD
]
const WALLS: Array[Color] = [Color("f4e3c1"), Color("e9a178"), Color("9cc5d8"), Color("f2cf66")]
const HELP := """Left click: add a %s    Right click: remove    1-5: house, wall, road, field, hill
WASD, Q, E, wheel: move    Z, Y: undo, redo    F5, F9: save, load"""

var tool := 0

@onready var terrain: QuadrilleTerrain3D = $Terrain
@onready var world := terrain.get_world()


func _ready() -> void:
	# The Compatibility renderer makes a light that has shadows much brighter.
	if not RenderingServer.get_rendering_device():
		$Sun.light_energy = 0.35
	if not FileAccess.file_exists(SAVE) or world.load_file(SAVE) != OK:
		world.grow_town(0, 5, Vector2i.ZERO, 1)
		# So that the first town cannot be undone.
		world.load_bytes(world.save_bytes())
	for number in 40:
		var villager := Villager.new()
		villager.world = world
		terrain.origin_shifted.connect(villager.shift)
		add_child(villager)
	$Help.text = HELP % TOOLS[tool]


func _unhandled_input(event: InputEvent) -> void:
	if (
		event is InputEventMouseButton
		and event.pressed
		and event.button_index <= MOUSE_BUTTON_RIGHT
	):
		var hit := terrain.pick(event.position)
		if hit:
			edit(hit, event.button_index == MOUSE_BUTTON_LEFT)
			world.commit()
	elif event is InputEventKey and event.pressed:
		match event.keycode:
			KEY_1, KEY_2, KEY_3, KEY_4, KEY_5:
				tool = event.keycode - KEY_1
				$Help.text = HELP % TOOLS[tool]
			KEY_Z:
				world.undo()
			KEY_Y:
				world.redo()
			KEY_F5:
				world.save_file(SAVE)
			KEY_F9 when FileAccess.file_exists(SAVE):
				world.load_file(SAVE)


func edit(hit: Dictionary, adding: bool) -> void:
	if TOOLS[tool] == "hill":
		for radius in [1, 2, 3, 4]:
			world.raise_ground(hit.position, radius, 0.2 if adding else -0.2)
	elif adding and hit.empty_vertex != Quadrille.NONE:
		world.set_block(hit.empty_vertex, hit.empty_story, KINDS[tool])
		if hit.vertex == Quadrille.NONE:
			world.paint([hit.empty_vertex], WALLS.pick_random(), Color("c8553d"))
	elif not adding and hit.vertex != Quadrille.NONE:
		world.set_block(hit.vertex, hit.story, QuadrilleWorld.EMPTY)
