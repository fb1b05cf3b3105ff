-- Loading a kit from the disk, from memory, or through functions that supply files.

local ffi = require("ffi")
local here = (...):match(".*%.")
local check = require(here .. "check")
local kit = require(here .. "kit")
local library = require(here .. "library")
local native = require(here .. "native")
local C, K = library.C, library.constants

-- Setters for the limits, and for options that are no part of the struct, which have these types.
local function setters(types)
  local all = {}
  for _, limit in ipairs({ "file_bytes", "total_bytes", "files", "nesting", "pieces", "doors", "cells" }) do
    local field = "max_" .. limit
    all[field] = function(struct, value)
      struct[field] = check.whole(field, value, 1, check.EXACT)
    end
  end
  for key, wanted in pairs(types) do
    all[key] = function(_, value)
      check.type(key, value, wanted)
    end
  end
  return all
end

local STRING_SETTERS = setters({ name = "string" })
local PATH_SETTERS = setters({ files = "table", read_file = "function", list_dir = "function" })

function PATH_SETTERS.asset_folders(struct, folders)
  local lines = table.concat(check.type("asset_folders", folders, "table"), "\n")
  check.attach(struct, "asset_folders", lines)
end

local function load_files(files, path, struct)
  local set = native.create("LwFiles", C.lw_files_free, C.lw_files_new)
  for name, contents in pairs(files) do
    check.type("a file's path", name, "string")
    native.call(C.lw_files_add, set, name, #name, check.text("the contents of " .. name, contents))
  end
  return kit.create(C.lw_kit_load_files, set, path, #path, struct)
end

-- Writes a list of strings, or nil for what does not exist, and gives the callback's status.
local function answer(sink, parts)
  if not parts then
    return K.LW_ERROR_MISSING_FILE
  end
  for _, part in ipairs(check.type("the result of list_dir", parts, "table")) do
    local status = C.lw_sink_write(sink, check.text("a file's name or contents", part))
    if status ~= K.LW_OK then
      return status
    end
  end
  return K.LW_OK
end

local function load_through(read_file, list_dir, path, struct)
  -- An error cannot pass through the library, so it waits here until the load has stopped.
  local raised

  local function callback(ask)
    return ffi.cast("LwFileCallback", function(_, name, length, sink)
      local ok, result = pcall(function()
        return answer(sink, (ask(ffi.string(name, length))))
      end)
      if ok then
        return result
      end
      raised = { result }
      return K.LW_ERROR_CANCELLED
    end)
  end

  local reader = callback(function(name)
    local contents = read_file(name)
    return contents and { contents }
  end)
  local lister = list_dir and callback(list_dir)
  local ok, result = pcall(kit.create, C.lw_kit_load_callbacks, reader, lister, nil, path, #path, struct)
  -- LuaJIT has room for few callbacks, and never collects them.
  reader:free()
  if lister then
    lister:free()
  end
  if raised then
    error(raised[1], 0)
  end
  return ok and result or error(result, 0)
end

local loading = {}

-- Loads a kit of any format: from the disk, or else from the options `files` or `read_file`.
function loading.load(path, options)
  check.type("path", path, "string")
  local struct = check.options("LwLoadOptions", PATH_SETTERS, options)
  options = options or {}
  if options.read_file or options.list_dir then
    if options.files then
      error("latchwork: give either files or read_file", 0)
    end
    return load_through(check.type("read_file", options.read_file, "function"), options.list_dir, path, struct)
  elseif options.files then
    return load_files(options.files, path, struct)
  end
  return kit.create(C.lw_kit_load, path, #path, struct)
end

-- Loads a kit that is a single file. Messages call it by the option `name`.
function loading.load_string(text, options)
  check.type("text", text, "string")
  local struct = check.options("LwLoadOptions", STRING_SETTERS, options)
  local name = options and options.name or "kit"
  return kit.create(C.lw_kit_load_memory, name, #name, text, #text, struct)
end

return loading
