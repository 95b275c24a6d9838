-- luacheck: read globals getConfig setConfig
setConfig(getConfig("movement", "x_interval") * 2, "movement", "x_interval")
