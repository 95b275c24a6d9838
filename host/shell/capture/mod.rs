//! Screenshots, GIFs and WAVs of a run.

mod draft;
pub mod gif;
mod palette;
mod recent;

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

pub(super) use recent::RecentGif;

use self::draft::Draft;
use self::gif::{GifWriter, TICKS_PER_FRAME};
use crate::cart::picture::encode_png;
use crate::cart::sound::WavFile;
use crate::machine::audio::{Command, Recorder};
use crate::machine::gfx::Bitmap;
#[doc(hidden)]
pub use crate::released::write_recent_gif;
use crate::session::Profile;

/// Frames that may wait for the GIF's thread before the game has to.
const FRAMES_WAITING: usize = 32;

/// The files to capture a run in.
#[derive(Clone, Debug, Default)]
pub struct CapturePaths {
    /// A PNG of the last frame.
    pub screenshot: Option<PathBuf>,
    /// All the sound.
    pub wav: Option<PathBuf>,
    /// Every second frame.
    pub gif: Option<PathBuf>,
}

/// Captures in progress. The default captures nothing.
#[derive(Default)]
pub struct Captures {
    screenshot: Option<PathBuf>,
    wav: Option<Wav>,
    gif: Option<Gif>,
    profile: Option<(PathBuf, Profile)>,
    ticks: u64,
}

struct Wav {
    path: PathBuf,
    draft: Draft,
    recorder: Recorder,
    commands: Vec<Command>,
    /// After a failed write, its error, which is given at the end.
    file: io::Result<WavFile>,
}

struct Gif {
    path: PathBuf,
    draft: Draft,
    frames: SyncSender<Bitmap>,
    encoder: JoinHandle<io::Result<()>>,
}

impl Captures {
    /// Starts the files, so that a bad path is found before the run and not after it.
    pub fn create(paths: &CapturePaths) -> Result<Captures, String> {
        for path in [&paths.screenshot, &paths.wav, &paths.gif].into_iter().flatten() {
            check_writable(path)?;
        }
        let mut captures = Captures { screenshot: paths.screenshot.clone(), ..Captures::default() };
        if let Some(path) = paths.wav.clone() {
            let draft = Draft::of(&path).map_err(|error| cannot_write(&path, error))?;
            let file = WavFile::create(draft.path()).map_err(|error| cannot_write(&path, error))?;
            captures.wav = Some(Wav { path, draft, recorder: Recorder::new(), commands: Vec::new(), file: Ok(file) });
        }
        if let Some(path) = paths.gif.clone() {
            let draft = Draft::of(&path).map_err(|error| cannot_write(&path, error))?;
            let file = File::create(draft.path()).map_err(|error| cannot_write(&path, error))?;
            let (frames, waiting) = mpsc::sync_channel(FRAMES_WAITING);
            captures.gif = Some(Gif { path, draft, frames, encoder: thread::spawn(move || write_gif(file, waiting)) });
        }
        Ok(captures)
    }

    /// Also writes a profile, for speedscope.
    pub fn with_profile(self, path: Option<PathBuf>) -> Result<Captures, String> {
        path.as_deref().map_or(Ok(()), check_writable)?;
        Ok(Captures { profile: path.map(|path| (path, Profile::default())), ..self })
    }

    pub fn wants_profile(&self) -> bool {
        self.profile.is_some()
    }

    pub fn add_profile(&mut self, part: &Profile) {
        self.profile.iter_mut().for_each(|(_, profile)| profile.add(part));
    }

    /// Whether the tick that has just run has to be drawn before [`Captures::add_tick`].
    pub fn wants_frame(&self) -> bool {
        self.gif.is_some() && self.ticks.is_multiple_of(TICKS_PER_FRAME)
    }

    /// Whether the last tick has to be drawn before [`Captures::finish`].
    pub fn wants_last_frame(&self) -> bool {
        self.screenshot.is_some() || self.gif.is_some()
    }

