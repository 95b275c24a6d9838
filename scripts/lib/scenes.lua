-- A stack of screens. Only the top one is updated, and all are drawn from the bottom up, so a scene that is
-- pushed is modal.
--
--   function _init() scenes.switch(title) end
--   function _update(dt) scenes.update(dt) end
--   function _draw() scenes.draw() end
local scenes = {}

---Any table, with whichever of these methods it needs.
---@class lib.Scene
---@field enter? fun(self: any, ...: any) on `switch` or `push`, with their other arguments
---@field leave? fun(self: any) when it is popped or switched away from
---@field update? fun(self: any, dt: number)
---@field draw? fun(self: any)

---@type { scene: lib.Scene, entered_tick: integer }[]
local stack = {}

---@param name string
---@param scene any
local function check(name, scene)
  if type(scene) ~= "table" then error(("scenes.%s: expected a scene table, got %s"):format(name, type(scene)), 3) end
end

---Puts a scene over the present one, which is still drawn but no longer updated.
---@param scene lib.Scene|table
---@param ... any passed to its `enter`
function scenes.push(scene, ...)
  check("push", scene)
  stack[#stack + 1] = { scene = scene, entered_tick = timer.tick() }
  if scene.enter then scene:enter(...) end
end

---Removes the top scene, if there is one.
function scenes.pop()
  local top = table.remove(stack)
  if top and top.scene.leave then top.scene:leave() end
end

---Leaves every scene on the stack and enters this one.
---@param scene lib.Scene|table
---@param ... any passed to its `enter`
function scenes.switch(scene, ...)
  check("switch", scene)
  for _ = 1, #stack do
    scenes.pop()
  end
  scenes.push(scene, ...)
end

---The scene that is being updated.
---@return lib.Scene?
function scenes.top()
  local top = stack[#stack]
  return top and top.scene
end

---Seconds since a scene was entered, for its animations; 0 if it is not on the stack.
---@param scene? lib.Scene|table the top one by default
---@return number
function scenes.age(scene)
  for index = #stack, 1, -1 do
    if not scene or stack[index].scene == scene then return (timer.tick() - stack[index].entered_tick) / 60 end
  end
  return 0
end

---Updates the top scene. One that it enters waits for the next tick, so a press never acts twice.
---@param dt? number
function scenes.update(dt)
  local top = stack[#stack]
  if top and top.scene.update then top.scene:update(dt or (1 / 60)) end
end

---Draws every scene, the top one last.
function scenes.draw()
  for _, entry in ipairs(stack) do
    if entry.scene.draw then entry.scene:draw() end
  end
end

return scenes
