//! `gfx.sheet`, and the methods of what it returns.

use std::rc::Rc;

use super::art::{Picture, image_of};
use super::gfx::unknown_option;
use super::handles::key_of;
use super::{Arg, Args, Function, Handle, Host, Outcome, Reply, Resource, Table, files, one};
use crate::cart::sheet::{self, Options};
use crate::machine::limits::{SHEET_FRAMES, SIDE_PIXELS};
use crate::machine::tiles::{Direction, Sheet, Tag};
use crate::machine::value::Value;

pub const TABLE: Table = Table {
    kinds: &["sheet"],
    functions: &[
        Function::new("gfx.sheet", load).decodes(),
        Function::new("sheet:count", |host, args| one(sheet_of(host, args.at(1, "self"))?.sheet.count() as i64)),
        Function::new("sheet:frame", frame),
        Function::new("sheet:tags", tags),
        Function::new("sheet:duration", duration),
        Function::new("sheet:at", at),
    ],
};

/// A sheet as a resource.
pub struct Frames {
    pub sheet: Sheet,
    /// A hash of the arguments that loaded it. With a frame's number added, it is the key of that frame's handle.
    pub key: u128,
}

impl Resource for Frames {
    fn kind(&self) -> &'static str {
        "sheet"
    }

    fn bytes(&self) -> usize {
        self.sheet.frames().map(|(_, image)| image.leased_bytes()).sum()
    }

    fn install(&self, host: &mut Host) {
        for (number, image) in self.sheet.frames() {
            if let Some(handle) = host.handles.cached(self.key.wrapping_add(number.into())) {
                host.handles.replace(handle, Rc::new(Picture(image.clone())));
            }
        }
    }
}

pub fn sheet_of<'h>(host: &'h Host, arg: Arg) -> Result<&'h Frames, String> {
    host.handles.get(arg, "a sheet (from gfx.sheet)")
}

fn load(host: &mut Host, args: &Args) -> Outcome {
    let (source, options) = (args.at(1, "path"), args.at(2, "options").optional(options)?.unwrap_or_default());
    if source.as_handle().is_some() {
        let image = image_of(&host.handles, source)?.clone();
        let key = key_of(("sheet of pixels", image.size(), image.bitmap().pixels(), &options));
        let handle = match host.handles.cached(key) {
            Some(handle) => handle,
            None => {
                let sheet = sheet::from_image(&image, &options, &host.ledger)?;
                host.handles.insert_cached(key, Rc::new(Frames { sheet, key }))
            }
        };
        return host.give(args, handle);
    }
    let path = source.string()?.to_owned();
    let key = key_of(("sheet", &path, &options));
    files::load(host, args, key, move |reader| {
        reader.with_linked(|files| sheet::load(files, &path, &options)).map(|sheet| Frames { sheet, key })
    })
}

fn options(table: Arg) -> Result<Options, String> {
    let pixels = |arg: Arg, least: u32| {
        let pixels = arg.as_integer().and_then(|pixels| u32::try_from(pixels).ok());
        let wanted = || arg.expected(&format!("a whole number from {least} to {SIDE_PIXELS}"));
        pixels.filter(|pixels| (least..=SIDE_PIXELS).contains(pixels)).ok_or_else(wanted)
    };
    let mut options = Options::default();
    table.fields(|key, value| {
        match key {
            b"w" => options.width = Some(pixels(value, 1)?),
            b"h" => options.height = Some(pixels(value, 1)?),
            b"margin" => options.margin = pixels(value, 0)?,
            b"spacing" => options.spacing = pixels(value, 0)?,
            b"seconds" if (0.001..=1e6).contains(&value.number()?) => {
                options.seconds_bits = Some(value.number()?.to_bits())
            }
            b"seconds" => return Err(value.expected("a number from 0.001 to 1e6")),
            b"layers" => {
                let name = |index| value.item(index, |name| name.string().map(String::from));
                options.layers = Some((1..=value.length()?).map(name).collect::<Result<_, _>>()?);
            }
            b"tags" => value.fields(|name, range| tag(name, range).map(|tag| options.tags.push(tag)))?,
            _ => return Err(unknown_option(table, key, &["w", "h", "margin", "spacing", "seconds", "tags", "layers"])),
        }
        Ok(())
    })?;
    options.tags.sort_by(|a, b| (a.first, &a.name).cmp(&(b.first, &b.name)));
    Ok(options)
}

