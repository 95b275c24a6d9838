//! The sound device, through cpal.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig};

use crate::machine::audio::Output;

/// Samples converted at once.
const SCRATCH_SAMPLES: usize = 4096;
/// A buffer of about a tick is too short to be heard as lag, and long enough to survive a busy machine.
const BUFFERS_A_SECOND: u32 = 50;

/// Somewhere to play.
pub trait Device: Send + 'static {
    /// Starts to play from the feed for its sample rate and channels, until the result is dropped.
    fn open(&mut self, feed_for: &mut dyn FnMut(u32, u16) -> Feed) -> Result<Box<dyn Any>, String>;
}

/// What a device's callback takes its samples from.
pub struct Feed {
    output: Output,
    channels: u16,
    scratch: Vec<f32>,
    health: Arc<Health>,
}

/// What a device's callbacks tell the thread that keeps it open.
#[derive(Default)]
pub(super) struct Health {
    /// Set by each call for samples.
    pub called: AtomicBool,
    pub is_outdated: AtomicBool,
}

impl Feed {
    pub(super) fn new(output: Output, channels: u16, health: Arc<Health>) -> Feed {
        let channels = channels.max(1);
        Feed { output, channels, scratch: vec![0.0; SCRATCH_SAMPLES.next_multiple_of(channels.into())], health }
    }

    /// A function to call, from any thread, when the device must be opened again though it may still be playing.
    pub fn reopener(&self) -> impl Fn() + Send + use<> {
        let health = self.health.clone();
        move || health.is_outdated.store(true, Ordering::Relaxed)
    }

    /// Fills `out` with whole interleaved frames, in the device's own type of sample.
    pub fn fill<T: FromSample<f32>>(&mut self, out: &mut [T]) {
        self.health.called.store(true, Ordering::Relaxed);
        for out in out.chunks_mut(self.scratch.len()) {
            let mixed = &mut self.scratch[..out.len()];
            self.output.render(mixed, self.channels);
            out.iter_mut().zip(mixed).for_each(|(out, sample)| *out = T::from_sample_(*sample));
        }
    }
}

/// Whichever device is the system's default each time that it is opened.
pub struct DefaultDevice;

impl Device for DefaultDevice {
    fn open(&mut self, feed_for: &mut dyn FnMut(u32, u16) -> Feed) -> Result<Box<dyn Any>, String> {
        // Left alone, ALSA prints a dozen lines for each failure. This collects them, for this thread only.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();

        let device = cpal::default_host().default_output_device().ok_or("no device was found")?;
        let offered = device.default_output_config().map_err(describe)?;
        let start = match offered.sample_format() {
            SampleFormat::U8 => start::<u8>,
            SampleFormat::I8 => start::<i8>,
            SampleFormat::U16 => start::<u16>,
            SampleFormat::I16 => start::<i16>,
            SampleFormat::U24 => start::<cpal::U24>,
            SampleFormat::I24 => start::<cpal::I24>,
            SampleFormat::U32 => start::<u32>,
            SampleFormat::I32 => start::<i32>,
            SampleFormat::U64 => start::<u64>,
            SampleFormat::I64 => start::<i64>,
            SampleFormat::F32 => start::<f32>,
            SampleFormat::F64 => start::<f64>,
            other => return Err(format!("the device wants {other} samples")),
        };
        let mut try_with = |buffer_size| {
            let config = StreamConfig { buffer_size, ..offered.config() };
            start(&device, config, feed_for(offered.sample_rate(), offered.channels()))
        };
        let short = BufferSize::Fixed(offered.sample_rate() / BUFFERS_A_SECOND);
        Ok(Box::new(try_with(short).or_else(|_| try_with(BufferSize::Default)).map_err(describe)?))
    }
}

fn start<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    mut feed: Feed,
) -> Result<cpal::Stream, cpal::Error> {
    // This is how Windows says that the default device is now another.
    let reopen = feed.reopener();
    let on_error = move |error: cpal::Error| {
        if error.kind() == cpal::ErrorKind::StreamInvalidated {
            reopen();
        }
    };
    let stream = device.build_output_stream(config, move |out: &mut [T], _: &_| feed.fill(out), on_error, None)?;
    stream.play()?;
    Ok(stream)
}

fn describe(error: cpal::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().trim_end_matches('.').into()
}
