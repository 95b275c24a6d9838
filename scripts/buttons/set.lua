-- Reads the set of buttons from an XML file, and says exactly what is wrong with one that cannot be played.
local set = {}

---@class buttons.Set
---@field files string[] each picture, twice
---@field captions table<string, string> by file

local FEWEST, MOST = 2, 36

---@param node XmlNode
---@param tag string
---@return XmlNode?
local function child(node, tag)
  for _, candidate in ipairs(node.children) do
    if candidate.tag == tag then return candidate end
  end
end

---@param path string
---@return buttons.Set
function set.read(path)
  ---@param message string
  local function refuse(message, ...) error(path .. ": " .. message:format(...), 0) end

  local root = data.xml(path)
  local images = root.tag == "images" and root or child(root, "images")
  if not images then refuse("<%s> has no <images> in it", root.tag) end
  ---@cast images -nil

  local files, captions, counts = {}, {}, {}
  for _, image in ipairs(images.children) do
    if image.tag == "image" then
      local file, caption = child(image, "file"), child(image, "caption")
      local name = file and file.text or ""
      if name == "" then refuse("<image> number %d needs a <file> with the name of a picture", #files + 1) end
      files[#files + 1], counts[name] = name, (counts[name] or 0) + 1
      if caption and caption.text ~= "" then captions[name] = caption.text:gsub("%s+", " ") end
    end
  end

  if #files < FEWEST or #files > MOST then
    refuse("a set has %d to %d images, and this one has %d", FEWEST, MOST, #files)
  end
  for _, name in ipairs(files) do
    if counts[name] ~= 2 then
      local odd = #files % 2 == 1 and ("%d images is an odd count: "):format(#files) or ""
      local times = counts[name] == 1 and "once" or counts[name] .. " times"
      refuse('%s"%s" is listed %s; list each picture twice', odd, name, times)
    end
    local loaded, problem = pcall(gfx.image, name, { width = 1 })
    if not loaded then refuse('cannot show "%s": %s', name, tostring(problem):match("gfx%.image: (.*)") or problem) end
  end
  return { files = files, captions = captions }
end

return set
