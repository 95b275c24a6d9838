//! The part of `gfx` that makes images and fonts, and keeps those that came from files up to date.

use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::gfx::{color, unknown_option};
use super::{Arg, Args, Function, Handle, Host, Outcome, Reply, many};
use crate::cart::picture::{self, Size};
use crate::cart::{Cart, File};
use crate::machine::gfx::{Color, ColorCache, Font, Gfx, Image, Typeface, parse_sprite, sprite_rows};
use crate::machine::limits::{Lease, SIDE_PIXELS};
use crate::machine::value::Value;

pub const FUNCTIONS: &[Function] = &[
    Function::new("gfx.image", image).decodes(),
    Function::new("gfx.sprite", sprite).decodes(),
    Function::new("gfx.canvas", canvas).decodes(),
    Function::new("gfx.font", font).decodes(),
    Function::new("image:size", |_, args| many(<[u32; 2]>::from(image_of(args.at(1, "self"))?.size()).map(i64::from))),
    Function::new("image:get", get),
];

/// What the `gfx` table remembers, so that the same arguments give the same result.
#[derive(Default)]
pub struct Art {
    pub(super) colors: ColorCache,
    /// Ordered, so that a reload with two damaged files always names the same one.
    files: BTreeMap<(String, Recipe), Loaded>,
    sprites: FxHashMap<SpriteKey, (Rc<Image>, Lease)>,
    sprites_after_pruning: usize,
}

type SpriteKey = (Vec<String>, Vec<(char, Color)>);

/// What a file is loaded as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Recipe {
    Picture { width: Option<i64>, height: Option<i64> },
    Font,
}

/// A handle, and what it was made from.
struct Loaded {
    handle: Rc<dyn Handle>,
    bytes: Arc<[u8]>,
    smooth: bool,
}

/// The pictures and fonts that a reload replaced.
#[must_use]
pub struct Replaced(Vec<((String, Recipe), Loaded)>);

impl Art {
    /// Loads again each picture and font whose file has changed, in place. After an error nothing has changed.
    /// One whose file has gone stays as it is for those who hold it.
    pub fn reload(&mut self, cart: &mut Cart, gfx: &Gfx) -> Result<Replaced, String> {
        let mut fresh = Vec::new();
        for (key, old) in &self.files {
            match cart.read(&key.0) {
                Ok(file)
                    if old.smooth != gfx.is_smooth()
                        || !(Arc::ptr_eq(&file.bytes, &old.bytes) || file.bytes == old.bytes) =>
                {
                    fresh.push((key.clone(), Loaded::new(file, key.1, gfx)?));
                }
                _ => {}
            }
        }
        Ok(self.exchange(Replaced(fresh)))
    }

    /// Takes back a [`reload`](Self::reload), because the rest of it failed.
    pub fn undo(&mut self, replaced: Replaced) {
        drop(self.exchange(replaced));
    }

    fn exchange(&mut self, mut others: Replaced) -> Replaced {
        for (key, other) in &mut others.0 {
            if let Some(own) = self.files.get_mut(key) {
                own.exchange(other);
            }
        }
        others
    }

    /// Lets go of everything that no script holds.
    pub fn forget_unused(&mut self) {
        self.files.retain(|_, loaded| Rc::strong_count(&loaded.handle) > 1);
        self.forget_unused_sprites();
    }

    fn forget_unused_sprites(&mut self) {
        self.sprites.retain(|_, (image, _)| Rc::strong_count(image) > 1);
        self.sprites_after_pruning = self.sprites.len();
    }
}

impl Loaded {
    fn new(file: File, recipe: Recipe, gfx: &Gfx) -> Result<Self, String> {
        let handle: Result<Rc<dyn Handle>, String> = match recipe {
            Recipe::Font => Font::parse(&file.bytes, gfx.ledger()).map(|font| Rc::new(font) as _),
            Recipe::Picture { width, height } => {
                let size = Size { width: width.map(|side| side as f64), height: height.map(|side| side as f64) };
                picture::decode(&file.bytes, size, gfx.is_smooth(), gfx.ledger()).map(|image| Rc::new(image) as _)
            }
        };
        let handle = handle.map_err(|problem| format!("{}: {problem}", file.name))?;
        Ok(Self { handle, bytes: file.bytes, smooth: gfx.is_smooth() })
    }

    /// Exchanges all but the identity of the handles.
    fn exchange(&mut self, other: &mut Loaded) {
        let (own, others): (&dyn Any, &dyn Any) = (&*self.handle, &*other.handle);
        if let (Some(own), Some(others)) = (own.downcast_ref::<Image>(), others.downcast_ref()) {
            own.swap(others);
        } else if let (Some(own), Some(others)) = (own.downcast_ref::<Font>(), others.downcast_ref()) {
            own.swap(others);
        }
        std::mem::swap(&mut self.bytes, &mut other.bytes);
        std::mem::swap(&mut self.smooth, &mut other.smooth);
    }
}

