//! Turns the mix down just before it would clip, so that many voices at once get no harsher than one.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// Under 1, because the remembered peak sinks a little while the frame that made it is still on its way out.
const CEILING: f32 = 0.95;
const LOOKAHEAD_FRAMES: usize = 64;
const RECOVERY_SECONDS: f32 = 0.2;

/// Delays the signal, and gives each frame the mean of the gains called for while it waited.
pub struct Limiter {
    waiting: [(Frame, f32); LOOKAHEAD_FRAMES],
    next: usize,
    gain_sum: f64,
    peak: f32,
    sink: f32,
}

impl Limiter {
    pub fn new(sample_rate: u32) -> Limiter {
        Limiter {
            waiting: [(Frame::ZERO, 1.0); LOOKAHEAD_FRAMES],
            next: 0,
            gain_sum: LOOKAHEAD_FRAMES as f64,
            peak: CEILING,
            sink: 1.0 - 1.0 / (RECOVERY_SECONDS * sample_rate as f32),
        }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], _frame_seconds: f64, _info: &Info) {
        for frame in frames {
            self.peak = (self.peak * self.sink).max(frame.left.abs()).max(frame.right.abs()).max(CEILING);
            let gain = CEILING / self.peak;
            let (oldest, oldest_gain) = std::mem::replace(&mut self.waiting[self.next], (*frame, gain));
            *frame = oldest * (self.gain_sum / LOOKAHEAD_FRAMES as f64) as f32;
            self.gain_sum += f64::from(gain) - f64::from(oldest_gain);
            self.next = (self.next + 1) % LOOKAHEAD_FRAMES;
        }
    }
}
