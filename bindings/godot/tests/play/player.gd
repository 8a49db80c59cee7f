extends "../suite.gd"
## A player's hands and eyes.


func press(key: Key, down: bool) -> void:
	var settings := {keycode = key, physical_keycode = key, pressed = down}
	Input.parse_input_event(with(InputEventKey.new(), settings))
	await frames(1)


func tap(key: Key) -> void:
	await press(key, true)
	await press(key, false)


func mouse(at: Vector2, down: bool, button := MOUSE_BUTTON_LEFT) -> void:
	var settings := {position = at, button_index = button, pressed = down}
	Input.parse_input_event(with(InputEventMouseButton.new(), settings))
	await frames(1)


func click(at: Vector2, button := MOUSE_BUTTON_LEFT) -> void:
	await mouse(at, true, button)
	await mouse(at, false, button)


func move(to: Vector2) -> void:
	Input.parse_input_event(with(InputEventMouseMotion.new(), {position = to}))
	await frames(1)


func open(demo: String) -> Node:
	seed(1)
	# Software draws slowly, so only the frames that are looked at are drawn.
	RenderingServer.render_loop_enabled = false
	var scene: Node = load("res://addons/quadrille/demos/%s/%s.tscn" % [demo, demo]).instantiate()
	tree.root.add_child(scene)
	return scene


## Draws the screen, and keeps the picture in the folder that QUADRILLE_PICTURES names.
func look(name := "") -> Image:
	await frames(2)
	RenderingServer.force_draw()
	var image := tree.root.get_texture().get_image()
	if name:
		same(image.save_png(OS.get_environment("QUADRILLE_PICTURES").path_join(name + ".png")), OK)
	return image


static func count(image: Image, color: Color) -> int:
	var rgba := Image.create_from_data(1, 1, false, Image.FORMAT_RGBA8, [0, 0, 0, 0])
	rgba.fill(color)
	image.convert(Image.FORMAT_RGBA8)
	return image.get_data().to_int32_array().count(rgba.get_data().decode_s32(0))
