@tool
extends RefCounted
# Does the work of a 2D or 3D level node. The functions that return a bool are a build's stages.

const LwBuild := preload("build.gd")
const LwKitSource := preload("kit_source.gd")
const LwPlacer := preload("placer.gd")

# Search steps between two looks at the clock.
const WORK_PER_STEP := 64

var layout: LatchworkLayout
var report := ""
# Those that the game has freed stay in here, so that the indices are the layout's.
var pieces := []
var spawns := []

var _level: Node
var _source: LwKitSource
var _generator: LatchworkGenerator
var _generator_inputs := []
var _placer: LwPlacer
# The latest. A signal's handler may begin another in the middle of a stage.
var _build: LwBuild
var _next_layout: LatchworkLayout
var _leftovers := []
var _warned: Dictionary[String, bool] = {}


func _init(level: Node) -> void:
	_level = level
	level.tree_entered.connect(_on_entered)
	level.tree_exiting.connect(_on_exiting)


func is_busy() -> bool:
	return _build != null and not _build.stages.is_empty()


# The rooms and spawns that are still there, with any that a failed bake has left.
func nodes() -> Array:
	var all := (_leftovers + pieces + spawns).filter(is_instance_valid)
	return all.filter(func(node: Node) -> bool: return node.get_parent() == _level)


# These two give a signal to await. Godot leaks a coroutine that is awaited and never ends, as when
# the level is freed, and so it would leak a build that the waiting script holds.
func generate() -> Signal:
	return _replace_level([_start_search.bind(_level.level_seed), _search]).finished


func load_layout(path: String) -> Signal:
	return _replace_level([_read_layout.bind(path)]).finished


func generate_now() -> bool:
	generate()
	# A signal's handler may replace `_build` meanwhile.
	var build := _build
	return build.finish()


func clear() -> void:
	_begin([])
	_forget_level()
	while not _remove_leftover():
		pass
	report = ""


# Takes the level's children for the rooms and spawns of its baked layout.
func adopt_baked() -> void:
	for child in _level.get_children():
		if child.has_meta(LwPlacer.PIECE_META) or child.has_meta(LwPlacer.SPAWN_META):
			_leftovers.append(child)
	var build := _begin([_read_kit, _parse_layout.bind(_level._baked_layout), _fit_baked])
	build.finish()
	if layout:
		# Left for the next frame, so that scripts can connect to the signal in their `_ready`.
		build.stages.append(_succeed)


func save_layout(path: String) -> Error:
	if layout == null:
		_show_error("There is no layout to save yet.")
		return ERR_UNCONFIGURED
	return _write(path, layout.to_json())


func export_kit(path: String) -> Error:
	var source := LwKitSource.new(_level)
	source.read_all(_level.rules)
	if source.text.is_empty():
		_show_error("The level has a Kit File, not Rooms." if source.is_file() else source.error)
		return ERR_UNCONFIGURED
	return _write(path, source.text)


func piece(index: int) -> Node:
	var exists := index >= 0 and index < pieces.size() and is_instance_valid(pieces[index])
	return pieces[index] if exists else null


func piece_at(point: Variant) -> Node:
	return piece(layout.get_piece_at(_placer.to_layout(point))) if layout else null


# These take a Variant, since passing a freed node as a Node would stop the caller's script.
func index_of(part: Variant) -> int:
	var node: Node = part if is_instance_valid(part) and part is Node else null
	while node and not (node.has_meta(LwPlacer.PIECE_META) and node.get_parent() == _level):
		node = node.get_parent()
	var index: int = node.get_meta(LwPlacer.PIECE_META) if node else -1
	return index if piece(index) == node else -1


func depth(node: Variant) -> int:
	return layout.get_depth(index_of(node)) if _is_room(node) else -1


func neighbours(node: Variant) -> Array:
	if not _is_room(node):
		return []
	return Array(layout.get_neighbours(index_of(node))).map(piece).filter(is_instance_valid)


func spawns_of(kind: String) -> Array:
	var of_kind := func(node: Node) -> bool: return node.get_meta(LwPlacer.SPAWN_META).kind == kind
	return spawns.filter(is_instance_valid).filter(of_kind)


# This comes before the rooms of a baked level enter the tree.
func _on_entered() -> void:
	# Unlike `_process`, this goes on while the game is paused behind its loading screen.
	_level.get_tree().process_frame.connect(_on_frame)
	if _build == null and _level._baked_layout:
		adopt_baked()


func _on_exiting() -> void:
	_level.get_tree().process_frame.disconnect(_on_frame)


func _on_frame() -> void:
	if _build == null and _level.auto_generate and not Engine.is_editor_hint():
		if _level.random_seed:
			_level.level_seed = randi()
		generate()
	var build := _build
	var deadline := Time.get_ticks_usec() + int(_level.frame_budget * 1000.0)
	while build and build.step() and Time.get_ticks_usec() < deadline:
		pass


