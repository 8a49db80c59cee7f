extends SceneTree
## Writes a small tile set as glTF, for the editor to import: the halves of a box, in two materials.


func _initialize() -> void:
	var brick := StandardMaterial3D.new()
	brick.resource_name = "brick"
	var image := Image.create_empty(4, 4, false, Image.FORMAT_RGB8)
	image.fill(Color.FIREBRICK)
	brick.albedo_texture = ImageTexture.create_from_image(image)
	var plaster := StandardMaterial3D.new()
	plaster.resource_name = "plaster"

	var scene := Node3D.new()
	var tiles := {"1000_0000": plaster, "1000_0000_mirrored": plaster, "0000_1000": brick}
	for name: String in tiles:
		# One is modeled on the wrong side, and its node mirrors it back.
		var mirror := Basis.from_scale(Vector3(-1 if "mirrored" in name else 1, 1, 1))
		var middle := Vector3(0.25, -0.25 if tiles[name] == brick else 0.25, -0.25)
		var surface := SurfaceTool.new()
		var box := BoxMesh.new()
		box.size = Vector3.ONE / 2
		surface.append_from(box, 0, Transform3D(Basis.IDENTITY, mirror * middle))
		surface.set_material(tiles[name])
		var node := MeshInstance3D.new()
		node.mesh = surface.commit()
		var tile: Node3D = node
		# One has its mesh in a child, whose position counts.
		if tiles[name] == brick:
			node.position = Vector3.UP
			tile = Node3D.new()
			tile.add_child(node)
		tile.name = name
		tile.transform = Transform3D(mirror, Vector3(2 * scene.get_child_count(), 0, 0))
		scene.add_child(tile)
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_scene(scene, state)
	scene.free()
	quit(document.write_to_filesystem(state, "res://tests/tiles.glb"))
