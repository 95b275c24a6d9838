//! The built-in fonts stand in for every font that an SVG names, so that it looks the same on every machine.

use resvg::usvg::{self, FontData, FontFamily, FontKey, FontResolver};

use crate::machine::gfx::dejavu;

pub struct BuiltInFonts;

const SANS: FontKey = FontKey(0);
const BOLD: FontKey = FontKey(1);
const MONO: FontKey = FontKey(2);

impl FontResolver for BuiltInFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let mono = font.families().iter().any(|family| match family {
            FontFamily::Named(name) => name.contains("Mono") || name.contains("Courier"),
            other => *other == FontFamily::Monospace,
        });
        Some(match (mono, font.weight()) {
            (true, _) => MONO,
            (false, 600..) => BOLD,
            (false, _) => SANS,
        })
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        (!used.contains(&SANS)).then_some(SANS)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let bytes: &'static [u8] = match key {
            BOLD => &dejavu::BOLD,
            MONO => &dejavu::MONO,
            _ => &dejavu::SANS,
        };
        Some(FontData::new(bytes, 0))
    }
}
