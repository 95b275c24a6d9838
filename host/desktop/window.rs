//! The window's event loop, which joins a [`Shell`] to the devices.

use std::sync::Arc;
use std::time::{Duration, Instant};

use arboard::Clipboard;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{DeviceEvent, DeviceId, Ime, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Icon, Window, WindowId};

use super::fullscreen;
use super::keys::{self, Finger, Keystroke, Wheel};
use super::pacer::Pacer;
use super::pads::{self, PadMessage, Pads};
use super::presenter::{Presenter, Renderer};
use super::speaker::Speaker;
use super::watcher::Watcher;
use crate::platform::terminal::{eprintln, println};
use crate::shell::viewport::{Size, opening_size};
use crate::shell::{Effect, Event, Pace, Shell};

/// How often a window without the focus asks whether it is minimised, which X11 does not announce.
const MINIMISED_POLL: Duration = Duration::from_millis(250);

pub enum Wake {
    Files,
    Close,
    Pad(PadMessage),
}

struct Screen {
    presenter: Presenter,
    window: Arc<Window>,
    /// As last announced. Asking would panic once an X11 window has been destroyed.
    size: Size,
    takes_text: bool,
    has_focus: bool,
    covered: bool,
    minimised: bool,
    /// While the window lacks the focus, when to ask again whether it is minimised.
    next_poll: Option<Instant>,
    /// Wayland holds a redraw back for as long as the window is out of sight.
    awaits_redraw: bool,
}

impl Screen {
    fn wants_frames(&mut self, now: Instant) -> bool {
        if self.next_poll.is_some_and(|due| now >= due) {
            self.minimised = self.window.is_minimized().unwrap_or(false);
            self.next_poll = Some(now + MINIMISED_POLL);
        }
        !(self.covered || self.minimised || self.awaits_redraw)
    }
}

pub struct App {
    shell: Shell,
    renderer: Renderer,
    mute: bool,
    screen: Option<Screen>,
    speaker: Option<Speaker>,
    pads: Pads,
    watcher: Watcher,
    wheel: Wheel,
    finger: Finger,
    /// Opened at its first use, and then kept, since on X11 what was copied goes with it.
    clipboard: Option<Clipboard>,
    pacer: Pacer,
    /// Until the pads' thread takes it.
    proxy: Option<EventLoopProxy<Wake>>,
    failure: Option<String>,
    is_finished: bool,
}

impl App {
    pub fn new(shell: Shell, renderer: Renderer, mute: bool, proxy: EventLoopProxy<Wake>) -> App {
        let waker = proxy.clone();
        App {
            shell,
            renderer,
            mute,
            screen: None,
            speaker: None,
            pads: Pads::default(),
            watcher: Watcher::new(move || drop(waker.send_event(Wake::Files))),
            wheel: Wheel::default(),
            finger: Finger::default(),
            clipboard: None,
            pacer: Pacer::new(Instant::now()),
            proxy: Some(proxy),
            failure: None,
            is_finished: false,
        }
    }

    /// Writes all that the run owes, once, and gives the first thing that went wrong with the window or with that.
    pub fn finish(&mut self) -> Result<(), String> {
        if !std::mem::replace(&mut self.is_finished, true) {
            let written = self.shell.finish();
            self.failure = self.failure.take().or(written.err());
            let lines =
                self.shell.take_effects().into_iter().filter(|it| matches!(it, Effect::Print(_) | Effect::Warn(_)));
            lines.for_each(|line| self.carry_out(line));
        }
        self.failure.clone().map_or(Ok(()), Err)
    }

