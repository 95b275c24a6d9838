//! `gfx`: colours, shapes, text and drawing state. Images and fonts are made in `art`.

use super::art::{image_of, target_of, typeface};
use super::handles::Handles;
use super::{Arg, Args, Function, Host, Outcome, Table, many, nothing, one};
use crate::machine::gfx::{Align, Blend, Color, ColorCache, DrawOptions, Effects, Rect, TextStyle};
use crate::machine::limits::POLYGON_POINTS;
use crate::machine::suggest::hint;
use crate::machine::value::Value;

pub const TABLE: Table = Table::of(&[
    Function::new("gfx.size", |host, _| many(<[u32; 2]>::from(host.gfx.size()).map(i64::from))),
    Function::new("gfx.rgba", rgba),
    Function::new("gfx.fade", fade),
    Function::new("gfx.mix", mix),
    Function::new("gfx.clear", clear),
    Function::new("gfx.pixel", pixel),
    Function::new("gfx.line", line),
    Function::new("gfx.rect", rect),
    Function::new("gfx.rect_fill", rect_fill),
    Function::new("gfx.circle", circle),
    Function::new("gfx.circle_fill", circle_fill),
    Function::new("gfx.ellipse", ellipse),
    Function::new("gfx.ellipse_fill", ellipse_fill),
    Function::new("gfx.polygon", polygon),
    Function::new("gfx.polygon_fill", polygon_fill),
    Function::new("gfx.gradient", gradient),
    Function::new("gfx.text", text),
    Function::new("gfx.measure", measure),
    Function::new("gfx.draw", draw),
    Function::new("gfx.push", |host, _| host.gfx.push().and_then(|()| nothing())),
    Function::new("gfx.pop", |host, _| host.gfx.pop().and_then(|()| nothing())),
    Function::new("gfx.translate", translate),
    Function::new("gfx.scale", scale),
    Function::new("gfx.rotate", rotate),
    Function::new("gfx.blend", blend),
    Function::new("gfx.antialias", antialias),
    Function::new("gfx.clip", clip),
    Function::new("gfx.target", target),
]);

#[inline(always)]
pub fn color(colors: &mut ColorCache, arg: Arg) -> Result<Color, String> {
    // The string comes first, since Lua would read "112233" as a decimal number.
    if arg.is_string() {
        return colors.parse(arg.bytes()?).map_err(|problem| arg.error(problem));
    }
    match arg.as_integer().map(u32::try_from) {
        Some(Ok(bits)) => Ok(Color(bits)),
        _ => Err(arg.expected("a colour (0xRRGGBB, a CSS colour or the result of gfx.rgba)")),
    }
}

/// Reads the colour of a shape or text.
#[inline(always)]
fn ink(host: &mut Host, args: &Args, arg: Arg) -> Result<Color, String> {
    let color = color(&mut host.colors, arg)?;
    host.check_target(args)?;
    if color.0 > Color::TRANSPARENT.0 && !arg.is_string() {
        host.check_transparent(args, color)?;
    }
    Ok(color)
}

/// The message for a key that a table of options does not have.
#[cold]
pub fn unknown_option(options: Arg, key: &[u8], known: &[&str]) -> String {
    let key = String::from_utf8_lossy(&key[..key.len().min(40)]);
    let near = hint(&key, known);
    let advice = if near.is_empty() { format!(" (there are {})", known.join(", ")) } else { near };
    options.error(format_args!("no option {key:?}{advice}"))
}

#[inline(always)]
fn pair(args: &Args, first: i32, names: [&str; 2]) -> Result<(f64, f64), String> {
    Ok((args.at(first, names[0]).number()?, args.at(first + 1, names[1]).number()?))
}

#[inline(always)]
fn leading_rect(args: &Args) -> Result<Rect, String> {
    let ((x, y), (w, h)) = (pair(args, 1, ["x", "y"])?, pair(args, 3, ["w", "h"])?);
    Ok(Rect { x, y, w, h })
}

#[inline(always)]
fn number_or(args: &Args, position: i32, name: &str, default: f64) -> Result<f64, String> {
    if position as usize > args.count() {
        return Ok(default);
    }
    Ok(args.at(position, name).optional(Arg::number)?.unwrap_or(default))
}

