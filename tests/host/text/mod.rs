//! Shaping, ordering and wrapping text, in loaded fonts and built-in ones.

mod fonts;

use hotcart::harness::{Harness, Options};
use hotcart::machine::gfx::{Color, Font, Gfx, TextStyle, Typeface};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

use crate::gfx::{assert_fails, check};

/// `picture` gives the alpha of each pixel of some text, and `same` compares two texts.
const GAME: &str = r#"
function picture(text, options, x)
  local canvas, alphas = gfx.canvas(64, 48), {}
  gfx.push() gfx.target(canvas) gfx.text(text, x or 0, 0, "white", options) gfx.pop()
  for at = 0, 64 * 48 - 1 do alphas[at + 1] = select(4, canvas:get(at % 64, at // 64)) end
  return string.char(table.unpack(alphas))
end
function same(one, other, options)
  local drawn = picture(one, options)
  assert(drawn:find("[^\0]") and drawn == picture(other, options), ("%q is not drawn as %q"):format(one, other))
end
"#;

fn with_font(bytes: &[u8]) -> Harness {
    let files = [("a.ttf".into(), bytes.into())].into();
    Harness::from_source(GAME, &Options { files, ..Options::default() }).unwrap()
}

/// At size 8, a letter or a space is 4 pixels wide, and an ideograph 8.
fn boxes() -> Vec<u8> {
    let narrow =
        [(' ', 0, 0), ('-', 3, 1), ('/', 1, 8), ('A', 3, 7), ('V', 2, 5)].map(|(c, w, h)| (c, 400, w * 100, h * 100));
    let wide = [('。', 800, 200, 200), ('「', 800, 100, 700), ('山', 800, 700, 600)];
    fonts::font(800, &[&narrow[..], &wide].concat(), &[fonts::kerning(4, 5, -200)])
}

#[test]
fn a_loaded_font_gets_its_kerning_and_ligatures_unless_they_are_turned_off() {
    check(
        &mut with_font(&boxes()),
        "local function width(text, options) return (gfx.measure(text, {font = gfx.font('a.ttf', options), size = 8})) end
         assert(width('VA') == 8 and width('AV') == 6 and width('AV AV') == 16 and width('AV', 12) == 6)
         assert(width('AV', {features = {kern = false}}) == 8)",
    );
    check(
        &mut with_font(dejavu::serif::regular()),
        "same('fin', 'ﬁn', {font = gfx.font('a.ttf'), size = 30})
         local apart = {font = gfx.font('a.ttf', {features = {liga = false}}), size = 30}
         assert(picture('fin', apart) ~= picture('ﬁn', apart))
         assert(picture('fin', {size = 30}) ~= picture('ﬁn', {size = 30}), 'a built-in font has none')",
    );
}

#[test]
fn arabic_joins_and_accents_and_invisible_characters_take_no_room() {
    for font in ["'sans'", "gfx.font('a.ttf')", "'pixel'"] {
        let code = format!(
            r"local options = {{font = {font}, size = 16}}
              same('بيت', '\u{{fe91}}\u{{fef4}}\u{{fe96}}', options)
              same('to\u{{ad}}p\u{{200b}} o\u{{fe0f}}n\u{{2028}}x', 'top on\nx', options)
              if options.font ~= 'pixel' then same('E\u{{301}}te\u{{301}}', 'Été', options) end"
        );
        check(&mut with_font(dejavu::sans::bold()), &code);
    }
}

#[test]
fn right_to_left_text_is_ordered_line_by_line() {
    // U+202D forces what follows it to run from left to right.
    check(
        &mut with_font(&boxes()),
        r"local options = {size = 10}
          same('אבג דה', '\u{202d}הד גבא', options)
          same('a אב 12 b', '\u{202d}a 12 בא b', options)
          same('אב (cd)!', '\u{202d}!(cd) בא', options)
          options.width = 34
          same('אבג דה וזח', '\u{202d}הד גבא\n\u{202d}חזו', options)
          assert(picture('אב') ~= picture('\u{202d}אב'))",
    );
}

#[test]
fn lines_break_by_unicodes_rules_and_keep_european_words_whole() {
    check(
        &mut with_font(&boxes()),
        r"local options = {font = gfx.font('a.ttf'), size = 8, width = 32}
          for text, broken in pairs({
            ['山山山山山山'] = '山山山山\n山山', ['A 山山山山山'] = 'A 山山山\n山山', ['山山山AAAA'] = '山山山\nAAAA',
            ['山山山山。山'] = '山山山\n山。山', ['山山山「山山'] = '山山山\n「山山',
            ['AAAAA\u{200b}VVVVV'] = 'AAAAA\nVVVVV', ['A AA\u{ad}AA\u{ad}AAAA'] = 'A AAAA-\nAAAA',
            ['AA AA\u{ad}AAA\u{ad}AA'] = 'AA AA-\nAAAAA', ['AAA-VVVVV'] = 'AAA-\nVVVVV',
            ['A AA/VVVV'] = 'A\nAA/VVVV', ['A AA/AA/VVVVV'] = 'A\nAA/AA/\nVVVVV',
          }) do same(text, broken, options) end",
    );
}

#[test]
fn a_pixel_font_whose_units_were_rounded_is_crisp_at_its_own_size_and_its_multiples() {
    // Twelve pixels to the em: each length rounded by itself, and then a pixel of 83 units.
    for (advance, w, h) in [(333, 250, 583), (332, 249, 581)] {
        check(
            &mut with_font(&fonts::font(1000, &[(' ', advance, 0, 0), ('H', advance, w, h)], &[])),
            r"for size = 12, 36, 12 do
                local options, text = {font = gfx.font('a.ttf'), size = size}, ('HH '):rep(40)
                local drawn = picture(text, options, 50 - size * 40)
                assert(gfx.measure(text, options) == size * 40 and drawn:find('\255') and not drawn:find('[\1-\254]'), size)
              end
              assert(picture('HH', {font = gfx.font('a.ttf'), size = 14}):find('[\1-\254]'))",
        );
    }
}

#[test]
fn a_variable_font_is_regular_unless_a_weight_is_asked_for() {
    let game = &mut with_font(&fonts::font(800, &[('I', 200, 100, 700)], &fonts::weights(800)));
    check(
        game,
        r"local function widths(options)
            local style = {font = gfx.font('a.ttf', options), size = 8}
            return select(2, picture('I', style):gsub('[\128-\255]', '')) // 7 .. ' in ' .. gfx.measure('I', style)
          end
          assert(widths() == '4 in 5', widths())
          assert(widths({weight = 100}) == '1 in 2' and widths({axes = {wght = 900}}) == '9 in 10')",
    );
    assert_fails(game, "gfx.font('a.ttf', {weight = 950})", "a.ttf: the font's weight goes from 100 to 900");
    assert_fails(game, "gfx.font('a.ttf', {axes = {wdth = 75}})", "\"wdth\" axis cannot be set (its axes are wght)");
    assert_fails(game, "gfx.font('a.ttf', {features = {ligatures = false}})", "keys of four letters");
    assert_fails(&mut with_font(&boxes()), "gfx.font('a.ttf', {weight = 700})", "the font is not variable");
}

#[test]
fn hard_edged_text_keeps_its_thin_stems_at_every_size() {
    check(
        &mut with_font(&boxes()),
        r"gfx.antialias(false)
          for size = 7, 14 do
            for stem in ('lI!i|-'):gmatch('.') do assert(picture(stem, {size = size}):find('\255'), stem .. size) end
          end",
    );
}

#[test]
fn no_mix_of_scripts_or_damaged_font_panics_and_wrapped_lines_fit() {
    let letters: Vec<_> =
        "AV山。 -/\t\n\r\u{ad}\u{200b}\u{200d}\u{301}\u{202e}\u{2067}\u{2069}אبل(1กिक😀".chars().collect();
    let sound = [boxes(), fonts::font(800, &[('A', 200, 100, 700)], &fonts::weights(800))];
    let mut gfx = Gfx::new(40, 40, false, Default::default());
    for seed in 0..600 {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = |count: usize| dice.next_u32() as usize % count;
        let mut bytes = sound[below(2)].clone();
        for _ in 0..below(4) {
            let at = below(bytes.len());
            bytes[at] = [0, 0xff, 0x7f, below(256) as u8][below(4)];
        }
        let font = Font::parse(&bytes, &Default::default());
        let text: String = (0..below(30)).map(|_| letters[below(letters.len())]).collect();
        let style = TextStyle { size: 8.0, width: Some(24.0), ..Default::default() };
        assert!(gfx.measure(&text, &style).unwrap().0 <= 24 || text.contains('\t'), "{text:?}");
        gfx.set_antialias(seed % 2 == 0);
        for font in font.iter().map(Typeface::Loaded).chain([Typeface::Pixel]) {
            gfx.text(&text, 0.0, 0.0, Color::WHITE, &TextStyle { font, ..style }).unwrap();
        }
    }
}
