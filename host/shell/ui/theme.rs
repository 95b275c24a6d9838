//! The colours of the shell's screens.

use crate::machine::gfx::Color;

/// Over a game that is paused.
pub const VEIL: Color = Color::rgba(10, 11, 18, 170);
/// Behind text that the running game shows through.
pub const GLASS: Color = Color::rgba(14, 15, 24, 232);
/// Over a game that has stopped.
pub const SHEET: Color = Color(0x10111b);
/// Cards.
pub const PANEL: Color = Color(0x1d2030);
/// Tracks and fields that are sunk into a card.
pub const WELL: Color = Color(0x12141f);
/// Edges, and keys that stand out of a card.
pub const LINE: Color = Color(0x3a4059);
/// Most text.
pub const TEXT: Color = Color(0xeceef6);
/// Text that explains.
pub const DIM: Color = Color(0xa3aac4);
/// Text that stands in for nothing.
pub const FAINT: Color = Color(0x717894);
/// What has the focus.
pub const ACCENT: Color = Color(0xffb347);
/// Behind what has the focus.
pub const ACCENT_PANEL: Color = Color(0x3d3534);
/// Success, and results.
pub const GOOD: Color = Color(0x7fe0a5);
/// Notes.
pub const BLUE: Color = Color(0x7cc4ff);
/// Errors.
pub const BAD: Color = Color(0xff7d8a);
/// Behind errors.
pub const BAD_PANEL: Color = Color(0x431d29);
