extends SceneTree
## Runs each `test_` function of the scripts that follow `--`.

const Suite := preload("suite.gd")


func _initialize() -> void:
	var logged := Suite.Log.new()
	OS.add_logger(logged)
	var failed := 0
	var passed := 0
	for path in OS.get_cmdline_user_args():
		var script: GDScript = load(path)
		if not script or not script.can_instantiate():
			failed += 1
			logged.take()
			continue
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_"):
				continue
			var suite: Suite = Suite.with(script.new(), {tree = self, logged = logged})
			await process_frame
			var start := Time.get_ticks_msec()
			await suite.call(method.name)
			for child in root.get_children():
				child.free()
			var errors := logged.take()
			var good := errors.is_empty() and suite.checks > 0
			var time := Time.get_ticks_msec() - start
			print("%s %s (%d ms)" % ["ok    " if good else "FAILED", method.name, time])
			for error in errors.slice(0, 5):
				print("       ", error)
			passed += int(good)
			failed += int(not good)
	OS.remove_logger(logged)
	print("%d passed, %d failed" % [passed, failed])
	quit(int(failed > 0 or passed == 0))
