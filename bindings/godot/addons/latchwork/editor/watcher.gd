@tool
extends RefCounted
# Keeps the edited scene's drawing and warnings up to date, and snaps the doors that were moved.
# It looks every now and then, since no signal tells of every edit that changes a room's shape.

const LwKitSource := preload("../internal/kit_source.gd")
const LwLint := preload("lint.gd")
const LwParts := preload("../internal/parts.gd")
const LwRoom := preload("../internal/room.gd")
const LwSketch := preload("sketch.gd")

var _tree_changed := true
var _root_id := 0
var _is_room := false
var _levels := []
# By instance id, what each door, room and level was like at the last look.
var _seen: Dictionary[int, Variant] = {}
var _printed: Dictionary[String, bool] = {}


func _init(tree: SceneTree) -> void:
	tree.tree_changed.connect(_on_tree_changed)


func look(root: Node) -> void:
	if root.get_instance_id() != _root_id:
		_root_id = root.get_instance_id()
		_tree_changed = true
		_seen.clear()
		_printed.clear()
	if _tree_changed:
		_tree_changed = false
		var own := [root] + root.find_children("*").filter(_is_own.bind(root))
		_levels = own.filter(_is_level)
		_is_room = own.any(LwParts.is_piece)
	if _is_room:
		_look_at_room(LwRoom.new(root))
	# A check generates levels, which would make dragging a number jerky.
	if not _is_dragging():
		for level: Node in _levels.filter(is_instance_valid):
			_look_at_level(level)


func _on_tree_changed() -> void:
	_tree_changed = true


func _look_at_room(room: LwRoom) -> void:
	# While a door is dragged, the drawing shows where it will land.
	if not _is_dragging():
		_snap_moved_doors(room)
	var piece := room.to_dictionary(room.root.name) if room.grid else {}
	var state := [piece, room.view(), room.piece.cell_size if room.piece else 0, room.problems]
	if not _has_changed(room.root, hash(state)):
		return
	LwLint.check_room(room, piece)
	var parts := LwParts.new(room.root)
	for node in parts.pieces + parts.doors + parts.markers:
		_warn(node, room.problems.get(node, PackedStringArray()))
	if room.piece:
		LwSketch.show_room(room)


func _snap_moved_doors(room: LwRoom) -> void:
	for door in room.faces:
		var known := door.get_instance_id() in _seen
		if _has_changed(door, [door.transform, door.span]) and known:
			room.snap(door)
			_seen[door.get_instance_id()] = [door.transform, door.span]


func _look_at_level(level: Node) -> void:
	var rules: Dictionary = level.rules.to_dictionary() if level.rules else {}
	var files := [level.kit_file, level.scenes, level.scene_folder, level.options]
	var path := LwKitSource.kit_path(level)
	var saved_at := FileAccess.get_modified_time(path) if FileAccess.file_exists(path) else 0
	if _has_changed(level, hash([level.rooms, rules, files, saved_at, level.spawn_scenes])):
		_warn(level, LwLint.check_level(level))


func _has_changed(node: Node, state: Variant) -> bool:
	var id := node.get_instance_id()
	var changed: bool = id not in _seen or _seen[id] != state
	_seen[id] = state
	return changed


func _warn(node: Node, warnings: PackedStringArray) -> void:
	if not node.get_script().is_tool():
		_print_warnings(node, warnings)
	elif node.warnings != warnings:
		node.warnings = warnings
		node.update_configuration_warnings()


# A game's script that extends one of the nodes does not run in the editor unless it is a @tool.
func _print_warnings(node: Node, warnings: PackedStringArray) -> void:
	for warning in warnings:
		var text := "%s: %s (With @tool in its script, the node shows this.)" % [node.name, warning]
		if text not in _printed:
			_printed[text] = true
			push_warning(text)


static func _is_dragging() -> bool:
	return Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)


# A room that is merely instanced in the scene is not being edited.
static func _is_own(node: Node, root: Node) -> bool:
	return node.owner == root and (node.scene_file_path.is_empty() or _is_level(node))


static func _is_level(node: Node) -> bool:
	return node is LatchworkLevel3D or node is LatchworkLevel2D
