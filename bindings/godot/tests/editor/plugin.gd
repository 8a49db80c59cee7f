@tool
extends EditorPlugin
## Does what a user of the editor does, if the editor is started with `-- check`.

var failed := false
var idle_frames := 0


func check(holds: bool, what: String) -> void:
	if not holds:
		failed = true
		push_error("failed: ", what)


func until(what: String, holds: Callable) -> void:
	var start := Time.get_ticks_msec()
	while not holds.call() and Time.get_ticks_msec() - start < 60_000:
		await get_tree().process_frame
	check(holds.call(), what)


func _process(_delta: float) -> void:
	# Finding a new extension reloads all scripts, which would end these checks.
	idle_frames += int(not EditorInterface.get_resource_filesystem().is_scanning())
	if idle_frames == 60 and "check" in OS.get_cmdline_user_args():
		idle_frames += 1
		await use_nodes()
		await read_help()
		print("The editor's checks ", "failed" if failed else "passed")
		get_tree().quit(int(failed))


func use_nodes() -> void:
	var empty := PackedScene.new()
	var root := Node3D.new()
	root.name = "Scene"
	empty.pack(root)
	root.free()
	ResourceSaver.save(empty, "res://scene.tscn")
	EditorInterface.open_scene_from_path("res://scene.tscn")
	await until(
		"a scene opens", func() -> bool: return EditorInterface.get_edited_scene_root() != null
	)
	root = EditorInterface.get_edited_scene_root()

	var terrain := QuadrilleTerrain3D.new()
	var town := QuadrilleTown3D.new()
	root.add_child(terrain)
	terrain.add_child(town)
	terrain.owner = root
	town.owner = root
	EditorInterface.edit_node(terrain)
	await until("terrain appears", func() -> bool: return terrain.get_statistics().cells > 50_000)
	await until("a town appears", func() -> bool: return town.get_child_count(true) > 0)

	var size := func() -> Vector3: return terrain.get_chunk_node(Vector2i.ZERO).get_aabb().size
	var before: Vector3 = size.call()
	terrain.grid.edge_length *= 2
	await get_tree().process_frame
	await get_tree().process_frame
	check(size.call().x > 1.9 * before.x, "a change shows at once")
	var world := terrain.get_world()
	var vertex := world.get_vertex_at(Vector3(300, 0, 0))
	world.set_block(vertex, 9)
	terrain.noise.height += 1
	await get_tree().process_frame
	await get_tree().process_frame
	check(world.get_block(vertex, 9) != 0, "the sample town leaves a script's block alone")
	EditorInterface.get_editor_viewport_3d().get_camera_3d().position.x = 2000
	await until(
		"it follows the view", func() -> bool: return not terrain.get_chunk_node(Vector2i.ZERO)
	)

	EditorInterface.save_scene_as("res://scene.tscn", false)
	var saved := FileAccess.get_file_as_string("res://scene.tscn")
	check(
		"edge_length = 4.0" in saved and saved.length() < 1000, "a scene holds the settings alone"
	)
	var copy := terrain.duplicate()
	check(copy.get_child_count(true) == 1, "a copy has no chunks yet")
	copy.free()
	terrain.grid = null
	await until("a warning", func() -> bool: return "no grid" in "".join(terrain.get_warnings()))
	for demo: String in ["town", "defense"]:
		EditorInterface.open_scene_from_path(
			"res://addons/quadrille/demos/%s/%s.tscn" % [demo, demo]
		)
		await get_tree().create_timer(0.3).timeout


func read_help() -> void:
	var scripts := EditorInterface.get_script_editor()
	for type in ClassDB.get_class_list():
		if not type.begins_with("Quadrille"):
			continue
		scripts.goto_help("class_name:" + type)
		var page := func() -> String:
			for help in scripts.find_children(type, "EditorHelp", true, false):
				return help.find_children("*", "RichTextLabel", false, false)[0].get_parsed_text()
			return ""
		await until("help for " + type, func() -> bool: return type in page.call())
		var text: String = page.call()
		check(not "currently no description" in text, "all of %s is described" % type)
		check(not "[method" in text and not "[Quadrille" in text, "the links of %s work" % type)
