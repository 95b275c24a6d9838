//! What remains only so that programs written for 0.1.0 keep compiling. Nothing in hotcart uses it.

/// `shell::game`, which is now [`Run`](crate::session::Run).
pub mod game {
    pub use crate::session::{Reloaded, Restarter};
    pub use crate::shell::Setup;

    #[deprecated = "use `session::Run`"]
    pub type Game = crate::session::Run;
}

use crate::cart::{Cart, GameEntry};
use crate::script::Host;
use crate::session::replay::Replay;
use crate::session::{Restarter, Run, RunOptions};
use crate::shell::Setup;

impl Run {
    #[doc(hidden)]
    #[deprecated = "use `Run::new`"]
    pub fn start(cart: Cart, setup: &Setup, games: Option<Vec<GameEntry>>) -> Run {
        Run::with_games(cart, setup.clone().into(), games)
    }

    #[doc(hidden)]
    #[deprecated = "use `Run::new`, with `Cart::launcher`"]
    pub fn launcher(setup: &Setup) -> Run {
        Run::new(Cart::launcher(), setup.clone().into())
    }

    #[doc(hidden)]
    #[deprecated = "use `Run::of_replay`"]
    pub fn replay(replay: Replay, cart: Cart, setup: &Setup) -> Run {
        Run::of_replay(replay, cart, setup.clone().into())
    }

    #[doc(hidden)]
    #[deprecated = "use `Run::start_again`"]
    pub fn restart(&mut self, setup: &Setup, by: Restarter) {
        self.options = RunOptions::from(setup.clone());
        self.start_again(by);
    }

    #[doc(hidden)]
    #[deprecated = "a run does this by itself"]
    pub fn follow_save_id(&mut self, setup: &Setup) {
        self.options = RunOptions::from(setup.clone());
        self.open_named_save();
    }
}

impl Host {
    #[doc(hidden)]
    #[deprecated = "unused pictures and sounds go by themselves when their room is needed"]
    pub fn forget_unused_media(&mut self) {}
}