impl Handle for Font {
    fn kind(&self) -> &'static str {
        "font"
    }
}

impl Handle for Image {
    fn kind(&self) -> &'static str {
        "image"
    }

    fn fingerprint(&self) -> Option<u64> {
        self.is_canvas().then(|| {
            let bitmap = self.bitmap();
            xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::cast_slice(bitmap.pixels()), bitmap.width().into())
        })
    }

    fn duplicate(&self) -> Result<Rc<dyn Handle>, String> {
        Ok(Rc::new(self.copy()?))
    }

    fn assign(&self, other: &dyn Any) {
        if let Some(other) = other.downcast_ref::<Image>() {
            // With no room for a copy, taking the other's pixels still gives the right result here.
            self.swap(&other.copy().unwrap_or_else(|_| other.clone()));
        }
    }
}

#[inline(always)]
pub fn image_of(arg: Arg<'_>) -> Result<&Image, String> {
    arg.handle("an image (from gfx.image, gfx.sprite or gfx.canvas)")
}

/// Reads the `font` option: a built-in face is returned, and a game's own is put in `loaded`.
pub fn typeface(arg: Arg, loaded: &mut Option<Font>) -> Result<Typeface<'static>, String> {
    const WANTED: &str = "\"sans\", \"bold\", \"mono\" or the result of gfx.font";
    if !arg.is_string() {
        *loaded = arg.is_truthy().then(|| arg.handle::<Font>(WANTED).cloned()).transpose()?;
        return Ok(Typeface::Sans);
    }
    match arg.bytes()? {
        b"sans" => Ok(Typeface::Sans),
        b"bold" => Ok(Typeface::Bold),
        b"mono" => Ok(Typeface::Mono),
        _ => Err(arg.expected(WANTED)),
    }
}

fn load(host: &mut Host, path: &str, recipe: Recipe) -> Outcome {
    let (file, key) = (host.cart.read(path)?, (path.to_owned(), recipe));
    if let Some(loaded) = host.art.files.get_mut(&key) {
        // A reload that failed can leave behind what it loaded from a file that was then put back.
        if !Arc::ptr_eq(&loaded.bytes, &file.bytes) && loaded.bytes != file.bytes {
            loaded.exchange(&mut Loaded::new(file, recipe, &host.gfx)?);
        }
        return Ok(Reply::Handle(loaded.handle.clone()));
    }
    let loaded = Loaded::new(file, recipe, &host.gfx)?;
    if let Some(image) = (&*loaded.handle as &dyn Any).downcast_ref() {
        host.gfx.make_soon(image);
    }
    Ok(Reply::Handle(host.art.files.entry(key).or_insert(loaded).handle.clone()))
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
    load(host, path, Recipe::Picture { width, height })
}

fn font(host: &mut Host, args: &Args) -> Outcome {
    load(host, args.at(1, "path").string()?, Recipe::Font)
}

fn canvas(host: &mut Host, args: &Args) -> Outcome {
    Ok(Reply::Handle(Rc::new(Image::canvas(args.at(1, "w").number()?, args.at(2, "h").number()?, host.gfx.ledger())?)))
}

fn get(_: &mut Host, args: &Args) -> Outcome {
    let image = image_of(args.at(1, "self"))?;
    let [x, y] =
        [args.at(2, "x").number()?, args.at(3, "y").number()?].map(|at| if at < 0.0 { u32::MAX } else { at as u32 });
    many(image.bitmap().color(x, y).parts().map(i64::from))
}

fn sprite(host: &mut Host, args: &Args) -> Outcome {
    // A game that makes new sprites all the time would otherwise keep every one until the ledger was full.
    const SPARE_SPRITES: usize = 1024;
    const BOOKKEEPING_BYTES: usize = 512;
    let art = &mut host.art;
    let key = (rows(args.at(1, "rows"))?, palette(&mut art.colors, args.at(2, "palette"))?);
    if let Some((image, _)) = art.sprites.get(&key) {
        return Ok(Reply::Handle(image.clone()));
    }
    if art.sprites.len() > 2 * art.sprites_after_pruning + SPARE_SPRITES {
        art.forget_unused_sprites();
    }
    let image = Rc::new(parse_sprite(&key.0, &key.1, host.gfx.ledger())?);
    let key_bytes = key.0.iter().map(String::len).sum::<usize>() + size_of_val(&key.1[..]);
    art.sprites.insert(key, (image.clone(), host.gfx.ledger().lease(key_bytes + BOOKKEEPING_BYTES)?));
    Ok(Reply::Handle(image))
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
