//! Copying the heap, and putting it back.

use crate::Lua;

/// Closures, large and small tables, and coroutines that are suspended inside `pcall` and `gmatch`.
const WORLD: &str = "
local seed, sum, things, tasks, log = 1, 0, {}, {}, ''
local function roll(n) seed = (seed * 1103515245 + 12345) % 2147483648 return seed % n + 1 end
for i = 1, 5 do
  tasks[i] = coroutine.wrap(function()
    while true do pcall(function() for word in ('a bb ccc'):gmatch('%a+') do coroutine.yield(#word * i) end end) end
  end)
end
function play(ticks)
  for _ = 1, ticks do
    local hp = roll(100)
    things[{}], log = function() hp = hp - 1 return hp end, log:sub(-20000) .. ('x'):rep(roll(900))
    for key, hit in pairs(things) do sum, things[key] = (sum * 31 + hit()) % 1000000007, roll(20) > 1 and hit or nil end
    for _, task in ipairs(tasks) do sum = sum + task() + #log end
  end
  return sum
end";

#[test]
fn any_snapshot_gives_the_same_future_any_number_of_times() {
    let mut lua = Lua::new();
    lua.run(WORLD);
    let moments: Vec<_> = (0..4).map(|_| (lua.vm.snapshot(), lua.run("return play(40)"))).collect();
    for index in [2, 0, 3, 3, 1] {
        lua.run("play(7) ballast = ('x'):rep(1 << 20) collectgarbage()");
        assert!(lua.vm.restore(&moments[index].0));
        assert_eq!(lua.run("return play(40), ballast"), format!("{}, nil", moments[index].1));
    }
}

#[test]
fn memory_that_has_been_freed_since_comes_back() {
    let mut lua = Lua::new();
    lua.run("held = { ('x'):rep(1 << 20) } for i = 2, 2000 do held[i] = { i } end");
    let snapshot = lua.vm.snapshot();
    lua.run("held = nil collectgarbage() other = ('y'):rep(9 << 20)");
    assert!(lua.vm.restore(&snapshot));
    assert_eq!(
        lua.run("collectgarbage() return held[1]:match('^x*$'):len(), held[2000][1], other"),
        "1048576, 2000, nil"
    );
}

#[test]
fn a_snapshot_of_another_vm_is_refused() {
    let (mut lua, snapshot) = (Lua::new(), Lua::new().vm.snapshot());
    lua.run("n = 1");
    assert!(!lua.vm.restore(&snapshot));
    assert_eq!(lua.run("return n"), "1");
}
