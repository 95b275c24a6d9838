//! SVGs with newer colours, with things that cannot be drawn, and past the limits.

use base64::Engine;
use hotcart::cart::built_in;
use hotcart::cart::picture::{Size, decode_with_losses};
use hotcart::harness::{Harness, Options};
use hotcart::machine::limits::Ledger;
use image::ImageFormat;

use crate::pictures::{flag, load, saved, svg};

const RECT: &str = "<rect width='40' height='20'";

fn losses(file: impl AsRef<[u8]>) -> Vec<String> {
    decode_with_losses(file.as_ref(), Size::default(), false, &Ledger::default()).unwrap().1
}

fn embedding(kind: &str, bytes: impl AsRef<[u8]>) -> String {
    format!(
        "<image width='40' height='20' href='data:{kind};base64,{}'/>",
        base64::prelude::BASE64_STANDARD.encode(bytes)
    )
}

#[test]
fn the_colours_of_newer_css_are_drawn_wherever_they_are_written() {
    let gradient = "<linearGradient id='g'><stop stop-color='oklch(0.628 0.2577 29.23)'/></linearGradient>";
    for (body, want) in [
        (format!("{RECT} fill='#123456' style='fill:#123456;fill:color(display-p3 1 0 0);fill-opacity:1'/>"), 0x123456),
        (format!("{RECT} fill='color(display-p3 1 0 0)'/>"), 0xff0000),
        (format!("{RECT} style='fill:none;stroke:hwb(120 0% 0%) !important' stroke-width='50'/>"), 0x00ff00),
        (format!("{gradient}{RECT} fill='url(#g)'/>"), 0xff0000),
        (format!("<style>/* a:b; */ svg > rect {{ fill: lab(100 0 0) }}</style>{RECT}/>"), 0xffffff),
        (format!("<style>svg {{ --ink: teal }} rect {{ --x: 1; fill: var(--ink) }}</style>{RECT}/>"), 0x008080),
        (format!("{RECT} style='fill: light-dark(rgb(1, 2, 3), var(--dark, #eee))'/>"), 0x010203),
        (format!("<g color='var(--none, navy)'>{RECT} fill='currentColor'/></g>"), 0x000080),
    ] {
        assert_eq!(load(svg(&body), None, None).unwrap().rgb(5, 5), want, "{body}");
        assert_eq!(losses(svg(&body)), Vec::<String>::new(), "{body}");
    }
}

#[test]
fn an_embedded_picture_is_drawn_whatever_its_format_and_its_label() {
    for format in [ImageFormat::WebP, ImageFormat::Bmp, ImageFormat::Gif, ImageFormat::Png] {
        let file = svg(&embedding("image/jpeg", saved(flag(), format)));
        assert_eq!(load(file, None, None).unwrap().rgb(5, 10), 0xff0000, "{format:?}");
    }
    let inner = svg(&format!("{RECT} fill='color(srgb 0 0 1)'/>"));
    assert_eq!(load(svg(&embedding("image/svg+xml", inner)), None, None).unwrap().rgb(5, 10), 0x0000ff);
}

#[test]
fn what_is_not_drawn_is_named() {
    let whole = saved(flag(), ImageFormat::Png);
    for (body, want) in [
        ("<image width='9' height='9' href='photo.png'/>".into(), "\"photo.png\" is not drawn; embed it"),
        (embedding("image/png", &whole[..whole.len() - 30]), "the PNG is damaged"),
        (embedding("image/tiff", "II*\0"), "TIFF"),
        ("<foreignObject><p>Hi</p></foreignObject>".into(), "<foreignObject>"),
        ("<flowRoot><flowPara>Hi</flowPara></flowRoot>".into(), "<flowRoot>"),
        ("<use href='other.svg#a'/>".into(), "another file"),
        (format!("{RECT} fill='url(#gone)'/>"), "\"#gone\""),
        (format!("{RECT} fill='bleu'/>"), "bleu"),
        (format!("{RECT} style='fill: color-mix(in srgb, red, blue)'/>"), "color-mix"),
        ("<text y='9'>猫</text>".into(), "猫"),
        ("<path d='M0 0L9 9 oops'/>".into(), "path"),
    ] {
        let said = losses(svg(&body)).join("\n");
        assert!(said.contains(want), "{said:?} lacks {want:?}");
    }
}

#[test]
fn a_game_is_warned_once_of_what_its_picture_lacks() {
    let files = [("main.lua", "gfx.image('a.svg') gfx.image('a.svg')".into()), ("a.svg", svg("<image href='b.png'/>"))];
    let mut game = Harness::from_cart(hotcart::cart::Cart::from_files(files), &Options::default()).unwrap();
    assert_eq!(game.output(), ["a.svg: the linked picture \"b.png\" is not drawn; embed it in the SVG"]);
}

#[test]
fn the_shipped_pictures_lose_nothing() {
    for (path, bytes) in built_in::files_under("assets").filter(|(path, _)| path.ends_with(".svg")) {
        assert_eq!(losses(bytes), Vec::<String>::new(), "{path}");
    }
}

