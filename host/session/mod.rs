//! One run of one game.
