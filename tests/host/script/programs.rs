//! Random small programs, made of the ways that people keep state in Lua.

use hotcart::machine::rng::Rng;

/// Everything that a program has seen, and where its random stream stands.
pub const DIGEST: &str = "table.concat(log, ' ') .. rng.int(1, 1e9)";

const PATHS: [&str; 3] = ["main.lua", "early.lua", "late.lua"];

/// A declaration, and what a tick does with it. `@` makes names unique, and `$` is a number that can be edited.
const PARTS: &[(&str, &str)] = &[
    ("local n@ = $", "n@ = n@ + 1 note(n@)"),
    ("g@ = $", "g@ = g@ * 2 % 1000 note(g@)"),
    ("local K@ <const> = $", "note(K@)"),
    ("local t@ = { x = $, inner = { y = 0 } }", "t@.inner.y = t@.inner.y + t@.x note(t@.inner.y)"),
    ("local a@ = { n = $ } local b@ = a@", "b@.n = b@.n + 1 note(a@.n) if rng.chance(0.1) then b@ = { n = 0 } end"),
    ("local a@, b@ = { n = $ }, { n = 0 } local on@ = a@", "on@.n = on@.n + 1 note(on@.n) on@ = rng.pick({ a@, b@ })"),
    (
        "local deck@ = { $, 'b', 'c', 'c', 'e' }",
        "note(table.remove(deck@, 1)) if rng.chance(0.5) then deck@[#deck@ + 1] = 'x' end",
    ),
    ("local cards@ = rng.shuffle({ $, 200, 300, 400 })", "note(rng.shuffle(cards@)[1])"),
    (
        "local foes@ = { { hp = $ }, { hp = 5 }, { hp = 5 } }",
        "local f = rng.pick(foes@) f.hp = f.hp - 1 note(f.hp) rng.shuffle(foes@)",
    ),
    (
        "local set@ = {} for i = 1, 4 do set@[{ i + $ }] = i end",
        "local k = next(set@) if k then note(k[1]) set@[k] = nil end",
    ),
    ("local id@ do local n = $ id@ = function() n = n + 1 return n end end", "note(id@())"),
    (
        "local function make@(n) return function() n = n + 1 return n end end local c@ = { make@($), make@(0) }",
        "note(rng.pick(c@)())",
    ),
    (
        "local C@ = {} C@.__index = C@ function C@:go() self.x = self.x + $ return self.x end \
         local o@ = { setmetatable({ x = 0 }, C@) }",
        "o@[#o@ + 1] = setmetatable({ x = 1 }, C@) note(rng.pick(o@):go())",
    ),
    (
        "local on@, off@ local s@ function on@() note($) s@ = off@ end function off@() note(0) s@ = on@ end s@ = on@",
        "s@()",
    ),
    (
        "local function f@() return $ end local function h@() return 0 end local by@ = { [f@] = 0, [h@] = 0 }",
        "for f, n in pairs(by@) do by@[f] = n + 1 note(f() + n) end",
    ),
    (
        "local beats@ = 0 local t@ = timer.every(3 / 60, function() beats@ = beats@ + $ end)",
        "note(beats@) if rng.chance(0.02) then t@:cancel() end",
    ),
    ("local w@ = $ timer.spawn(function() for i = 1, 99 do timer.wait(2 / 60) w@ = w@ + i end end)", "note(w@)"),
    ("local box@ = { x = 0, y = $ } timer.tween(box@, 0.5, { x = 9 }, 'quad_out')", "note(box@.x + box@.y)"),
    ("local co@ = coroutine.wrap(function() for i = 1, 999 do coroutine.yield(i + $) end end)", "note(co@())"),
    ("local dice@ = rng.new($) local first@ = dice@:int(1, 99)", "note(first@ + dice@:int(1, 99))"),
    ("local roll@, began@ = rng.int(1, 999) + $, timer.tick()", "note(roll@ + began@)"),
    (
        "local ring@ = { v = $ } ring@.next = { v = 0, next = ring@ }",
        "ring@ = ring@.next ring@.v = ring@.v + 1 note(ring@.v)",
    ),
    ("local name@ = tostring({}) .. $", "note(name@) name@ = tostring({})"),
    ("shared.count = shared.count + $ local seen@ = shared.count", "shared.count = shared.count + 1 note(seen@)"),
    ("local best@ = save.load().best or $", "note(best@) save.store({ best = rng.int(1, 99) })"),
];

#[derive(Clone)]
struct Part {
    id: usize,
    file: usize,
    kind: usize,
    number: i64,
}

#[derive(Clone)]
pub struct Program {
    parts: Vec<Part>,
    made: usize,
}

impl Program {
    pub fn random(rng: &mut Rng) -> Program {
        let mut program = Program { parts: Vec::new(), made: 0 };
        (0..rng.int(3, 10)).for_each(|_| program.insert(rng));
        program
    }

    fn insert(&mut self, rng: &mut Rng) {
        self.made += 1;
        let (file, kind) = (rng.int(0, 2) as usize, rng.int(0, PARTS.len() as i64 - 1) as usize);
        let place = rng.int(0, self.parts.len() as i64) as usize;
        self.parts.insert(place, Part { id: self.made, file, kind, number: rng.int(1, 99) });
    }

    fn any_part(&self, rng: &mut Rng) -> usize {
        rng.int(0, self.parts.len() as i64 - 1) as usize
    }

    pub fn edit_number(&mut self, rng: &mut Rng) {
        let index = self.any_part(rng);
        self.parts[index].number += 1000;
    }

    /// Changes a number, or adds or deletes a part.
    pub fn edit(&mut self, rng: &mut Rng) {
        match rng.int(0, 2) {
            0 if self.parts.len() > 1 => _ = self.parts.remove(self.any_part(rng)),
            1 => self.insert(rng),
            _ => self.edit_number(rng),
        }
    }

    /// `main.lua`, a module that it requires as it loads, and one that it first requires during play.
    pub fn files(&self) -> [(&'static str, String); 3] {
        [0, 1, 2].map(|file| {
            let lines = |pick: fn(&(&'static str, &'static str)) -> &'static str| -> String {
                let fill = |part: &Part| {
                    pick(&PARTS[part.kind]).replace('@', &part.id.to_string()).replace('$', &part.number.to_string())
                        + "\n"
                };
                self.parts.iter().filter(|part| part.file == file).map(fill).collect()
            };
            let (declarations, steps) = (lines(|part| part.0), lines(|part| part.1));
            let text = match file {
                0 => format!(
                    "log, shared = {{}}, {{ count = 0 }}\nfunction note(value) log[#log + 1] = tostring(value) end\n\
                     local early = require('early')\n{declarations}function _update()\n{steps}early()\n\
                     if timer.tick() > 7 then require('late')() end\nend"
                ),
                _ => format!("{declarations}return function()\n{steps}end"),
            };
            (PATHS[file], text)
        })
    }
}
