//! The real binary, on real files, with a real display, sound server and pad where it needs them.

#[cfg(all(feature = "desktop", target_os = "linux"))]
mod debugging;
#[cfg(all(feature = "desktop", target_os = "linux"))]
mod display;
mod headless;
#[cfg(all(feature = "desktop", target_os = "linux"))]
mod pad;
#[cfg_attr(not(all(feature = "desktop", target_os = "linux")), allow(dead_code))]
mod rig;
#[cfg(all(feature = "desktop", target_os = "linux"))]
mod speaker;
#[cfg(all(feature = "desktop", target_os = "linux"))]
mod window;
