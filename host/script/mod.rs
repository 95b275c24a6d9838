//! The game's Lua.
