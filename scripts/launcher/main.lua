-- The launcher is an ordinary game with one extra table, `launcher`. Run without it, it finds no games.
local scenes = require("lib.scenes")
local shelf = require("shelf")

function _init() scenes.switch(shelf, launcher and launcher.games() or {}) end

function _update(dt) scenes.update(dt) end

function _draw() scenes.draw() end

function _invariant() return shelf.page >= 1 and shelf.page <= shelf:pages(), "the page is one that exists" end
