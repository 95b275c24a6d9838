-- Small configs for specs. By default a 30 x 60 hero stands at 600 on a floor whose top is 60.
local support = {}

support.SKY, support.FLOOR, support.HERO = 0x87ceeb, 0x8b4513, 0x008080

local TEMPLATE = [[
let game_config = {
  hero: { color: "teal", width: 30, height: 60, @place, @hero },
  frame_rate: @frame_rate,
  movement: {
    actions: { @actions },
    x_interval: @x_interval,
    jump: { @jump },
    apex: { @apex },
    fall: { @fall },
    jet: { start_vel: 6, delta_factory: 1 },
  },
  levels: {
    one: {
      objects: {
        background: {
          sky: { color: "skyblue", width: 1280, height: 720, static_position: true },
          @background
        },
        arena: {
          floor: { color: "saddlebrown", height: 60, @floor }, @goal
          @arena
        },
      },
      @level
    },
    @levels
  },
  @top
};
]]

local DEFAULTS = {
  place = "left: 600, bottom: 60",
  frame_rate = "5",
  actions = "left: 37, right: 39, jump: 38, duck: 40, jet: 90, shoot: 32",
  x_interval = "2",
  jump = "start_vel: 8, delta_factor: .875, vel_cap: 1, timeout: 10",
  apex = "frame_count: 0, timeout: 10",
  fall = "start_vel: 1, delta_factor: 1.5, vel_cap: 8, timeout: 10",
  floor = "left: -3000, width: 9000",
  goal = "far_goal: { left: 9e8, width: 1, height: 1, on_intersect: { win: true } },",
}

---The text of a config, with `parts` in place of the template's `@names`.
function support.config(parts)
  return (TEMPLATE:gsub("@([%l_]+)", function(name) return (parts or {})[name] or DEFAULTS[name] or "" end))
end

---Starts such a config, with any other `files`.
function support.start(parts, files)
  files = files or {}
  files["game_config.js"] = support.config(parts)
  return harness.start({ files = files })
end

function support.hero(g, key) return g:eval(("getConfig('hero', '%s')"):format(key)) end

function support.object(g, id, key)
  return g:eval(("getConfig('levels', 'one', 'objects', 'arena', '%s', '%s')"):format(id, key))
end

---Holds a control for a time, and lets go.
function support.hold(g, control, seconds)
  g:hold(control)
  g:wait(seconds)
  g:release(control)
end

---The colour at a point on the screen, with y up as in a config.
function support.color_at(g, left, bottom) return g:pixel(left, 719 - bottom) end

---The hero's greatest `bottom` over some ticks.
function support.peak(g, ticks)
  local peak = 0
  for _ = 1, ticks do
    g:step()
    peak = math.max(peak, support.hero(g, "bottom"))
  end
  return peak
end

---A square picture of one colour.
function support.picture(color)
  local svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="%s"/></svg>'
  return svg:format(color)
end

return support