fn rgba(host: &mut Host, args: &Args) -> Outcome {
    let ((red, green), blue) = (pair(args, 1, ["r", "g"])?, args.at(3, "b").number()?);
    let parts = [red, green, blue, number_or(args, 4, "a", 255.0)?];
    host.check_parts(args, parts)?;
    let [red, green, blue, alpha] = parts.map(|part| part as u8);
    give_color(host, Color::rgba(red, green, blue, alpha))
}

fn fade(host: &mut Host, args: &Args) -> Outcome {
    let color = color(&mut host.colors, args.at(1, "color"))?;
    give_color(host, color.fade(args.at(2, "alpha").number()?))
}

fn mix(host: &mut Host, args: &Args) -> Outcome {
    let colors = &mut host.colors;
    let (from, to) = (color(colors, args.at(1, "from"))?, color(colors, args.at(2, "to"))?);
    give_color(host, from.mix(to, args.at(3, "amount").number()?))
}

fn give_color(host: &mut Host, color: Color) -> Outcome {
    host.blanks.note_made(color);
    one(i64::from(color.0))
}

fn clear(host: &mut Host, args: &Args) -> Outcome {
    let color = args.at(1, "color").optional(|arg| color(&mut host.colors, arg))?;
    host.gfx.clear(color.unwrap_or(Color::TRANSPARENT));
    host.check_target(args).and_then(|()| nothing())
}

fn pixel(host: &mut Host, args: &Args) -> Outcome {
    let (x, y) = pair(args, 1, ["x", "y"])?;
    let color = ink(host, args, args.at(3, "color"))?;
    host.gfx.pixel(x, y, color);
    nothing()
}

fn line(host: &mut Host, args: &Args) -> Outcome {
    let (from, to) = (pair(args, 1, ["x1", "y1"])?, pair(args, 3, ["x2", "y2"])?);
    let color = ink(host, args, args.at(5, "color"))?;
    host.gfx.line(from, to, color, number_or(args, 6, "width", 1.0)?);
    nothing()
}

fn rect(host: &mut Host, args: &Args) -> Outcome {
    let (rect, color) = (leading_rect(args)?, ink(host, args, args.at(5, "color"))?);
    host.gfx.rect(rect, color, number_or(args, 6, "radius", 0.0)?, number_or(args, 7, "width", 1.0)?);
    nothing()
}

fn rect_fill(host: &mut Host, args: &Args) -> Outcome {
    let (rect, color) = (leading_rect(args)?, ink(host, args, args.at(5, "color"))?);
    host.gfx.rect_fill(rect, color, number_or(args, 6, "radius", 0.0)?);
    nothing()
}

fn circle(host: &mut Host, args: &Args) -> Outcome {
    let ((x, y), radius) = (pair(args, 1, ["x", "y"])?, args.at(3, "r").number()?);
    let color = ink(host, args, args.at(4, "color"))?;
    host.gfx.circle(x, y, radius, color, number_or(args, 5, "width", 1.0)?);
    nothing()
}

fn circle_fill(host: &mut Host, args: &Args) -> Outcome {
    let ((x, y), radius) = (pair(args, 1, ["x", "y"])?, args.at(3, "r").number()?);
    let color = ink(host, args, args.at(4, "color"))?;
    host.gfx.circle_fill(x, y, radius, color);
    nothing()
}

fn ellipse(host: &mut Host, args: &Args) -> Outcome {
    let ((x, y), radii) = (pair(args, 1, ["x", "y"])?, pair(args, 3, ["rx", "ry"])?);
    let color = ink(host, args, args.at(5, "color"))?;
    host.gfx.ellipse(x, y, radii, color, number_or(args, 6, "width", 1.0)?);
    nothing()
}

fn ellipse_fill(host: &mut Host, args: &Args) -> Outcome {
    let ((x, y), radii) = (pair(args, 1, ["x", "y"])?, pair(args, 3, ["rx", "ry"])?);
    let color = ink(host, args, args.at(5, "color"))?;
    host.gfx.ellipse_fill(x, y, radii, color);
    nothing()
}