    pub fn into_shell(self) -> Shell {
        self.shell
    }

    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<(), String> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room =
            monitor.as_ref().map(|monitor| monitor.size().into()).filter(|&(width, height)| width > 0 && height > 0);
        let scale_factor = monitor.map_or(1.0, |monitor| monitor.scale_factor());
        let (width, height) = opening_size(self.shell.game_size(), room, scale_factor);
        let icon = self.shell.game().session().cart().clone().icon();
        let icon = icon.and_then(|icon| Icon::from_rgba(icon.to_rgba(), icon.width(), icon.height()).ok());
        let attributes = Window::default_attributes()
            .with_title(self.shell.title())
            .with_window_icon(icon)
            // Wayland takes a new window's scale to be 1, so it would multiply a physical size again.
            .with_inner_size(PhysicalSize::new(width, height).to_logical::<f64>(scale_factor))
            .with_fullscreen(fullscreen::mode(self.shell.is_fullscreen()));
        #[cfg(target_os = "linux")]
        let attributes = {
            // Desktops find a window's icon and group by this, which is Wayland's app id and X11's class.
            let program = std::env::current_exe().unwrap_or_else(|_| "hotcart".into());
            let name = program.file_name().unwrap_or_default().to_string_lossy();
            winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, name.clone(), name)
        };
        let window = event_loop.create_window(attributes).map_err(|error| format!("cannot open a window: {error}"))?;
        let window = Arc::new(window);
        let presenter = Presenter::new(&window, self.renderer)?;
        let size = window.inner_size().into();
        self.shell.resize(size);
        self.screen = Some(Screen {
            presenter,
            window,
            size,
            takes_text: false,
            has_focus: false,
            covered: false,
            minimised: false,
            next_poll: None,
            awaits_redraw: false,
        });
        self.pacer = Pacer::new(Instant::now());
        Ok(())
    }

    fn present(&mut self) -> Result<(), String> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        (screen.awaits_redraw, screen.minimised) = (false, false);
        self.shell.frame();
        let began = Instant::now();
        screen
            .presenter
            .present(&screen.window, screen.size, &self.shell.frame())
            .map_err(|error| format!("cannot draw: {error}"))?;
        self.shell.note_present_time(began.elapsed());
        Ok(())
    }

    /// The speaker and the pads start after the first frame, so that they do not compete with it.
    fn open_other_devices(&mut self) {
        if let Some(proxy) = self.proxy.take() {
            pads::listen(move |message| proxy.send_event(Wake::Pad(message)).is_ok());
            self.speaker = (!self.mute).then(Speaker::open);
        }
    }

    fn with_clipboard<T>(&mut self, work: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>) -> Option<T> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok);
        let outcome = clipboard.and_then(|clipboard| work(self.clipboard.insert(clipboard)));
        outcome.inspect_err(|error| eprintln!("clipboard: {error}")).ok()
    }

    fn carry_out(&mut self, effect: Effect) {
        match (effect, &self.speaker, &self.screen) {
            (Effect::Print(line), ..) => println!("{line}"),
            (Effect::Warn(line), ..) => eprintln!("{line}"),
            (Effect::Copy(text), ..) => _ = self.with_clipboard(|clipboard| clipboard.set_text(text)),
            (Effect::Paste, ..) => {
                if let Some(text) = self.with_clipboard(Clipboard::get_text) {
                    self.shell.handle(Event::Paste(text));
                }
            }
            (Effect::Rumble(rumble), ..) => self.pads.rumble(rumble),
            (Effect::Audio(commands), Some(speaker), _) => speaker.send(commands),
            (Effect::Silence, Some(speaker), _) => speaker.reset(),
            (Effect::PauseAudio(paused), Some(speaker), _) => speaker.set_paused(paused),
            (Effect::Volumes { music, effects }, Some(speaker), _) => speaker.set_volumes(music, effects),
            (Effect::Cursor(visible), _, Some(screen)) => screen.window.set_cursor_visible(visible),
            (Effect::Title(title), _, Some(screen)) => screen.window.set_title(&title),
            (Effect::Fullscreen(on), _, Some(screen)) => fullscreen::set(&screen.window, on),
            _ => {}
        }
    }

    /// Runs what is due, and says when to come back.
    fn turn(&mut self) -> Result<ControlFlow, String> {
        if let Some(edits) = self.shell.watched_cart().and_then(|cart| self.watcher.poll(cart)) {
            self.shell.reload(&edits);
        }
        let now = Instant::now();
        let due = match self.shell.pace() {
            Pace::Steady => self.pacer.take_due(now),
            pace => {
                self.pacer = Pacer::new(now);
                u64::from(pace == Pace::Busy)
            }
        };
        (0..due).for_each(|_| self.shell.tick());

        if self.proxy.is_some() || self.shell.is_over() {
            self.present()?;
        } else if let Some(screen) = &mut self.screen
            && (self.shell.has_new_frame() || screen.presenter.has_missed_frame())
            && screen.wants_frames(now)
            && !screen.presenter.shows(&self.shell.frame())
        {
            screen.awaits_redraw = true;
            screen.window.request_redraw();
        }
        if !self.shell.is_over() {
            self.open_other_devices();
        }
        self.shell.take_effects().into_iter().for_each(|effect| self.carry_out(effect));
        // macOS combines dead keys only through its input method, which also turns a held letter into a menu of accents.
        if let Some(screen) = self.screen.as_mut().filter(|_| cfg!(target_os = "macos"))
            && screen.takes_text != self.shell.takes_text()
        {
            screen.takes_text = !screen.takes_text;
            screen.window.set_ime_allowed(screen.takes_text);
        }

        // What has just run may have read new files, and an idle window would not come back to tell the watcher.
        if let Some(edits) = self.shell.watched_cart().and_then(|cart| self.watcher.poll(cart)) {
            self.shell.reload(&edits);
            return Ok(ControlFlow::Poll);
        }
        Ok(match self.shell.pace() {
            Pace::Idle => ControlFlow::Wait,
            Pace::Steady => ControlFlow::WaitUntil(self.pacer.deadline()),
            Pace::Busy => ControlFlow::Poll,
        })
    }

    fn check(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), String>) {
        self.failure = self.failure.take().or(outcome.err());
        if self.failure.is_some() || self.shell.is_over() {
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Wake> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let outcome = self.open_window(event_loop);
            self.check(event_loop, outcome);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        match wake {
            Wake::Files => {}
            Wake::Close => event_loop.exit(),
            Wake::Pad(message) => self.pads.take(message).into_iter().for_each(|event| self.shell.handle(event)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        let mut events = Vec::new();
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: synthetic, .. } => {
                let (key, text) = (event.physical_key, event.text.as_deref());
                events = Keystroke { key, text, state: event.state, repeat: event.repeat, synthetic }.events();
            }
            WindowEvent::Ime(Ime::Commit(text)) => events.push(Event::Text(text)),
            WindowEvent::MouseInput { button, state, .. } => events.extend(keys::mouse_event(button, state)),
            WindowEvent::MouseWheel { delta, .. } => events = self.wheel.turn(delta),
            WindowEvent::Touch(touch) => events = self.finger.touch(touch.id, touch.phase, touch.location),
            WindowEvent::CursorMoved { position, .. } => events.push(Event::Pointer(position.x, position.y)),
            WindowEvent::Focused(focused) => {
                (screen.minimised, screen.next_poll) = (false, (!focused).then(Instant::now));
                // Some systems open a window by saying that it lacks the focus.
                let had_focus = std::mem::replace(&mut screen.has_focus, focused);
                events.extend((had_focus && !focused).then_some(Event::FocusLost));
            }
            WindowEvent::Occluded(covered) => {
                screen.covered = covered;
                if !covered {
                    screen.window.request_redraw();
                }
            }
            WindowEvent::Resized(size) => {
                screen.size = size.into();
                self.shell.resize(screen.size);
                self.shell.note_fullscreen(fullscreen::is_on(&screen.window, screen.size));
                screen.window.request_redraw();
            }
            WindowEvent::RedrawRequested => {
                let outcome = self.present();
                self.check(event_loop, outcome);
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            _ => {}
        }
        events.into_iter().for_each(|event| self.shell.handle(event));
        // A paste must land before the next key. Until the speaker is open, effects wait for it.
        if self.proxy.is_none() {
            self.shell.take_effects().into_iter().for_each(|effect| self.carry_out(effect));
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::Button { button, state } = event
            && cfg!(target_os = "linux")
        {
            self.wheel.note_x11_button(button, state);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_some() && !event_loop.exiting() {
            let outcome = self.turn().map(|flow| event_loop.set_control_flow(flow));
            self.check(event_loop, outcome);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // macOS ends the process as soon as this returns. Any failure is kept, for whoever asks last.
        let _ = self.finish();
        // The surface must go while the display is still connected.
        self.screen = None;
    }
}
