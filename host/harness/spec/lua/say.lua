-- The message table that custom luassert assertions keep their wording in.
local say, messages = {}, {}

---@param key string
---@param text string A format for `string.format`.
function say.set(_, key, text) messages[key] = text end

-- There is one language, so namespaces all share their messages.
function say.set_namespace() end
function say.set_fallback() end

return setmetatable(say, {
  __call = function(_, key, items)
    if not messages[key] then return nil end
    local index = 0
    return (
      messages[key]:gsub("%%s", function()
        index = index + 1
        return tostring(items and items[index])
      end)
    )
  end,
})
