//! Sets fullscreen and reads it back, since a window manager can change it too.
//!
//! On X11, winit only remembers what it last asked for, and ignores a request for that again.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Fullscreen, Window};

use crate::shell::viewport::Size;

fn is_on_x11(window: &Window) -> bool {
    window
        .window_handle()
        .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_)))
}

/// Whether a window that has just taken `size` is in fullscreen.
pub fn is_on(window: &Window, size: Size) -> bool {
    if is_on_x11(window) {
        window.current_monitor().is_some_and(|monitor| Size::from(monitor.size()) == size)
    } else {
        window.fullscreen().is_some()
    }
}

pub fn set(window: &Window, on: bool) {
    if is_on_x11(window) {
        window.set_fullscreen(mode(!on));
    }
    window.set_fullscreen(mode(on));
}

pub fn mode(on: bool) -> Option<Fullscreen> {
    on.then_some(Fullscreen::Borderless(None))
}
