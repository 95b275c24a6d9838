//! The connection to the display, and how a run ends with its files written.
//!
//! An event loop does not always return. Xlib ends the process when its server goes, macOS does at Cmd+Q, and winit
//! panics at some calls on a window that was destroyed. So the running [`App`] lives in a thread-local, whose destructor
//! runs in each of those cases, and finishes the run.

use std::cell::RefCell;

use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use super::presenter::Renderer;
use super::window::{App, Wake};
use crate::shell::Shell;

thread_local! {
    static RUNNING: RefCell<Running> = const { RefCell::new(Running(None)) };
}

struct Running(Option<App>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut app) = self.0.take() {
            if let Err(problem) = app.finish() {
                anstream::eprintln!("{problem}");
            }
            // Its window would try to reach a display that has gone.
            std::mem::forget(app);
        }
    }
}

/// A connection to the display.
pub struct Display(EventLoop<Wake>);

impl Display {
    /// Connects, or says why that cannot be done. A process can do so only once.
    pub fn open() -> Result<Display, String> {
        EventLoop::with_user_event().build().map(Display).map_err(|error| {
            // winit begins with the line of its own source that gave up.
            let message = error.to_string();
            let reason = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
            reason.map_or(message.as_str(), |(_, reason)| reason).into()
        })
    }

    /// A function that closes the window, from any thread.
    pub fn closer(&self) -> impl Fn() + Send + use<> {
        let proxy = self.0.create_proxy();
        move || drop(proxy.send_event(Wake::Close))
    }

    /// Shows `shell` in a window until it is over or the window is closed, and then finishes it.
    pub fn run(self, shell: Shell, renderer: Renderer, mute: bool) -> (Shell, Result<(), String>) {
        let app = App::new(shell, renderer, mute, self.0.create_proxy());
        RUNNING.with_borrow_mut(|running| running.0 = Some(app));
        let shown = self.0.run_app(&mut Forwarder).map_err(|error| format!("the window failed: {error}"));
        let mut app = RUNNING.with_borrow_mut(|running| running.0.take()).expect("nothing else takes the app");
        let written = app.finish();
        (app.into_shell(), shown.and(written))
    }
}

/// Passes winit's calls on to the running app.
struct Forwarder;

fn with_app(work: impl FnOnce(&mut App)) {
    RUNNING.with_borrow_mut(|running| running.0.as_mut().map(work));
}

impl ApplicationHandler<Wake> for Forwarder {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        with_app(|app| app.resumed(event_loop));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        with_app(|app| app.user_event(event_loop, wake));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        with_app(|app| app.window_event(event_loop, id, event));
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, id: DeviceId, event: DeviceEvent) {
        with_app(|app| app.device_event(event_loop, id, event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        with_app(|app| app.about_to_wait(event_loop));
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        with_app(|app| app.exiting(event_loop));
    }
}
