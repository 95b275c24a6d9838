//! Memory over many reloads and long play.

use super::{eval, start, step, write};

fn collected_bytes(session: &mut hotcart::session::Session) -> usize {
    eval(session, "collectgarbage() collectgarbage()");
    session.lua_bytes()
}

#[test]
fn a_thousand_reloads_leave_memory_flat() {
    let source = |speed: u32| {
        format!(
            "local SPEED, total = {speed}, 0
             local Ship = {{}}
             Ship.__index = Ship
             function Ship:fly() self.x = self.x + SPEED + {speed} end
             local ships, dice = {{ setmetatable({{ x = 0 }}, Ship) }}, rng.new(1)
             local walk = coroutine.wrap(function() while true do coroutine.yield() end end)
             timer.every({speed}, function() total = total + dice:int(1, 6) end)
             timer.spawn(function() while true do timer.wait(1) end end)
             function _update() ships[1]:fly() walk() total = total + require('late').step end"
        )
    };
    let mut session = start("");
    session.cart_mut().write("late.lua", "return { step = 1 }");
    let mut after_warming = 0;
    for round in 1..=1000 {
        write(&mut session, "main.lua", &source(round)).unwrap_or_else(|fault| panic!("{fault}"));
        step(&mut session, 1);
        if round == 50 {
            after_warming = collected_bytes(&mut session);
        }
    }
    assert_eq!(eval(&mut session, "ships[1].x"), (1000 * 1001_i64).into());
    let at_end = collected_bytes(&mut session);
    assert!(at_end < after_warming + 20_000, "{after_warming} bytes grew to {at_end}");
}
