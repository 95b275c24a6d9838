//! Plays a game's sound on the default device, and outlives that device.
//!
//! Opening a device and rendering a sound both take longer than a frame, so the game only posts messages. A thread
//! keeps the device open and remembers what is playing, so that it can bring a new device to the same place.

mod active_voices;
mod device;
mod render_queues;

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use self::active_voices::ActiveVoices;
use self::device::Health;
pub use self::device::{DefaultDevice, Device, Feed};
use self::render_queues::RenderQueues;
use crate::machine::audio::{Command, Mixer};

const CHECK_EVERY: Duration = Duration::from_millis(500);
/// A device that has asked for no samples at this many checks running has gone; a sound server may sleep for two
/// seconds. Most errors say nothing: ALSA over PulseAudio reports hundreds while it plays well.
const MOST_SILENT_CHECKS: u32 = 5;
/// Long enough for the fade into a pause to be heard out.
const PAUSE_BEFORE_CLOSING: Duration = Duration::from_secs(1);
const FIRST_RETRY: Duration = Duration::from_millis(250);
const LONGEST_RETRY: Duration = Duration::from_secs(8);

/// The game's end of the speaker. No method waits.
pub struct Speaker(Sender<Message>);

enum Message {
    Commands(Vec<Command>),
    Reset,
    Paused(bool),
    Volumes([f32; 2]),
}

impl Speaker {
    /// Starts to open the default device. If there is none, one line goes to stderr and the game plays in silence.
    pub fn open() -> Speaker {
        Speaker::on(DefaultDevice, |line| crate::platform::terminal::eprintln!("hotcart: {line}"))
    }

    /// Starts to open `device`, and gives `report` a line each time that sound is lost.
    pub fn on(device: impl Device, report: impl Fn(&str) + Send + 'static) -> Speaker {
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || DeviceSupervisor::new(Box::new(device), Box::new(report)).run(&messages));
        Speaker(sender)
    }

    /// Passes on a tick's commands.
    pub fn send(&self, commands: Vec<Command>) {
        if !commands.is_empty() {
            self.post(Message::Commands(commands));
        }
    }

    /// Silences every voice and forgets the game's levels: for a restart, or before `resume_commands`.
    pub fn reset(&self) {
        self.post(Message::Reset);
    }

    /// Holds every voice where it is, or lets them go on. A pause of more than a second closes the device.
    pub fn set_paused(&self, paused: bool) {
        self.post(Message::Paused(paused));
    }

    /// Sets the player's own levels, from 0 to 1.
    pub fn set_volumes(&self, music: f32, effects: f32) {
        self.post(Message::Volumes([music, effects]));
    }

    fn post(&self, message: Message) {
        // It fails only if a driver has brought the thread down, and the game plays on without sound.
        let _ = self.0.send(message);
    }
}

/// An open device.
struct Line {
    _stream: Box<dyn Any>,
    mixer: Mixer,
    health: Arc<Health>,
    silent_checks: u32,
}

struct DeviceSupervisor {
    device: Box<dyn Device>,
    report: Box<dyn Fn(&str)>,
    line: Option<Line>,
    voices: ActiveVoices,
    queues: RenderQueues,
    volumes: [f32; 2],
    next_check: Instant,
    retry: Duration,
    reported: bool,
}

impl DeviceSupervisor {
    fn new(device: Box<dyn Device>, report: Box<dyn Fn(&str)>) -> DeviceSupervisor {
        DeviceSupervisor {
            device,
            report,
            line: None,
            voices: ActiveVoices::new(),
            queues: RenderQueues::new(),
            volumes: [1.0; 2],
            next_check: Instant::now(),
            retry: FIRST_RETRY,
            reported: false,
        }
    }

    fn run(mut self, messages: &Receiver<Message>) {
        loop {
            let asleep = self.voices.is_paused() && self.line.is_none();
            if !asleep && Instant::now() >= self.next_check {
                let wait = self.check();
                self.next_check = Instant::now() + wait;
            }
            let wait = if asleep { Duration::MAX } else { self.next_check.saturating_duration_since(Instant::now()) };
            match messages.recv_timeout(wait) {
                Ok(message) => self.handle(message),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    fn handle(&mut self, message: Message) {
        let mixer = self.line.as_mut().map(|line| &mut line.mixer);
        match message {
            Message::Commands(commands) => {
                self.voices.follow(&commands);
                if let Some(mixer) = mixer {
                    self.queues.order(&commands);
                    mixer.apply(&commands);
                }
            }
            Message::Reset => {
                self.voices.clear();
                mixer.into_iter().for_each(Mixer::reset);
            }
            Message::Paused(paused) => {
                if paused && !self.voices.is_paused() {
                    self.next_check = self.next_check.max(Instant::now() + PAUSE_BEFORE_CLOSING);
                }
                self.voices.set_paused(paused);
                mixer.into_iter().for_each(|mixer| mixer.set_paused(paused));
            }
            Message::Volumes(volumes @ [music, effects]) => {
                self.volumes = volumes;
                mixer.into_iter().for_each(|mixer| mixer.set_volumes(music, effects));
            }
        }
    }

    /// Opens or closes the device as needed, and says how long until the next check.
    fn check(&mut self) -> Duration {
        match &mut self.line {
            Some(line) if self.voices.is_paused() || line.health.is_outdated.load(Ordering::Relaxed) => {
                self.line = None;
                Duration::ZERO
            }
            Some(line) if line.health.called.swap(false, Ordering::Relaxed) => {
                (line.silent_checks, self.retry, self.reported) = (0, FIRST_RETRY, false);
                CHECK_EVERY
            }
            Some(line) if line.silent_checks < MOST_SILENT_CHECKS => {
                line.silent_checks += 1;
                CHECK_EVERY
            }
            Some(_) => self.give_up("the device has stopped"),
            None => match self.connect() {
                Ok(()) => CHECK_EVERY,
                Err(why) => self.give_up(&why),
            },
        }
    }

    fn connect(&mut self) -> Result<(), String> {
        let health = Arc::<Health>::default();
        let mut made = None;
        let stream = self.device.open(&mut |sample_rate, channels| {
            let (mixer, output) = Mixer::new(sample_rate);
            made = Some(mixer);
            Feed::new(output, channels, health.clone())
        })?;
        let mut mixer = made.ok_or("the device asked for no samples")?;
        let commands = self.voices.resume_commands();
        mixer.set_volumes(self.volumes[0], self.volumes[1]);
        self.queues.order(&commands);
        mixer.apply(&commands);
        self.line = Some(Line { _stream: stream, mixer, health, silent_checks: 0 });
        Ok(())
    }

    fn give_up(&mut self, why: &str) -> Duration {
        self.line = None;
        if !std::mem::replace(&mut self.reported, true) {
            (self.report)(&format!("playing without sound until there is a speaker ({why})"));
        }
        let wait = self.retry;
        self.retry = (wait * 2).min(LONGEST_RETRY);
        wait
    }
}
