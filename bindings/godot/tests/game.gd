extends Node3D
## The exported game. It quits while chunks are being made, after as many frames as follow `--`.

var frames := int(OS.get_cmdline_user_args()[0])
var terrain := QuadrilleTerrain3D.new()


func _ready() -> void:
	# There are workers on any machine.
	Quadrille.set_threads(2 + frames % 3)
	terrain.view_distance = 1000
	terrain.add_child(QuadrilleTown3D.new())
	add_child(terrain)
	terrain.get_world().set_block(terrain.get_world().get_vertex_at(Vector3.ZERO), 0)


func _process(_delta: float) -> void:
	frames -= 1
	var shown := terrain.get_statistics()
	if frames < 0 and shown.chunks > 0 and shown.pending > 0:
		print("quitting with chunks pending, in ", "debug" if OS.is_debug_build() else "release")
		get_tree().quit()