    /// Takes what the game asks of the mixer, which is heard from the start of the next tick that is added.
    pub fn add_sound(&mut self, commands: &[Command]) {
        self.wav.iter_mut().for_each(|wav| wav.commands.extend_from_slice(commands));
    }

    /// Adds a sixtieth of a second, and its picture.
    pub fn add_tick(&mut self, picture: &Bitmap) {
        if let Some(Wav { recorder, commands, file, .. }) = &mut self.wav {
            let samples = recorder.tick(&std::mem::take(commands));
            if let Some(Err(error)) = file.as_mut().ok().map(|file| file.write(samples)) {
                *file = Err(error);
            }
        }
        if let Some(gif) = self.gif.as_ref().filter(|_| self.wants_frame()) {
            // The thread stops listening only after an error, which `finish` gives.
            gif.frames.send(picture.clone()).ok();
        }
        self.ticks += 1;
    }

    /// Stops every sound, as the game has been restarted or rewound.
    pub fn silence(&mut self) {
        if let Some(wav) = &mut self.wav {
            wav.commands.clear();
            wav.recorder.reset();
        }
    }

    /// Ends the files, with `picture` as the last frame. One that fails does not keep the others from being written.
    pub fn finish(self, picture: &Bitmap) -> Result<(), String> {
        let screenshot = self.screenshot.map(|path| write_file(&path, &encode_png(picture)));
        let wav = self.wav.map(|Wav { path, draft, file, .. }| {
            file.and_then(WavFile::finish).and_then(|()| draft.finish()).map_err(|error| cannot_write(&path, error))
        });
        let gif = self.gif.map(|Gif { path, draft, frames, encoder }| {
            if self.ticks == 0 {
                frames.send(picture.clone()).ok();
            }
            drop(frames);
            let written = encoder.join().unwrap_or_else(|_| Err(io::Error::other("the encoder failed")));
            written.and_then(|()| draft.finish()).map_err(|error| cannot_write(&path, error))
        });
        let profile = self.profile.map(|(path, profile)| {
            write_file(&path, profile.to_speedscope(&path.file_stem().unwrap_or_default().to_string_lossy()).as_bytes())
        });
        [screenshot, wav, gif, profile].into_iter().flatten().collect()
    }
}

pub(crate) fn write_gif_file(path: &Path, frames: impl IntoIterator<Item = Bitmap>) -> Result<(), String> {
    File::create(path).and_then(|file| write_gif(file, frames)).map_err(|error| cannot_write(path, error))
}

fn write_gif(file: File, frames: impl IntoIterator<Item = Bitmap>) -> io::Result<()> {
    let mut frames = frames.into_iter().peekable();
    let Some(first) = frames.peek() else { return Ok(()) };
    let mut writer = GifWriter::new(BufWriter::new(file), (first.width(), first.height()))?;
    frames.try_for_each(|frame| writer.add(&frame))?;
    writer.finish()
}

/// Makes the folder for `path`, and says so if the file could not be written there. A file that is there is left alone.
pub fn check_writable(path: &Path) -> Result<(), String> {
    let check = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let existed = path.symlink_metadata().is_ok();
        File::options().append(true).create(true).open(path)?;
        if existed { Ok(()) } else { fs::remove_file(path) }
    };
    check().map_err(|error| cannot_write(path, error))
}

/// Writes a file, and the folders above it. If that fails, the file is as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), String> {
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let draft = Draft::of(path)?;
        fs::write(draft.path(), bytes).and_then(|()| draft.finish())
    };
    write().map_err(|error| cannot_write(path, error))
}

/// Makes an empty file `STEM-001.EXTENSION` in `folder`, with the first number that is free, and returns its path.
pub fn claim_name(folder: &Path, stem: &str, extension: &str) -> Result<PathBuf, String> {
    fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?;
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("{stem}-{number:03}.{extension}"));
        match File::create_new(&path) {
            Ok(_) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(cannot_write(&path, error)),
        }
    }
}

fn cannot_write(path: &Path, error: io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}
