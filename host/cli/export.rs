//! `hotcart export`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::{eprintln, println};

use super::{Failure, Outcome};
use crate::cart::{self, Cart};
use crate::machine::limits::MIB;
use crate::session::{Config, Session};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hotcart export pong -o pong-game\n  hotcart export pong --mod fast -o fast-pong")]
pub struct ExportArgs {
    /// A name, a folder or a .lua file
    game: String,
    /// The executable to write, for this operating system
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Build in a mod; may be repeated
    #[arg(long = "mod", value_name = "DIR")]
    mods: Vec<PathBuf>,
}

/// Writes a copy of this executable with the game on its end.
pub fn run(ExportArgs { game, mut output, mods }: ExportArgs) -> Outcome {
    let cart = super::open(&game, &mods)?;
    if output.extension().is_none() {
        output.set_extension(std::env::consts::EXE_EXTENSION);
    }
    let shown = output.display();
    if output.exists() && !(output.is_file() && cart::is_export(&output)) {
        return Err(Failure::Usage(format!("{shown} exists and is not an exported game; give -o another name")));
    }

    let cart = started(cart)?;
    let (bundle, count) = cart.bundle(&|path| !is_for_developers(path)).map_err(Failure::Failed)?;
    let bytes = write(&output, &bundle).map_err(|error| Failure::Failed(format!("cannot write {shown}: {error}")))?;

    println!("Wrote {shown}: {:.1} MiB, with {} files of the game.", bytes as f64 / MIB as f64, count);
    if let Some(file) = cart.lone_file() {
        eprintln!("It has only the files that {file} reads as it starts. To include more, make the game a folder.");
    }
    if cfg!(not(feature = "desktop")) {
        eprintln!("This hotcart was built without a window, so the exported game has none either.");
    }
    Ok(())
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

/// Gives the size in bytes. The file appears whole or not at all, and may replace an export that is being played.
fn write(output: &Path, bundle: &[u8]) -> io::Result<u64> {
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut host = fs::File::open(std::env::current_exe()?)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    let host_bytes = io::copy(&mut host, file.as_file_mut())?;
    file.write_all(bundle)?;
    #[cfg(unix)]
    file.as_file().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    file.persist(output)?;
    Ok(host_bytes + bundle.len() as u64)
}
