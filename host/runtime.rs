//! The runtime: hotcart's player for one system, which `hotcart export` joins to a game.
#![cfg_attr(windows, windows_subsystem = "windows")]

/// `hotcart export` looks for this in the file, to learn what it has been given.
static STAMP: &str = concat!("\0hotcart runtime ", env!("CARGO_PKG_VERSION"), " for ", env!("HOTCART_TARGET"), "\0");

fn main() -> std::process::ExitCode {
    std::hint::black_box(STAMP);
    #[cfg(target_family = "wasm")]
    return hotcart::web::main();
    #[cfg(not(target_family = "wasm"))]
    hotcart::cli::player_main()
}
