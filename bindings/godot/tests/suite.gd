extends RefCounted
## What the tests share. A failed check logs an error, and any error that is left fails a test.


class Log:
	extends Logger

	var errors: PackedStringArray = []
	var _lock := Mutex.new()

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		_lock.lock()
		errors.append("%s %s (%s:%d)" % [code, rationale, file, line])
		_lock.unlock()

	func take() -> PackedStringArray:
		var taken := errors
		errors = []
		return taken


var tree: SceneTree
var logged: Log
var checks := 0


func check(holds: bool, what := "a check") -> void:
	checks += 1
	if not holds:
		push_error("failed: ", what)


func same(found: Variant, expected: Variant) -> void:
	var is_packed := typeof(found) > TYPE_ARRAY
	if is_packed and typeof(expected) >= TYPE_ARRAY:
		same(Array(found), Array(expected))
	else:
		var equal: bool = typeof(found) == typeof(expected) and found == expected
		check(equal, "" if equal else "%s is not %s" % [var_to_str(found), var_to_str(expected)])


func near(found: Variant, expected: Variant, within := 1e-3) -> void:
	var gap: float = absf(found - expected) if found is float else found.distance_to(expected)
	check(gap <= within, "" if gap <= within else "%s is not near %s" % [found, expected])


## The last call logged one error of ours, with these words.
func refused(words: String) -> void:
	var errors := logged.take()
	var message := Quadrille.take_error()
	var as_expected := errors.size() == 1 and words in message and message in errors[0]
	check(as_expected, "%s is not one error with '%s'" % [errors, words])


func frames(count: int) -> void:
	for frame in count:
		await tree.process_frame


static func with(object: Object, settings: Dictionary) -> Variant:
	for key: String in settings:
		object.set(key, settings[key])
	return object


static func grid_of(settings := {}) -> QuadrilleGrid:
	return with(QuadrilleGrid.new(), settings)


static func noise_of(settings := {}) -> QuadrilleNoise:
	return with(QuadrilleNoise.new(), settings)


static func world_of(settings := {}, noise: QuadrilleNoise = null) -> QuadrilleWorld:
	return QuadrilleWorld.create(grid_of(settings), noise)


## Hills that are dry.
static func hills() -> QuadrilleNoise:
	return noise_of({water = 0.0, height = 8.0})


## The settings of every kind of grid. Each has ground round `SPOT`.
static func kinds() -> Array[Dictionary]:
	var all: Array[Dictionary] = []
	for kind in QuadrilleGrid.MESH:
		all.append({kind = kind})
	all.append({wrap = Vector2i(4, 4)})
	all.append({kind = QuadrilleGrid.POINTY_HEXES, board_size = Vector2i(30, 30)})
	all.append({kind = QuadrilleGrid.SQUARES, board_size = Vector2i(40, 40), wrap = Vector2i.ONE})
	var plane := {size = Vector2(160, 160), subdivide_width = 79, subdivide_depth = 79}
	all.append({kind = QuadrilleGrid.MESH, mesh = with(PlaneMesh.new(), plane)})
	return all


## A point over the ground of every kind of grid.
static func spot(east := 0.0, south := 0.0) -> Vector3:
	return Vector3(21.3 + east, 60, 20.6 + south)