fn points(list: Arg) -> Result<Vec<(f64, f64)>, String> {
    let length = list.length()?;
    if length / 2 > POLYGON_POINTS {
        return Err(list.error(format_args!("{} points is past the limit of {POLYGON_POINTS}", length / 2)));
    }
    let number = |index| list.item(index, |item| item.number());
    let points = (1..=length / 2).map(|point| Ok((number(2 * point - 1)?, number(2 * point)?)));
    let points = points.collect::<Result<_, String>>()?;
    if length % 2 == 1 {
        return Err(list.error(format_args!("expected {{x1, y1, x2, y2, ...}}, got a list of {length} values")));
    }
    Ok(points)
}

fn polygon(host: &mut Host, args: &Args) -> Outcome {
    let (points, color) = (points(args.at(1, "points"))?, ink(host, args, args.at(2, "color"))?);
    host.gfx.polygon(&points, color, number_or(args, 3, "width", 1.0)?);
    nothing()
}

fn polygon_fill(host: &mut Host, args: &Args) -> Outcome {
    let color = ink(host, args, args.at(2, "color"))?;
    host.gfx.polygon_fill(&points(args.at(1, "points"))?, color);
    nothing()
}

fn gradient(host: &mut Host, args: &Args) -> Outcome {
    let colors = &mut host.colors;
    host.gfx.gradient(leading_rect(args)?, color(colors, args.at(5, "top"))?, color(colors, args.at(6, "bottom"))?);
    host.check_target(args).and_then(|()| nothing())
}

#[inline]
fn text_style<'h>(handles: &'h Handles, options: Arg) -> Result<TextStyle<'h>, String> {
    let mut style = TextStyle::default();
    if options.is_nil() {
        return Ok(style);
    }
    let mut size = None;
    options.fields(|key, value| {
        match key {
            b"size" => size = Some(value.number()?),
            b"width" => style.width = Some(value.number()?),
            b"font" => style.font = typeface(handles, value)?,
            b"align" => style.align = align(value)?,
            _ => return Err(unknown_option(options, key, &["size", "align", "width", "font"])),
        }
        Ok(())
    })?;
    Ok(TextStyle { size: size.unwrap_or(style.font.default_size()), ..style })
}

fn align(name: Arg) -> Result<Align, String> {
    match name.bytes() {
        Ok(b"left") => Ok(Align::Left),
        Ok(b"center" | b"centre") => Ok(Align::Center),
        Ok(b"right") => Ok(Align::Right),
        _ => Err(name.expected("\"left\", \"center\" or \"right\"")),
    }
}

fn text(host: &mut Host, args: &Args) -> Outcome {
    let (text, (x, y)) = (args.at(1, "text").text()?, pair(args, 2, ["x", "y"])?);
    let color = ink(host, args, args.at(4, "color"))?;
    host.gfx.text(&text, x, y, color, &text_style(&host.handles, args.at(5, "options"))?)?;
    nothing()
}

fn measure(host: &mut Host, args: &Args) -> Outcome {
    let text = args.at(1, "text").text()?;
    many(<[i64; 2]>::from(host.gfx.measure(&text, &text_style(&host.handles, args.at(2, "options"))?)?))
}

fn draw(host: &mut Host, args: &Args) -> Outcome {
    host.check_target(args)?;
    let (image, (x, y)) = (image_of(&host.handles, args.at(1, "image"))?, pair(args, 2, ["x", "y"])?);
    if args.count() < 4 || args.at(4, "options").is_nil() {
        host.gfx.draw(image, x, y);
        return nothing();
    }
    let (options, effects, mode) = draw_options(&mut host.colors, args.at(4, "options"))?;
    let mode_before = mode.map(|mode| host.gfx.set_blend(mode));
    host.gfx.draw_with_effects(image, x, y, &options, &effects);
    if let Some(mode) = mode_before {
        host.gfx.set_blend(mode);
    }
    host.check_image(args, image.size(), &options).and_then(|()| nothing())
}

