//! A game's files: layers, `game.toml`, decoders and the save store.
