local pool = require("pool")
pool.add({ name = "hum", file = "hum.wav" })
pool.add({ name = "tune", sound = audio.song({ name = "tune", tracks = { "c4 e4" } }) })
