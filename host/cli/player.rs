//! How an exported game starts.

use std::io::IsTerminal;
use std::path::Path;

use super::{Failure, Outcome, run};
use crate::cart::{self, Cart, GAME_FILE, MAIN, built_in};

const NOTICE: &str = r#"function _draw()
  gfx.clear("black")
  gfx.text(data.text("problem.txt"), 40, 120, "white", { size = 18, width = 560, align = "center" })
end"#;

/// Whether this program is an exported game, even one that has been cut short.
pub fn is_this_program() -> bool {
    built_in::is_empty() || std::env::current_exe().is_ok_and(|program| cart::is_export(&program))
}

/// Plays the game that is on the end of this program, or else beside it.
pub fn run() -> Outcome {
    let program = std::env::current_exe().map_err(|error| format!("cannot find this program's own file: {error}"));
    match program.and_then(|program| game_of(&program)) {
        Ok(cart) => run::play_exported(cart),
        Err(problem) => {
            // Someone who started it with a click has no terminal to read, and is told in a window if there can be one.
            if std::env::args_os().len() == 1 && !std::io::stderr().is_terminal() {
                run::play_exported(Cart::from_files([(MAIN, NOTICE), ("problem.txt", &problem)])).ok();
            }
            Err(Failure::Failed(problem))
        }
    }
}

fn game_of(program: &Path) -> Result<Cart, String> {
    if let Some(cart) = Cart::bundled_in(program)? {
        return Ok(cart);
    }
    Cart::bundled_in(&program.with_file_name(GAME_FILE))?.ok_or_else(|| {
        let shown = program.display();
        format!("{shown} has no whole game in it, and no whole {GAME_FILE} beside it, so it is damaged; copy it again")
    })
}
