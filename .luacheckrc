local function read_only(names) return { read_globals = names } end

stds.hotcart = {
  globals = { "_init", "_update", "_draw", "_reload", "_invariant" },
  read_globals = {
    "audio",
    "data",
    "game",
    "geom",
    "gfx",
    "input",
    "rng",
    "save",
    "timer",
    "loadstring",
    "unpack",
    math = { fields = { "atan2" } },
  },
}
stds.launcher = read_only({ "launcher" })
stds.harness = read_only({ "harness" })

std = "lua54+hotcart"
max_line_length = 120
exclude_files = { "target" }

files["scripts/launcher"] = { std = "+launcher" }
files["benches/peers/love"] = { std = "luajit+love" }
files["tests"] = { std = "+busted+harness" }
files["**/*_spec.lua"] = { std = "+busted+harness" }

-- Stubs define the globals, and their functions have no bodies.
files["scripts/types"] = { ignore = { "11[12]", "12[12]", "14[23]", "21[12]", "241" } }
