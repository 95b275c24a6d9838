//! `hotcart list`.

use std::path::Path;

use anstream::println;

use super::{BOLD, DIM, ERROR, Outcome};
use crate::cart;

/// Prints a line for each game: its name, where it is, its title and its description.
pub fn run() -> Outcome {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    let place = |game: &cart::GameEntry| match &game.folder {
        Some(folder) => Path::new(".").join(folder.strip_prefix(&here).unwrap_or(folder)).display().to_string(),
        None => "built in".to_string(),
    };
    let games = cart::games();
    let name_width = games.iter().map(|game| game.name.chars().count()).max().unwrap_or(0);
    let place_width = games.iter().map(|game| place(game).chars().count()).max().unwrap_or(0);
    for game in &games {
        let about = match (&game.problem, game.description.as_str()) {
            (Some(problem), _) => format!("{ERROR}{problem}{ERROR:#}"),
            (None, "") => game.title.clone(),
            (None, description) => format!("{}: {}", game.title, description.trim().replace('\n', " ")),
        };
        println!("{BOLD}{:name_width$}{BOLD:#}  {DIM}{:place_width$}{DIM:#}  {about}", game.name, place(game));
    }
    Ok(())
}