fn draw_options(colors: &mut ColorCache, options: Arg) -> Result<(DrawOptions, Effects, Option<Blend>), String> {
    const KNOWN: &[&str] =
        &["w", "h", "src", "flip_x", "flip_y", "angle", "origin", "alpha", "tint", "flash", "swap", "blend"];
    let (mut read, mut effects, mut mode) = (DrawOptions::default(), Effects::default(), None);
    options.fields(|key, value| {
        match key {
            b"w" => read.width = Some(value.number()?),
            b"h" => read.height = Some(value.number()?),
            b"flip_x" => read.flip_x = value.is_truthy(),
            b"flip_y" => read.flip_y = value.is_truthy(),
            b"angle" => read.angle = value.number()?,
            b"alpha" => read.alpha = value.number()?,
            // `hurt and "red"` is the usual way to leave these out.
            b"tint" | b"src" | b"origin" | b"flash" | b"swap" | b"blend" if !value.is_truthy() => {}
            b"tint" => read.tint = color(colors, value)?,
            b"src" => read.source = Some(super::geom::rect(value)?),
            b"origin" => effects.origin = Some(point(value)?),
            b"flash" => effects.flash = Some(color(colors, value)?),
            b"swap" => effects.swap = value.entries(|from, to| Ok((color(colors, from)?, color(colors, to)?)))?,
            b"blend" => mode = Some(blend_mode(value)?),
            _ => return Err(unknown_option(options, key, KNOWN)),
        }
        Ok(())
    })?;
    Ok((read, effects, mode))
}

/// Reads `{ x = 1, y = 2 }` or `{ 1, 2 }`.
fn point(table: Arg) -> Result<(f64, f64), String> {
    let part = |key, index| {
        table
            .field(key, |part| part.optional(Arg::number))
            .transpose()
            .unwrap_or_else(|| table.item(index, |part| part.number()))
    };
    part(c"x", 1)
        .and_then(|x| Ok((x, part(c"y", 2)?)))
        .map_err(|_| table.error("expected a table with the numbers x and y"))
}

fn blend_mode(name: Arg) -> Result<Blend, String> {
    match name.bytes() {
        Ok(b"alpha") => Ok(Blend::Alpha),
        Ok(b"add") => Ok(Blend::Add),
        Ok(b"multiply") => Ok(Blend::Multiply),
        Ok(b"screen") => Ok(Blend::Screen),
        Ok(b"erase") => Ok(Blend::Erase),
        Ok(b"replace") => Ok(Blend::Replace),
        _ => Err(name.expected(r#""alpha", "add", "multiply", "screen", "erase" or "replace""#)),
    }
}

fn blend(host: &mut Host, args: &Args) -> Outcome {
    host.gfx.set_blend(args.at(1, "mode").optional(blend_mode)?.unwrap_or_default());
    nothing()
}

fn antialias(host: &mut Host, args: &Args) -> Outcome {
    let on = args.at(1, "on");
    // Lua's `if` would take "off" and 0 for true.
    let Ok(Value::Bool(on)) = on.value() else { return Err(on.expected("true or false")) };
    host.gfx.set_antialias(on);
    nothing()
}

fn scale(host: &mut Host, args: &Args) -> Outcome {
    let x = args.at(1, "x").number()?;
    host.gfx.scale(x, number_or(args, 2, "y", x)?);
    nothing()
}

fn rotate(host: &mut Host, args: &Args) -> Outcome {
    host.gfx.rotate(args.at(1, "angle").number()?);
    nothing()
}

fn translate(host: &mut Host, args: &Args) -> Outcome {
    let (x, y) = pair(args, 1, ["x", "y"])?;
    host.gfx.translate(x, y);
    nothing()
}

fn clip(host: &mut Host, args: &Args) -> Outcome {
    host.gfx.clip(leading_rect(args)?);
    nothing()
}

fn target(host: &mut Host, args: &Args) -> Outcome {
    let canvas = args.at(1, "canvas");
    host.gfx
        .set_target(canvas.optional(|canvas| target_of(&mut host.handles, canvas))?)
        .map_err(|problem| canvas.error(problem))?;
    nothing()
}
