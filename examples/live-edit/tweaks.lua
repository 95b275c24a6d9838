local style = require("view.style")
local tuning = require("tuning")

tuning.hit_points = 10
tuning.show_seconds = 0.75

style.sign = "#24103f"

tuning.faces = { "grin" }
