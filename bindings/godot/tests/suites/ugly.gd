extends "../suite.gd"
## Calls every method, and sets every property, with each ugly value of each argument's type.
## A call may succeed, or log an error of ours. A panic logs another kind, and a crash ends the run.

const NUMBERS := [0.0, -1.0, NAN, INF, -INF, 1e30, 1e-30]
const INTEGERS := [0, -1, -2, 1 << 31, 1 << 40, 1 << 62, 9223372036854775807]


func rules() -> QuadrilleRules:
	var made := QuadrilleRules.new()
	made.add_tile("a", ["a", "a", "a", "a"])
	return made


func instance(type: String) -> Variant:
	var map := QuadrillePathMap.squares(Vector2i(4, 4))
	var makers := {
		"Quadrille": func(): return null,
		"QuadrilleWorld": world_of.bind({}, hills()),
		"QuadrilleLayer": func(): return QuadrilleLayer.create(world_of(), "a", 0),
		"QuadrillePathMap": func(): return map,
		"QuadrilleFlowField": func(): return QuadrilleFlowField.create(map, [0]),
		"QuadrilleCrowd": func(): return QuadrilleCrowd.create(map, [0]),
		"QuadrilleStreamer": func(): return QuadrilleStreamer.create(world_of()),
		"QuadrilleRules": rules,
		"QuadrilleSolver": func(): return QuadrilleSolver.rectangle(rules(), Vector2i(2, 2)),
		"QuadrilleEndlessSolver":
		func(): return QuadrilleEndlessSolver.create(rules(), world_of(), 0),
		"QuadrillePlacement": func(): return QuadrillePlacement.create(1.0),
		"Mesh": func(): return PlaneMesh.new(),
	}
	var made: Variant = makers.get(type, ClassDB.instantiate.bind(type)).call()
	if made is Node:
		made.set("view_distance", 3.0)
		tree.root.add_child(made)
	if made is QuadrilleCrowd:
		made.add_units([Vector2.ONE, Vector2.ONE], 1)
	return made


## A usual value for an argument, and then the ugly ones.
func values(argument: Dictionary) -> Array:
	var points := NUMBERS.map(func(it: float) -> Vector3: return Vector3(it, it, it))
	var lists := points.map(func(it: Vector3) -> Array: return [it, it])
	var huge := Vector2i(2147483647, 2147483647)
	if argument.type == TYPE_OBJECT:
		return [instance(argument.class_name), null]
	var others := [null, "a", 3, [], [null], {}, [[]], PackedByteArray([1]), RefCounted.new()]
	var many: bool = argument.name in ["points", "spots", "offsets"]
	var by_type := {
		TYPE_NIL: [[Vector2.ONE, Vector2.ONE] if many else Vector3.ONE] + points + lists + others,
		TYPE_BOOL: [true, false],
		TYPE_INT: [1] + INTEGERS,
		TYPE_FLOAT: [1.0] + NUMBERS,
		TYPE_STRING: ["user://a", "a", "", "user://", "user://" + "é".repeat(5000)],
		TYPE_NODE_PATH: [^"", ^"..", ^"a:b"],
		TYPE_VECTOR2: [Vector2.ONE, Vector2(NAN, INF)],
		TYPE_VECTOR3: [Vector3.ONE] + points,
		TYPE_VECTOR2I: [Vector2i.ONE, Vector2i.ZERO, -Vector2i.ONE, huge, -huge],
		TYPE_RECT2: [Rect2(0, 0, 9, 9), Rect2(0, 0, -1, -1), Rect2(NAN, 0, INF, 1)],
		TYPE_RECT2I: [Rect2i(0, 0, 2, 2), Rect2i(huge, huge), Rect2i(-huge, -Vector2i.ONE)],
		TYPE_COLOR: [Color.RED, Color(NAN, -1, INF)],
		TYPE_DICTIONARY: [{}, {name = "b", sides = 99}, {name = "b", sides = 4, ways = [[-1], 2]}],
		TYPE_PACKED_BYTE_ARRAY: [[0, 1], [], [255]],
		TYPE_PACKED_INT32_ARRAY: [[0, 1], [], [-1, 2147483647]],
		TYPE_PACKED_INT64_ARRAY: [[0, 1], []] + INTEGERS.map(func(it: int): return [it, it]),
		TYPE_PACKED_FLOAT32_ARRAY: [[1, 1], []] + NUMBERS.map(func(it: float): return [it, it]),
		TYPE_PACKED_STRING_ARRAY: [["a", "a", "a"], [], [""]],
		TYPE_PACKED_VECTOR3_ARRAY: [[Vector3.ONE]] + lists,
		TYPE_PACKED_COLOR_ARRAY: [[], [Color(NAN, 0, 0)]],
	}
	return by_type[argument.type]


func ours() -> Array:
	var all := Array(ClassDB.get_class_list())
	return all.filter(func(type: String) -> bool: return type.begins_with("Quadrille"))


func test_every_method_takes_ugly_arguments() -> void:
	var failures := PackedStringArray()
	for type: String in ours():
		var setters := ClassDB.class_get_property_list(type, true).map(
			func(property: Dictionary) -> String: return "set_" + property.name
		)
		for method in ClassDB.class_get_method_list(type, true):
			var object: Variant = instance(type)
			var choices: Array = method.args.map(values)
			for at in choices.size():
				for value: Variant in choices[at]:
					var arguments := choices.map(func(it: Array) -> Variant: return it[0])
					arguments[at] = value
					if method.flags & METHOD_FLAG_STATIC:
						ClassDB.callv("class_call_static", [type, method.name] + arguments)
					else:
						object.callv(method.name, arguments)
					if method.name in setters:
						use(object)
					checks += 1
					for error in logged.take():
						if not error.begins_with("quadrille: "):
							failures.append(
								"%s.%s%.200s: %s" % [type, method.name, arguments, error]
							)
			for node in tree.root.get_children():
				node.free()
	Quadrille.set_threads(0)
	check(ours().size() >= 16 and checks > 2000 and failures.is_empty(), "\n".join(failures))


## Makes an object act on its settings.
func use(object: Object) -> void:
	if object is QuadrilleGrid or object is QuadrilleNoise:
		var is_grid := object is QuadrilleGrid
		var world := QuadrilleWorld.create(
			object if is_grid else grid_of(), null if is_grid else object
		)
		if world:
			world.make_chunk_mesh(Vector2i.ONE)
	elif object is QuadrilleGenerator:
		object.generate(Vector2i(4, 4))
	elif object is Node:
		object.finish_loading()
