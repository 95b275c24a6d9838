//! Random numbers. The range mapping and the noise are ours, so that no upgrade changes a sequence.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

/// One stream of random numbers.
#[derive(Clone, Debug)]
pub struct Rng {
    generator: Xoshiro256PlusPlus,
    seed: u64,
}

impl Rng {
    pub fn new(seed: u64) -> Rng {
        Rng { generator: Xoshiro256PlusPlus::seed_from_u64(seed), seed }
    }

    /// The stream that `_draw` gets at `tick`.
    pub fn for_drawing(seed: u64, tick: u64) -> Rng {
        Rng::new(scramble(!seed).wrapping_add(scramble(tick)))
    }

    /// A whole number from `low` to `high` inclusive, each as likely as any other.
    pub fn int(&mut self, low: i64, high: i64) -> i64 {
        let span = high.wrapping_sub(low) as u64;
        let mask = u64::MAX.checked_shr(span.leading_zeros()).unwrap_or(0);
        loop {
            let offset = self.generator.next_u64() & mask;
            if offset <= span {
                return low.wrapping_add(offset as i64);
            }
        }
    }

    /// A number from 0 up to, but never, 1.
    pub fn float(&mut self) -> f64 {
        (self.generator.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Smooth noise from 0 to 1, with features about one unit across. It depends on the seed alone.
    pub fn noise(&self, x: f64, y: f64) -> f64 {
        let (left, top) = (x.floor(), y.floor());
        let corner = |right: i64, down: i64| {
            let (column, row) = ((left as i64).wrapping_add(right), (top as i64).wrapping_add(down));
            let bits = scramble(scramble(self.seed ^ scramble(column as u64)).wrapping_add(row as u64));
            let signed = |shift: u32| f64::from((bits >> shift) as i16) / 32768.0;
            // A height as well as a slope, or the noise would be 0.5 at every whole number.
            0.6 * signed(0) + signed(16) * (x - left - right as f64) + signed(32) * (y - top - down as f64)
        };
        let blend = |a: f64, b: f64, t: f64| a + (b - a) * t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
        let along = |down| blend(corner(0, down), corner(1, down), x - left);
        (0.5 + 0.55 * blend(along(0), along(1), y - top)).clamp(0.0, 1.0)
    }

    /// A number that tells this stream, at this point, from any other.
    pub fn fingerprint(&self) -> u64 {
        let mut ahead = self.generator.clone();
        scramble(ahead.next_u64() ^ self.seed) ^ ahead.next_u64()
    }
}

/// SplitMix64's mixing step.
fn scramble(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
