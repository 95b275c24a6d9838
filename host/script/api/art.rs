//! The part of `gfx` that makes images and fonts.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::gfx::{color, unknown_option};
use super::handles::{Handles, key_of};
use super::{Arg, Args, Function, Host, Outcome, Resource, Table, files, many};
use crate::cart::picture::{self, Size};
use crate::machine::gfx::{Color, ColorCache, Font, FontOptions, Image, Typeface, parse_sprite, sprite_rows};
use crate::machine::limits::SIDE_PIXELS;
use crate::machine::value::Value;

pub const TABLE: Table = Table {
    kinds: &["image", "font"],
    functions: &[
        Function::new("gfx.image", image).decodes(),
        Function::new("gfx.sprite", sprite).decodes(),
        Function::new("gfx.canvas", canvas).decodes(),
        Function::new("gfx.font", font).decodes(),
        Function::new("image:size", size),
        Function::new("image:get", get),
    ],
};

const AN_IMAGE: &str = "an image (from gfx.image, gfx.sprite or gfx.canvas)";

/// An image as a resource. Unlike an [`Image`], a clone has pixels of its own.
pub struct Picture(pub Image);

impl Clone for Picture {
    fn clone(&self) -> Picture {
        Picture(self.0.copy_for_snapshot())
    }
}

impl Resource for Picture {
    fn kind(&self) -> &'static str {
        "image"
    }

    fn bytes(&self) -> usize {
        self.0.leased_bytes()
    }

    fn fingerprint(&self) -> Option<u64> {
        self.0.is_canvas().then(|| {
            let bitmap = self.0.bitmap();
            xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::cast_slice(bitmap.pixels()), bitmap.width().into())
        })
    }
}

impl Resource for Font {
    fn kind(&self) -> &'static str {
        "font"
    }

    fn bytes(&self) -> usize {
        self.leased_bytes()
    }
}

#[inline(always)]
pub fn image_of<'h>(handles: &'h Handles, arg: Arg) -> Result<&'h Image, String> {
    Ok(&handles.get::<Picture>(arg, AN_IMAGE)?.0)
}

/// An image that is about to be drawn on, if it is a canvas.
pub fn target_of<'h>(handles: &'h mut Handles, arg: Arg) -> Result<&'h Image, String> {
    if image_of(handles, arg)?.is_canvas() {
        handles.get_mut::<Picture>(arg, AN_IMAGE)?;
    }
    image_of(handles, arg)
}

/// Reads the `font` option.
pub fn typeface<'h>(handles: &'h Handles, arg: Arg) -> Result<Typeface<'h>, String> {
    const WANTED: &str = "\"sans\", \"bold\", \"mono\", \"pixel\" or the result of gfx.font";
    if !arg.is_string() {
        return if arg.is_truthy() { handles.get(arg, WANTED).map(Typeface::Loaded) } else { Ok(Typeface::Sans) };
    }
    match arg.bytes()? {
        b"sans" => Ok(Typeface::Sans),
        b"bold" => Ok(Typeface::Bold),
        b"mono" => Ok(Typeface::Mono),
        b"pixel" => Ok(Typeface::Pixel),
        _ => Err(arg.expected(WANTED)),
    }
}

fn image(host: &mut Host, args: &Args) -> Outcome {
    let (path, options) = (args.at(1, "path").string()?, args.at(2, "options"));
    let (mut width, mut height) = (None, None);
    if !options.is_nil() {
        options.fields(|key, value| {
            match key {
                b"width" => width = Some(value.number()? as i64),
                b"height" => height = Some(value.number()? as i64),
                _ => return Err(unknown_option(options, key, &["width", "height"])),
            }
            Ok(())
        })?;
    }
    let size = Size { width: width.map(|side| side as f64), height: height.map(|side| side as f64) };
    let own_path = path.to_owned();
    files::load(host, args, ("image", path, width, height), move |reader| {
        let (file, is_smooth) = (reader.read(&own_path)?, reader.is_smooth());
        let image = picture::decode_with_losses(&file.bytes, size, is_smooth, &reader.host.ledger);
        let (image, losses) = image.map_err(|problem| format!("{}: {problem}", file.name))?;
        losses.iter().try_for_each(|loss| reader.host.print(format!("{}: {loss}", file.name), true))?;
        reader.host.gfx.make_soon(&image);
        Ok(Picture(image))
    })
}

