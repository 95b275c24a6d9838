//! Chooses at run time between the loops of [`blend`] and their AVX2 twins.
//!
//! The twins are safe code. All that is unsafe is calling one, which needs a CPU that has AVX2.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
#[path = "avx2.rs"]
mod avx2;

use super::blend::{self, Block, Trace, Walk};
use super::modes::{Mixer, Paint};

/// The set of pixel loops in use. Each method is described in [`blend`].
#[derive(Clone, Copy)]
pub struct Blender {
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    avx2: bool,
}

macro_rules! dispatch {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {$(
        #[inline]
        pub fn $name(self, $($argument: $type),*) {
            #[cfg(target_arch = "x86_64")]
            if self.avx2 {
                // SAFETY: only `fastest` sets the flag, having found AVX2 on this CPU.
                return unsafe { avx2::$name($($argument),*) };
            }
            blend::$name($($argument),*)
        }
    )*};
}

impl Blender {
    pub fn portable() -> Self {
        Self { avx2: false }
    }

    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            return Self { avx2: true };
        }
        Self::portable()
    }

    dispatch! {
        fill(target: &mut [u32], block: Block, pixel: u32);
        blend_fill(target: &mut [u32], block: Block, pixel: u32);
        stamp(target: &mut [u32], block: Block, mask: &[u8], mask_stride: usize, pixel: u32);
        blit(target: &mut [u32], block: Block, source: &[u32], source_stride: usize);
        combine(target: &mut [u32], block: Block, paint: Paint, mixer: Mixer);
        tint(row: &mut [u32], tint: u32);
        reverse(row: &mut [u32], pixels: &[u32]);
        mix(row: &mut [u32], other: &[u32], weights: &[u8]);
        trace(target: &mut [u32], line: Trace, pixel: u32);
        filter(row: &mut [u32], source: &[u32], stride: usize, x: Walk<32>, y: Walk<32>);
    }
}
