local support = {}

--- Starts a live game from the text of main.lua or from a table of files, and plays 20 ticks.
function support.play(files, ticks)
  files = type(files) == "string" and { ["main.lua"] = files } or files
  local g, texts = harness.start({ files = files, live = true }), {}
  for path, text in pairs(files) do
    texts[path] = text
  end
  g:step(ticks or 20)
  g:output()

  --- One save. The arguments are old and new text in turn, and each old text is looked for in all the files.
  local function save(...)
    local changes, changed = { ... }, {}
    for index = 1, #changes, 2 do
      local count = 0
      for path, text in pairs(texts) do
        local from, to = text:find(changes[index], 1, true)
        if from then
          texts[path] = text:sub(1, from - 1) .. changes[index + 1] .. text:sub(to + 1)
          changed[path], count = texts[path], count + 1
        end
      end
      assert(count == 1, changes[index] .. " is in " .. count .. " files")
    end
    assert(g:write(changed))
    return g:reloaded()
  end
  return g, save
end

function support.applied(report) assert.is_nil(report:find("wait", 1, true), report) end

function support.waits(pattern, report)
  assert.matches(pattern, report)
  assert.matches("Shift+F5", report, 1, true)
end

return support