/// `levels` elements, where `element` writes each with `ID` for its own id and `NEXT` for that of the next.
fn chain(levels: usize, element: &str) -> String {
    (0..levels).map(|at| element.replace("ID", &format!("n{at}")).replace("NEXT", &format!("#n{}", at + 1))).collect()
}

#[test]
fn an_svg_past_a_limit_is_refused_by_its_name() {
    const CHAIN: &str = "nested deeper than the limit of 256";
    const ELEMENTS: &str = "limit of 500000 elements";
    const LAYERS: &str = "limit of 640 MiB for layers";
    const STEPS: &str = "limit of 10 billion steps";
    let nested = |count, opening: &str, inside: &str| opening.repeat(count) + inside + &"</g>".repeat(count);
    let corners = "l1 1".repeat(99);
    let embedded = (0..6).fold(svg(""), |inner, _| svg(&embedding("image/svg+xml", inner)));
    for (body, want) in [
        (chain(999, "<clipPath id='ID' clip-path='url(NEXT)'/>"), CHAIN),
        (chain(999, "<mask id='ID' style='mask: url( \"NEXT\" )'/>"), CHAIN),
        (chain(999, "<pattern id='ID'><g fill='url(NEXT)'><rect/></g></pattern>"), CHAIN),
        (chain(999, "<filter id='ID'><feImage href='NEXT'/></filter>"), CHAIN),
        (chain(999, "<linearGradient id='ID' href='NEXT'/>"), CHAIN),
        (chain(300, "<style>#ID { clip-path: url(NEXT) }</style><clipPath id='ID'/>"), CHAIN),
        (chain(9, &format!("<marker id='ID' marker-mid='url(NEXT)'><path d='M0 0{corners}'/></marker>")), ELEMENTS),
        (chain(30, "<g id='ID'><use href='NEXT'/><use href='NEXT'/></g>"), ELEMENTS),
        (
            format!("<path id='p' d='M0 0{}'/>{}", corners.repeat(999), "<use href='#p'/>".repeat(999)),
            "limit of 64 MiB",
        ),
        (format!("<text>{}</text>", "a".repeat(20_000)), "limit of 10000 characters"),
        (format!("<text>{}</text>", "a".repeat(2000)).repeat(99), "100000 characters of text"),
        (format!("<text>{}</text>", "<tspan>a</tspan>".repeat(2000)), "characters times spans"),
        (format!("<radialGradient>{}</radialGradient>", "<stop/>".repeat(11_000)), "limit of 10000 stops"),
        (format!("<style>{}</style>", "a{?}".repeat(21_000)), "limit of 20000 rules"),
        (format!("<style>x {}a{{fill:red}}</style>{}", "g ".repeat(25), nested(60, "<g>", "<a/>")), "a selector takes"),
        (format!("<style>{}</style>{}", "a{fill:red}".repeat(11_000), "<g/>".repeat(11_000)), "its styles take"),
        (format!("<style>{}a{{{}}}</style>", "a,".repeat(2000), "b:c;".repeat(2000)), "1000000 declarations"),
        (nested(200, "<g>", ""), "nested deeper than the limit of 128"),
        (nested(99, "<g opacity='.9'>", &format!("{RECT}/>")), LAYERS),
        (
            format!("<filter id='f' x='-9' y='-9' width='99' height='99'><feFlood/></filter>{RECT} filter='url(#f)'/>"),
            LAYERS,
        ),
        (format!("<filter id='f'><feTurbulence numOctaves='9999'/></filter>{RECT} filter='url(#f)'/>"), STEPS),
        (format!("{RECT} opacity='.5'/>").repeat(999), STEPS),
        ("<path d='M0 0H40' stroke='red' stroke-dasharray='.0001'/>".repeat(99), STEPS),
        (embedding("image/svg+xml", embedded), "embedded deeper than the limit of 4"),
    ] {
        let problem = load(svg(&body), Some(4096.0), None).map(drop).expect_err(want);
        assert!(problem.contains(want), "{problem:?} lacks {want:?}");
    }
}

#[test]
fn references_that_go_round_or_are_many_but_small_still_load() {
    let round =
        "<clipPath id='a' clip-path='url(#b)'/><clipPath id='b' clip-path='url(#a)'/><g id='g'><use href='#g'/></g>";
    let dots = format!(
        "<marker id='m'><circle r='1'/></marker><path d='M0 0{}' stroke='red' marker-mid='url(#m)'/>",
        "l1 1".repeat(500)
    );
    let longest = chain(250, "<clipPath id='ID' clip-path='url(NEXT)'><circle r='9'/></clipPath>")
        + "<circle r='9' clip-path='url(#n0)'/>";
    for body in [round, &dots, &longest] {
        assert_eq!(load(svg(body), None, None).map(drop), Ok(()));
    }
}
