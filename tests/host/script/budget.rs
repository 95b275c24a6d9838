//! What the time budget leaves out.

use std::time::{Duration, Instant};

use hotcart::session::Config;

use super::start_files;

#[test]
fn the_time_that_an_svg_takes_to_rasterise_when_it_is_first_drawn() {
    const BUDGET: Duration = Duration::from_millis(200);
    let main = "local art = gfx.image('a.svg', { width = 900 })
                function _draw() gfx.draw(art, -450, -450) for _ = 1, 100 do end end";
    // Every draw must succeed. The picture grows until one has taken well over the budget, however fast the machine.
    for circles in (0..12).map(|power| 4 << power) {
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 18 18'>
             <filter id='f'><feGaussianBlur stdDeviation='1'/></filter>{}</svg>",
            "<circle cx='9' cy='9' r='9' fill='red' filter='url(#f)'/>".repeat(circles)
        );
        let mut session =
            start_files(&[("main.lua", main), ("a.svg", &svg)], Config { budget: BUDGET, ..Config::default() });
        let began = Instant::now();
        session.draw().unwrap_or_else(|fault| panic!("{fault}"));
        assert_eq!(session.screen().rgb(0, 0), 0xff0000);
        if began.elapsed() > BUDGET * 3 {
            return;
        }
    }
    panic!("no picture took longer than the budget");
}