fn font(host: &mut Host, args: &Args) -> Outcome {
    let (path, options) = (args.at(1, "path").string()?, args.at(2, "options"));
    // A size there, as other engines take it, has always been passed over.
    let options = if options.is_table() { font_options(options)? } else { FontOptions::default() };
    let own_path = path.to_owned();
    files::load(host, args, ("font", path, format!("{options:?}")), move |reader| {
        let file = reader.read(&own_path)?;
        let font = Font::parse_with(&file.bytes, &options, &reader.host.ledger);
        font.map_err(|problem| format!("{}: {problem}", file.name))
    })
}

fn font_options(options: Arg) -> Result<FontOptions, String> {
    let tag = |key: Arg| key.bytes()?.try_into().map_err(|_| key.expected("keys of four letters, such as \"liga\""));
    let setting = |value: Arg| match value.value() {
        Ok(Value::Bool(on)) => Ok(u32::from(on)),
        _ => value
            .as_integer()
            .and_then(|number| number.try_into().ok())
            .ok_or_else(|| value.expected("true, false or a whole number")),
    };
    let (mut read, mut weight) = (FontOptions::default(), None);
    options.fields(|key, value| {
        match key {
            b"weight" => weight = Some((*b"wght", value.number()? as f32)),
            b"axes" => read.axes = value.entries(|key, value| Ok((tag(key)?, value.number()? as f32)))?,
            b"features" => read.features = value.entries(|key, value| Ok((tag(key)?, setting(value)?)))?,
            _ => return Err(unknown_option(options, key, &["weight", "axes", "features"])),
        }
        Ok(())
    })?;
    read.axes.retain(|axis| weight.is_none_or(|weight| weight.0 != axis.0));
    read.axes.extend(weight);
    read.axes.sort_by_key(|axis| axis.0);
    read.features.sort_unstable();
    Ok(read)
}

fn canvas(host: &mut Host, args: &Args) -> Outcome {
    let canvas = Image::canvas(args.at(1, "w").number()?, args.at(2, "h").number()?, &host.ledger)?;
    host.give_new(args, Picture(canvas))
}

fn size(host: &mut Host, args: &Args) -> Outcome {
    many(<[u32; 2]>::from(image_of(&host.handles, args.at(1, "self"))?.size()).map(i64::from))
}

fn get(host: &mut Host, args: &Args) -> Outcome {
    let image = image_of(&host.handles, args.at(1, "self"))?;
    let [x, y] =
        [args.at(2, "x").number()?, args.at(3, "y").number()?].map(|at| if at < 0.0 { u32::MAX } else { at as u32 });
    many(image.bitmap().color(x, y).parts().map(i64::from))
}

fn sprite(host: &mut Host, args: &Args) -> Outcome {
    let (rows, palette) = (rows(args.at(1, "rows"))?, palette(&mut host.colors, args.at(2, "palette"))?);
    let key = key_of(("sprite", &rows, &palette));
    let handle = match host.handles.cached(key) {
        Some(handle) => handle,
        None => host.handles.insert_cached(key, Rc::new(Picture(parse_sprite(&rows, &palette, &host.ledger)?))),
    };
    host.give(args, handle)
}

fn rows(arg: Arg) -> Result<Vec<String>, String> {
    const MOST: usize = SIDE_PIXELS as usize;
    let too_large = || arg.error(format_args!("the sprite is past the limit of {SIDE_PIXELS} pixels a side"));
    let copy = |index, row: &str| {
        if index > MOST || row.chars().nth(MOST).is_some() { Err(too_large()) } else { Ok(row.into()) }
    };
    if arg.is_string() {
        return sprite_rows(arg.string()?).zip(1..).map(|(row, index)| copy(index, row)).collect();
    }
    let count = arg.length().map_err(|_| arg.expected("a list of strings, or one string of several lines"))?;
    (1..=count).map(|index| arg.item(index, |row| copy(index, row.string()?))).collect()
}

fn palette(colors: &mut ColorCache, arg: Arg) -> Result<Vec<(char, Color)>, String> {
    let mut palette = BTreeMap::new();
    // A list of colours, or `[0] = ...`, gives the digits theirs.
    for (digit, key) in ('0'..='9').enumerate() {
        palette.extend(arg.item(digit, |item| item.optional(|item| color(colors, item)))?.map(|color| (key, color)));
    }
    arg.fields(|key, value| {
        let name = String::from_utf8_lossy(key);
        let key = name
            .parse()
            .map_err(|_| arg.error(format_args!("the key {} is not one character", Value::from(&*name))))?;
        palette.insert(key, color(colors, value)?);
        Ok(())
    })?;
    Ok(palette.into_iter().collect())
}
