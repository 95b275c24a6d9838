-- A game made only of `files` gets the library that is built into the binary. Laying them over a game in scripts/
-- tests the library beside it instead, so that an edit needs no rebuild.
return function(main) return harness.start("whack", { files = { ["main.lua"] = main, ["game.toml"] = "" } }) end
