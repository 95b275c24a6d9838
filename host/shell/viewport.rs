//! Where a picture goes in a window. Drawing and the mouse both go through this one mapping.

/// A width and a height, in pixels.
pub type Size = (u32, u32);

/// The rectangle of a window that a picture is scaled into. The rest of the window is bars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    /// The size of the picture itself.
    pub source: Size,
    /// Whether neighbouring pixels are blended.
    pub smooth: bool,
}

impl Viewport {
    /// Centres `source` in `window`, as large as it goes.
    ///
    /// Pixel art grows by whole factors only, so that its pixels stay square. In a window that is too small for it,
    /// it is shrunk smoothly rather than cut off.
    pub fn fit(source: Size, window: Size, smooth: bool) -> Viewport {
        let source = (source.0.max(1), source.1.max(1));
        let window = (window.0.max(1), window.1.max(1));
        let factor = (window.0 / source.0).min(window.1 / source.1);
        let smooth = smooth || factor == 0;
        let (width, height) = if smooth {
            let scaled = |side: u32, to: u32, from: u32| {
                ((u64::from(side) * u64::from(to) + u64::from(from / 2)) / u64::from(from)).clamp(1, u32::MAX.into())
            };
            let width = scaled(source.0, window.1, source.1) as u32;
            let height = scaled(source.1, window.0, source.0) as u32;
            (width.min(window.0), height.min(window.1))
        } else {
            (source.0 * factor, source.1 * factor)
        };
        Viewport { x: (window.0 - width) / 2, y: (window.1 - height) / 2, width, height, source, smooth }
    }

    /// The pixel of the picture that is drawn at a point of the window. Over the bars it lies outside the picture.
    pub fn pixel_at(&self, x: f64, y: f64) -> (i32, i32) {
        let along = |position: f64, start: u32, length: u32, pixels: u32| {
            ((position.floor() + 0.5 - f64::from(start)) * f64::from(pixels) / f64::from(length)).floor() as i32
        };
        (along(x, self.x, self.width, self.source.0), along(y, self.y, self.height, self.source.1))
    }

    /// The same place in a window whose pixels are `factor` times as large.
    pub fn shrunk(self, factor: u32) -> Viewport {
        let (x, y) = (self.x / factor, self.y / factor);
        let (width, height) = ((self.width / factor).max(1), (self.height / factor).max(1));
        Viewport { x, y, width, height, smooth: self.smooth || width < self.source.0, ..self }
    }
}

/// The size, in physical pixels, to open a window at: a whole multiple of the game near 1280 x 720 logical pixels,
/// that leaves room on the monitor for a title bar and a task bar.
pub fn opening_size(game: Size, monitor: Option<Size>, scale_factor: f64) -> Size {
    let wanted = ((1280.0 * scale_factor) as u32, (800.0 * scale_factor) as u32);
    let room = monitor.map_or((u32::MAX, u32::MAX), |(width, height)| (width - width / 20, height - height / 10));
    if game.0 > room.0 || game.1 > room.1 {
        let fitted = Viewport::fit(game, room, true);
        return (fitted.width, fitted.height);
    }
    let factor = (wanted.0.min(room.0) / game.0.max(1)).min(wanted.1.min(room.1) / game.1.max(1)).max(1);
    (game.0 * factor, game.1 * factor)
}
