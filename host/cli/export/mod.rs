//! `hotcart export`.

mod output;
mod own_copy;
mod page;
mod runtime;

use std::path::{Path, PathBuf};

use self::output::Output;
use self::runtime::{Runtime, System};
use super::{Failure, Outcome};
use crate::cart::{self, Cart};
use crate::machine::limits::MIB;
use crate::platform::terminal::{eprintln, println};
use crate::session::{Config, Session};

const EXAMPLES: &str = "\
Examples:
  hotcart export pong -o pong-game              An executable for this system
  hotcart export pong --windows -o pong.exe     One for Windows
  hotcart export pong --web -o site             A folder to put on any web server
  hotcart export pong --web -o pong.zip         The same as a zip, for itch.io
  hotcart export pong --mod fast -o fast-pong";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ExportArgs {
    /// A name, a folder or a .lua file
    game: String,
    /// The executable to write, or with --web the folder; NAME.zip zips either, and game.hotcart is the game alone
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Build in a mod; may be repeated
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
    /// Make a page that plays in browsers
    #[arg(long)]
    web: bool,
    /// Make an executable for Windows
    #[arg(long, conflicts_with = "web")]
    windows: bool,
    /// The player to use [default: the one beside hotcart, or in the data folder]
    #[arg(long, value_name = "FILE")]
    runtime: Option<PathBuf>,
}

/// Joins the game to a player, and writes them.
pub fn run(ExportArgs { game, output, mods, web, windows, runtime }: ExportArgs) -> Outcome {
    let cart = super::open(&game, &mods)?;
    let asked = if web { Some(System::Web) } else { windows.then_some(System::Windows) };
    let given = runtime.map(|path| Runtime::read(&path, asked.as_ref())).transpose().map_err(Failure::Usage)?;
    let system = given.as_ref().map(|runtime| runtime.system.clone()).or(asked).unwrap_or_else(System::this);
    let output = Output::choose(output, &system).map_err(Failure::Usage)?;
    let player = match given {
        _ if output.is_game_alone() => Vec::new(),
        Some(runtime) => runtime.bytes,
        None => player_for(&system)?,
    };

    let mut cart = started(cart)?;
    // A lone file takes only what has been read, so this comes before the bundle.
    let icon = cart.icon();
    for folder in cart.folders_outside_project() {
        eprintln!("Packing {}, which is outside the game's project.", folder.display());
    }
    let (bundle, count) = cart.bundle(&|path| !is_for_developers(path)).map_err(Failure::Failed)?;
    let written = if system == System::Web && !output.is_game_alone() {
        output.write_site(&page::files(&cart.manifest().map_err(Failure::Failed)?, icon.as_ref(), player, bundle))
    } else {
        output.write_file([player, bundle].concat(), &system)
    };
    let shown = output.path.display();
    let bytes = written.map_err(|error| Failure::Failed(format!("cannot write {shown}: {error}")))?;

    println!("Wrote {shown}: {:.1} MiB, with {count} files of the game.", bytes as f64 / MIB as f64);
    if let Some(file) = cart.lone_file() {
        eprintln!("It has only the files that {file} reads as it starts. To include more, make the game a folder.");
    }
    if let Some(hint) = hint(&output.path, &system) {
        eprintln!("{hint}");
    }
    Ok(())
}

/// The installed runtime for `system`. On its own system, hotcart can stand in for one.
fn player_for(system: &System) -> Result<Vec<u8>, Failure> {
    match Runtime::installed(system).map_err(Failure::Failed)? {
        Some(runtime) => Ok(runtime.bytes),
        None if *system == System::this() => {
            if cfg!(not(feature = "desktop")) {
                eprintln!("This hotcart was built without a window, so the exported game has none either.");
            }
            if !own_copy::CAN_DROP_GAMES {
                eprintln!(
                    "The export will hold the built-in games too. To leave them out, {}",
                    system.how_to_install()
                );
            }
            own_copy::make().map_err(|error| Failure::Failed(format!("cannot read hotcart's own file: {error}")))
        }
        None => Err(Failure::Failed(format!("there is no runtime for {system}; {}", system.how_to_install()))),
    }
}

/// What to say if the name suggests another system than the one that was exported for.
fn hint(path: &Path, system: &System) -> Option<String> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "exe" if *system != System::Windows => Some(format!("It runs only on {system}. For Windows, add --windows.")),
        "html" | "htm" | "wasm" | "zip" if *system != System::Web => {
            Some(format!("It runs only on {system}. For browsers, add --web."))
        }
        _ => None,
    }
}

/// The cart after a first tick, which has to go well, since players cannot mend an exported game.
fn started(cart: Cart) -> Result<Cart, Failure> {
    let mut session =
        Session::start(cart, Config { on_stuck: Some(super::play::last_resort(None, None)), ..Config::default() });
    let started = session.step(&[]).and_then(|()| session.draw());
    started.map_err(|fault| Failure::Failed(format!("the game does not start, so it was not exported\n{fault}")))?;
    Ok(session.cart().clone())
}

fn is_for_developers(path: &str) -> bool {
    const ENDINGS: [&str; 4] = ["_spec.lua", ".replay", ".actual.png", ".diff.png"];
    let is_stub = |name: &str| cart::built_in::files_under("scripts/types").any(|(stub, _)| stub == name);
    ENDINGS.iter().any(|ending| path.ends_with(ending))
        || path.split('/').any(|part| part == "goldens")
        || path.strip_prefix("types/").is_some_and(is_stub)
}
