local support = {}

--- Starts a game from the text of main.lua, or from a table of files.
function support.start(files, options)
  options = options or {}
  options.files = type(files) == "string" and { ["main.lua"] = files } or files
  return harness.start(nil, options)
end

--- The message of the error that `fn` must raise.
function support.error_of(fn, ...)
  local ok, message = pcall(fn, ...)
  assert.is_false(ok)
  return tostring(message)
end

--- Saves main.lua, or another file, with only a comment added at its top.
function support.comment(g, first_words, path)
  assert(g:edit(path or "main.lua", first_words, "-- note\n" .. first_words))
end

return support
