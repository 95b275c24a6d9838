//! Puts frames in the window: on a GPU while there is one that works, and through softbuffer otherwise.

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

/// A window's surface, and what is on it.
pub struct Presenter {
    gpu: Option<Gpu>,
    /// Opened once a frame has no GPU to go to.
    cpu: Option<Surface<Arc<Window>, Arc<Window>>>,
    /// Many games stand still most of the time, and comparing a frame costs far less than showing it.
    shown: Vec<u32>,
    shown_at: Option<Viewport>,
    has_missed_frame: bool,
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
        Ok(Presenter { gpu, cpu: None, shown: Vec::new(), shown_at: None, has_missed_frame: false })
    }

    /// Whether `frame` is what was last shown.
    pub fn shows(&self, frame: &Frame) -> bool {
        self.shown_at == Some(frame.viewport) && self.shown == frame.picture.pixels()
    }

    /// Whether the surface was not ready for the last frame, which is then still owed.
    pub fn has_missed_frame(&self) -> bool {
        self.has_missed_frame
    }

    /// Shows `frame`, which was laid out for a window of `size`. A window with no area shows nothing.
    pub fn present(&mut self, window: &Arc<Window>, size: Size, frame: &Frame) -> Result<(), String> {
        self.has_missed_frame = false;
        let (Some(width), Some(height)) = (NonZeroU32::new(size.0), NonZeroU32::new(size.1)) else {
            return Ok(());
        };
        let is_shown = match self.gpu.as_mut().map(|gpu| gpu.present(window, size, frame)) {
            Some(Ok(is_shown)) => is_shown,
            other => {
                if let Some(Err(problem)) = other {
                    crate::platform::terminal::eprintln!(
                        "hotcart: drawing on the CPU from now on, as the GPU failed: {problem}"
                    );
                    self.gpu = None;
                }
                self.present_on_cpu(window, width, height, frame).map_err(|error| error.to_string())?;
                true
            }
        };
        frame.picture.pixels().clone_into(&mut self.shown);
        (self.shown_at, self.has_missed_frame) = (is_shown.then_some(frame.viewport), !is_shown);
        Ok(())
    }

    fn present_on_cpu(
        &mut self,
        window: &Arc<Window>,
        width: NonZeroU32,
        height: NonZeroU32,
        frame: &Frame,
    ) -> Result<(), SoftBufferError> {
        let surface = match &mut self.cpu {
            Some(surface) => surface,
            none => none.insert(Surface::new(&Context::new(window.clone())?, window.clone())?),
        };
        surface.resize(width, height)?;
        let mut buffer = surface.buffer_mut()?;
        scale_into(frame.picture.pixels(), frame.viewport, &mut buffer, width.get());
        window.pre_present_notify();
        buffer.present()
    }
}