/// Reads `{ first, last, direction }`, of which only the first is needed.
fn tag(name: &[u8], range: Arg) -> Result<Tag, String> {
    let wanted = |_| range.expected("the first and last frames, as in { 2, 5 }");
    let index = |item: Arg| {
        let index = item.as_integer().and_then(|number| usize::try_from(number).ok()?.checked_sub(1));
        index.filter(|&index| index < SHEET_FRAMES).ok_or_else(String::new)
    };
    let first = range.item(1, index).map_err(wanted)?;
    let last = range.item(2, |item| item.optional(index)).map_err(wanted)?.unwrap_or(first);
    let direction = range.item(3, |item| {
        item.optional(|name| Direction::named(name.string()?).map_err(|problem| range.error(problem)))
    })?;
    Ok(Tag {
        name: String::from_utf8_lossy(name).into(),
        first,
        last,
        direction: direction.unwrap_or(Direction::Forward),
    })
}

/// The handle of a frame, which is the same one for as long as a script holds it.
fn frame_handle(host: &mut Host, args: &Args, number: i64) -> Result<Handle, String> {
    let Frames { sheet, key } = sheet_of(host, args.at(1, "self"))?;
    let image = u32::try_from(number).ok().and_then(|number| sheet.frame(number));
    let image = image.ok_or_else(|| args.at(2, "number").expected(&format!("a frame from 1 to {}", sheet.count())))?;
    let (key, image) = (key.wrapping_add(number as u128), image.clone());
    let handle = host.handles.cached(key);
    // The cache can hand back a frame that a snapshot holds, from before the sheet was edited.
    if let Some(handle) =
        handle.filter(|&handle| host.handles.find::<Picture>(handle).is_some_and(|held| held.0 != image))
    {
        host.handles.replace(handle, Rc::new(Picture(image.clone())));
    }
    Ok(handle.unwrap_or_else(|| host.handles.insert_cached(key, Rc::new(Picture(image)))))
}

fn frame(host: &mut Host, args: &Args) -> Outcome {
    sheet_of(host, args.at(1, "self"))?;
    let handle = frame_handle(host, args, args.at(2, "number").integer()?)?;
    host.give(args, handle)
}

fn tags(host: &mut Host, args: &Args) -> Outcome {
    one(Value::list(sheet_of(host, args.at(1, "self"))?.sheet.tags.iter().map(|tag| tag.name.as_str())))
}

fn tag_of<'s>(sheet: &'s Sheet, name: Arg) -> Result<&'s Tag, String> {
    sheet.tag(name.optional(Arg::string)?).map_err(|problem| name.error(problem))
}

fn duration(host: &mut Host, args: &Args) -> Outcome {
    let sheet = &sheet_of(host, args.at(1, "self"))?.sheet;
    one(sheet.duration(tag_of(sheet, args.at(2, "tag"))?))
}

fn at(host: &mut Host, args: &Args) -> Outcome {
    let (sheet, seconds) = (&sheet_of(host, args.at(1, "self"))?.sheet, args.at(2, "seconds").number()?);
    let (tag, options, mut loops) = (tag_of(sheet, args.at(3, "tag"))?, args.at(4, "options"), true);
    if !options.is_nil() {
        options.fields(|key, value| {
            loops = value.is_truthy();
            if key == b"loop" { Ok(()) } else { Err(unknown_option(options, key, &["loop"])) }
        })?;
    }
    let number = sheet.at(tag, seconds, loops).into();
    let handle = frame_handle(host, args, number)?;
    host.give(args, handle).map(|image| Reply::Then(Box::new(image), number.into()))
}
