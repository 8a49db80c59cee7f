extends Node
## Plants trees on each chunk that comes into view. As its children, they leave with it.

var woods := QuadrilleNoise.new()
var pine := CylinderMesh.new()

@onready var terrain: QuadrilleTerrain3D = get_parent()
@onready var world := terrain.get_world()


func _ready() -> void:
	woods.feature_size = 20
	pine.top_radius = 0
	pine.bottom_radius = 0.45
	pine.height = 1.7
	pine.radial_segments = 5
	pine.rings = 0
	pine.material = StandardMaterial3D.new()
	pine.material.albedo_color = Color("2f6b45")
	terrain.chunk_entered.connect(plant)
	world.changed.connect(replant)


func replant(chunks: Array[Vector2i]) -> void:
	for chunk in chunks:
		if terrain.get_chunk_node(chunk):
			plant(chunk, terrain.get_chunk_node(chunk))


func plant(chunk: Vector2i, node: Node3D) -> void:
	var cells := world.get_chunk_cells(chunk)
	var centers := world.get_cell_centers(cells)
	var vertices := world.get_vertices_at(centers)
	# Counted from chunk (0, 0), the woods stay where they are when the origin moves.
	var density := woods.sample(
		Transform3D(Basis(), -world.get_chunk_center(Vector2i.ZERO)) * centers
	)
	var trees: Array[Transform3D] = []
	for at in cells.size():
		var luck := hash(cells[at]) % 1000 / 1000.0
		var grows := luck < (density[at] - 0.52) * 3 and centers[at].y > 0.8 and centers[at].y < 11
		if grows and world.get_block(vertices[at], 0) == QuadrilleWorld.EMPTY:
			var size := 0.7 + fmod(luck * 97, 0.6)
			var middle := centers[at] - node.position + Vector3.UP * 0.75 * size
			trees.append(Transform3D(Basis.from_scale(Vector3.ONE * size), middle))

	if node.get_child_count() == 0:
		node.add_child(MultiMeshInstance3D.new())
	var forest := MultiMesh.new()
	forest.transform_format = MultiMesh.TRANSFORM_3D
	forest.mesh = pine
	forest.instance_count = trees.size()
	for at in trees.size():
		forest.set_instance_transform(at, trees[at])
	node.get_child(0).multimesh = forest
