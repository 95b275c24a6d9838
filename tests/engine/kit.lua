-- For the specs on maps and sheets. The four tiles of fixtures/kit are 2 x 2: red, green, blue, and "wy" over "..".
local kit = {}

local LETTERS = { [0] = ".", [0xff0000] = "r", [0x00ff00] = "g", [0x0000ff] = "b", [0xffffff] = "w", [0xffff00] = "y" }

--- Starts the fixture game, with `files` on top.
function kit.start(files)
  files = files or {}
  files["game.toml"] = "width = 16\nheight = 8"
  return harness.start("fixtures/kit", { files = files })
end

--- The top left of the screen as a letter for each pixel, with a space between rows. `code` is what `_draw` runs.
function kit.picture(g, width, height, code)
  if code then g:eval("show = function() " .. code .. " end") end
  local rows = {}
  for y = 1, height do
    rows[y] = ""
    for x = 1, width do
      rows[y] = rows[y] .. (LETTERS[g:pixel(x - 1, y - 1)] or "?")
    end
  end
  return table.concat(rows, " ")
end

--- Checks that `code` fails in the game, with `words` in its message.
function kit.refuses(g, code, words)
  local ok, message = g:eval("pcall(function() " .. code .. " end)")
  assert.is_false(ok, code)
  assert.matches(words, message, 1, true)
end

return kit
