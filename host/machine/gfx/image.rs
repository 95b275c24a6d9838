//! Pictures, sprites and canvases: bitmaps that many holders share.

use std::cell::{LazyCell, Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::{Arc, Weak};

use super::area::Area;
use super::{Bitmap, Color, check_size};
use crate::machine::limits::{Lease, Ledger};
use crate::platform::Job;

/// A shared bitmap that counts against a game's [`Ledger`]. Clones are the same image, and compare equal.
#[derive(Clone)]
pub struct Image(Rc<Shared>);

struct Shared {
    canvas: bool,
    content: RefCell<Content>,
    reduced: RefCell<Option<Reduced>>,
}

struct Content {
    size: (u32, u32),
    bitmap: LazyCell<Bitmap, Box<dyn FnOnce() -> Bitmap>>,
    /// The slow work behind `bitmap`, if there is any left.
    deferred: Weak<Job<Bitmap>>,
    lease: Lease,
}

impl Content {
    fn new(size: (u32, u32), lease: Lease, make: impl FnOnce() -> Bitmap + 'static) -> Self {
        Self { size, bitmap: LazyCell::new(Box::new(make)), deferred: Weak::new(), lease }
    }
}

/// The last smaller copy that was made for drawing part of the image at under half its size.
struct Reduced {
    part: Area,
    factors: (i64, i64),
    bitmap: Bitmap,
}

impl Image {
    /// An image that cannot be drawn on. `lease` is for its pixels, from [`Image::lease`].
    pub fn new(bitmap: Bitmap, lease: Lease) -> Self {
        Self::with(Content::new((bitmap.width(), bitmap.height()), lease, || bitmap), false)
    }

    /// An image whose pixels, which must be of this `size`, are made when they are first needed, or sooner after
    /// [`Gfx::make_soon`](super::Gfx::make_soon).
    pub fn lazy(size: (u32, u32), lease: Lease, make: impl FnOnce() -> Bitmap + Send + 'static) -> Self {
        let work = Job::new(make);
        let (deferred, ledger) = (Arc::downgrade(&work), lease.ledger().clone());
        let take = move || ledger.while_decoding(|| work.take().expect("the bitmap has been made, and not taken"));
        Self::with(Content { deferred, ..Content::new(size, lease, take) }, false)
    }

    /// A transparent image that can be drawn on.
    pub fn canvas(width: f64, height: f64, ledger: &Ledger) -> Result<Self, String> {
        let (width, height) = check_size(width, height)?;
        let lease = Self::lease(width, height, ledger)?;
        let make = move || Bitmap::filled(width, height, Color::TRANSPARENT);
        Ok(Self::with(Content::new((width, height), lease, make), true))
    }

    /// Takes the room for an image of this size. Call it before making the pixels.
    pub fn lease(width: u32, height: u32, ledger: &Ledger) -> Result<Lease, String> {
        ledger.lease((width as usize).saturating_mul(height as usize).saturating_mul(size_of::<u32>()))
    }

    fn with(content: Content, canvas: bool) -> Self {
        Self(Rc::new(Shared { canvas, content: RefCell::new(content), reduced: RefCell::default() }))
    }

    /// Whether it can be drawn on.
    pub fn is_canvas(&self) -> bool {
        self.0.canvas
    }

    /// A separate image with the same pixels.
    pub fn copy(&self) -> Result<Self, String> {
        let (lease, bitmap) = (self.0.content.borrow().lease.again()?, self.bitmap().clone());
        Ok(Self::with(Content::new(self.size(), lease, || bitmap), self.0.canvas))
    }

    /// As [`Image::copy`], for one that takes this one's place while a snapshot keeps this. The ledger cannot refuse it.
    pub(crate) fn copy_for_snapshot(&self) -> Self {
        let (lease, bitmap) = (self.0.content.borrow().lease.again_past_limit(), self.bitmap().clone());
        Self::with(Content::new(self.size(), lease, || bitmap), self.0.canvas)
    }

    pub(crate) fn leased_bytes(&self) -> usize {
        self.0.content.borrow().lease.bytes()
    }

    /// The width and height.
    pub fn size(&self) -> (u32, u32) {
        self.0.content.borrow().size
    }

    /// The pixels. Let go of them before drawing on this image or swapping it.
    #[inline]
    pub fn bitmap(&self) -> Ref<'_, Bitmap> {
        Ref::map(self.0.content.borrow(), |content| &*content.bitmap)
    }

    /// Exchanges pixels with `other`, for every holder of either.
    pub fn swap(&self, other: &Image) {
        if self != other {
            self.0.content.swap(&other.0.content);
            self.0.reduced.swap(&other.0.reduced);
        }
    }

    pub(super) fn deferred(&self) -> Weak<Job<Bitmap>> {
        self.0.content.borrow().deferred.clone()
    }

    pub(super) fn bitmap_mut(&self) -> RefMut<'_, Bitmap> {
        self.0.reduced.take();
        RefMut::map(self.0.content.borrow_mut(), |content| &mut *content.bitmap)
    }

    /// `part`, with each block of `factors` pixels averaged into one.
    pub(super) fn reduced(&self, part: Area, factors: (i64, i64)) -> RefMut<'_, Bitmap> {
        RefMut::map(self.0.reduced.borrow_mut(), |kept| {
            kept.take_if(|kept| (kept.part, kept.factors) != (part, factors));
            let make = || Reduced { part, factors, bitmap: reduce(&self.bitmap(), part, factors) };
            &mut kept.get_or_insert_with(make).bitmap
        })
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Image({} x {})", self.size().0, self.size().1)
    }
}

fn reduce(bitmap: &Bitmap, part: Area, factors: (i64, i64)) -> Bitmap {
    let (width, height) = (part.width() / factors.0, part.height() / factors.1);
    let mut pixels = Vec::with_capacity((width * height) as usize);
    // Spreading the remainder over all the blocks keeps the picture's edges where they were.
    let columns = |x: i64| (part.left + x * part.width() / width) as usize;
    let rows = |y: i64| (part.top + y * part.height() / height) as usize;
    for y in 0..height {
        for x in 0..width {
            let (mut sums, mut count) = ([0u64; 4], 0);
            for row in rows(y)..rows(y + 1) {
                for pixel in &bitmap.pixels()[row * bitmap.width() as usize..][columns(x)..columns(x + 1)] {
                    sums.iter_mut().zip(pixel.to_le_bytes()).for_each(|(sum, channel)| *sum += u64::from(channel));
                    count += 1;
                }
            }
            pixels.push(u32::from_le_bytes(sums.map(|sum| ((sum + count / 2) / count) as u8)));
        }
    }
    Bitmap::from_pixels(width as u32, height as u32, pixels)
}
