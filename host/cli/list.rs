//! `hotcart list`.

use std::path::Path;

use super::{BOLD, DIM, ERROR, Outcome};
use crate::cart;
use crate::platform::terminal::{Style, on_one_line, println};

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
        let plain = Style(anstyle::Style::new());
        let (style, about) = match (&game.problem, game.description.as_str()) {
            (Some(problem), _) => (ERROR, problem.clone()),
            (None, "") => (plain, game.title.clone()),
            (None, description) => (plain, format!("{}: {}", game.title, description.trim())),
        };
        let [name, place, about] = [&game.name, &place(game), &about.replace('\n', " ")].map(|text| on_one_line(text));
        println!("{BOLD}{name:name_width$}{BOLD:#}  {DIM}{place:place_width$}{DIM:#}  {style}{about}{style:#}");
    }
    Ok(())
}