func _is_room(node: Variant) -> bool:
	if index_of(node) < 0:
		var what := str(node) if is_instance_valid(node) else "A null or freed node"
		_show_error("%s is not part of a room of this level." % what)
	return index_of(node) >= 0


func _replace_level(find_layout: Array[Callable]) -> LwBuild:
	var stages := [_switch, _remove_leftover, _place, _spawn, _succeed]
	return _begin([_read_kit] + find_layout + stages)


func _begin(stages: Array) -> LwBuild:
	if is_busy():
		_build.end(false)
	# In the editor, the rooms may have been edited since.
	if _source == null or Engine.is_editor_hint() or not _source.suits(_level):
		_source = LwKitSource.new(_level)
		_warned.clear()
	_build = LwBuild.new(stages)
	return _build


func _read_kit() -> bool:
	if not _source.read_next(_level.rules):
		return false
	for warning in _source.warnings:
		_warn(warning)
	if _source.error:
		_fail(_source.error)
	return true


func _start_search(level_seed: int) -> bool:
	var options := _source.options(_level)
	if _generator_inputs != [_source.kit, options]:
		_generator_inputs = [_source.kit, options]
		_generator = _source.kit.create_generator(options)
	_generator.start(level_seed)
	return true


func _search() -> bool:
	var found := _generator.step(WORK_PER_STEP)
	return found != null and _accept(found)


func _read_layout(path: String) -> bool:
	if not FileAccess.file_exists(path):
		_fail("There is no saved layout %s." % path)
		return true
	return _parse_layout(FileAccess.get_file_as_string(path))


func _parse_layout(json: String) -> bool:
	var found := _source.kit.parse_layout(json)
	if not found.is_ok():
		_fail("The saved or baked layout does not suit the rooms. " + found.get_error())
		return true
	return _accept(found)


func _accept(found: LatchworkLayout) -> bool:
	_next_layout = found
	if not found.is_ok():
		_fail("\n".join(_source.explain(found.get_diagnostics())))
	return true


func _switch() -> bool:
	_forget_level()
	_take_layout()
	return true


func _take_layout() -> void:
	layout = _next_layout
	_placer = LwPlacer.new(_level, _source)
	_placer.warned.connect(_warn)


func _forget_level() -> void:
	_leftovers += pieces + spawns
	pieces = []
	spawns = []
	layout = null


func _remove_leftover() -> bool:
	var node: Variant = _leftovers.pop_back()
	# One that the game has taken out of the level, such as a key in the player's hand, is its own.
	if is_instance_valid(node) and node.get_parent() == _level:
		_discard(node)
	return _leftovers.is_empty()


func _discard(node: Node) -> void:
	# Bodies cannot leave the tree during a physics callback, from which `clear` may be called.
	if not Engine.is_in_physics_frame():
		_level.remove_child(node)
	node.queue_free()


func _place() -> bool:
	if pieces.size() == layout.get_piece_count():
		return true
	var record := layout.get_piece(pieces.size())
	if _placer.prepare(record) or _build.waits_for_scenes:
		_add(_placer.make_piece(record), pieces, _level.piece_placed, record)
	return false


func _spawn() -> bool:
	if spawns.size() == layout.get_spawn_count():
		return true
	var record := layout.get_spawn(spawns.size())
	_add(_placer.make_spawn(record), spawns, _level.spawned, record)
	return false


func _add(node: Node, list: Array, announcement: Signal, record: Dictionary) -> void:
	list.append(node)
	_level.add_child(node)
	announcement.emit(node, record)


func _fit_baked() -> bool:
	_take_layout()
	pieces.resize(layout.get_piece_count())
	for node: Node in _leftovers:
		var index: int = node.get_meta(LwPlacer.PIECE_META, -1)
		if index < 0:
			spawns.append(node)
		elif index < pieces.size():
			pieces[index] = node
			_placer.fit_baked(node, layout.get_piece(index))
	_leftovers.clear()
	return true


func _succeed() -> bool:
	var counts := [layout.get_seed(), layout.get_piece_count(), layout.get_spawn_count()]
	report = "Seed: %d\nPieces: %d\nSpawns: %d" % counts
	_build.end(true)
	_level.generated.emit()
	return true


func _fail(reason: String) -> void:
	report = reason
	_show_error(reason)
	_build.end(false)
	_level.failed.emit(reason)


func _write(path: String, text: String) -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file and file.store_line(text):
		return OK
	var error := file.get_error() if file else FileAccess.get_open_error()
	_show_error("Cannot write %s: %s." % [path, error_string(error)])
	return error


func _warn(text: String) -> void:
	if text not in _warned:
		_warned[text] = true
		push_warning("%s: %s" % [_level.name, text])


func _show_error(text: String) -> void:
	push_error("%s: %s" % [_level.name, text])
