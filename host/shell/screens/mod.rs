//! The overlays that take little or no input.

pub mod error;
pub mod help;
pub mod meter;
pub mod notices;
pub mod profile;
