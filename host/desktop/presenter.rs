//! Puts frames in the window: on a GPU where there is one, and through softbuffer otherwise.

use std::num::NonZeroU32;
use std::sync::Arc;

use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use super::gpu::{self, Gpu};
use crate::shell::Frame;
use crate::shell::scale::scale_into;
use crate::shell::viewport::{Size, Viewport};

/// What to draw the window with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renderer {
    /// A GPU if there is a real one.
    Auto,
    Gpu,
    Cpu,
}

enum Backend {
    Gpu(Box<Gpu>),
    Cpu(Surface<Arc<Window>, Arc<Window>>),
}

/// A window's surface, and what is on it.
pub struct Presenter {
    backend: Backend,
    /// Many games stand still most of the time, and comparing a frame costs far less than showing it.
    shown: Vec<u32>,
    shown_at: Option<Viewport>,
}

impl Presenter {
    /// Opens the renderer that was asked for.
    pub fn new(window: &Arc<Window>, renderer: Renderer) -> Result<Presenter, String> {
        let gpu = match renderer {
            Renderer::Cpu => None,
            Renderer::Auto => {
                gpu::is_present().then(|| Gpu::new(window).ok()).flatten().filter(|gpu| !gpu.is_emulated())
            }
            Renderer::Gpu => {
                Some(Gpu::new(window).map_err(|error| format!("cannot draw on a GPU: {error}\ntry --renderer cpu"))?)
            }
        };
        let backend = match gpu {
            Some(gpu) => Backend::Gpu(Box::new(gpu)),
            None => Context::new(window.clone())
                .and_then(|context| Surface::new(&context, window.clone()))
                .map(Backend::Cpu)
                .map_err(|error| format!("cannot draw in the window: {error}"))?,
        };
        Ok(Presenter { backend, shown: Vec::new(), shown_at: None })
    }

    /// Whether `frame` is what was last shown.
    pub fn shows(&self, frame: &Frame) -> bool {
        self.shown_at == Some(frame.viewport) && self.shown == frame.picture.pixels()
    }

    /// Shows `frame`, which was laid out for a window of `size`. A window with no area shows nothing.
    pub fn present(&mut self, window: &Window, size: Size, frame: &Frame) -> Result<(), String> {
        let (Some(width), Some(height)) = (NonZeroU32::new(size.0), NonZeroU32::new(size.1)) else {
            return Ok(());
        };
        match &mut self.backend {
            Backend::Gpu(gpu) => {
                if !gpu.present(window, size, frame)? {
                    self.shown_at = None;
                    return Ok(());
                }
            }
            Backend::Cpu(surface) => {
                let mut present = || -> Result<(), SoftBufferError> {
                    surface.resize(width, height)?;
                    let mut buffer = surface.buffer_mut()?;
                    scale_into(frame.picture.pixels(), frame.viewport, &mut buffer, size.0);
                    window.pre_present_notify();
                    buffer.present()
                };
                present().map_err(|error| error.to_string())?;
            }
        }
        frame.picture.pixels().clone_into(&mut self.shown);
        self.shown_at = Some(frame.viewport);
        Ok(())
    }
}
