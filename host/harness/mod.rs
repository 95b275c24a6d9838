//! Drives games headlessly, from Rust and from Lua specs.
