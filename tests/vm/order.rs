//! `pairs` and `next`.

use crate::Lua;

const WALKS: &str = "
function by_pairs(t) local s = {} for _, v in pairs(t) do s[#s + 1] = v end return table.concat(s, ' ') end
function by_next(t) local s = {} for _, v in next, t do s[#s + 1] = v end return table.concat(s, ' ') end
function walked(t) assert(by_pairs(t) == by_next(t)) return by_pairs(t) end";

fn lua() -> Lua {
    let mut lua = Lua::new();
    lua.run(WALKS);
    lua
}

#[test]
fn keys_come_as_numbers_strings_booleans_and_then_objects_as_they_were_made() {
    let code = "local f, t, h, c, w = function() end, {}, thing(), coroutine.create(print), coroutine.wrap(print)
        return walked({ [w] = 12, [c] = 11, [h] = 10, [t] = 9, [f] = 8, [true] = 7, [false] = 6, b = 5, ab = 4,
                        [2 ^ 60] = 3, [1.5] = 2, [-1] = 1 })";
    assert_eq!(lua().run(code), r#""1 2 3 4 5 6 7 8 9 10 11 12""#);
}

#[test]
fn numbers_that_a_float_cannot_tell_apart_and_strings_that_start_alike_are_in_order() {
    let code = "local most, least = math.maxinteger, math.mininteger
        local keys = { -math.huge, -2 ^ 64, least, least + 1, -(1 << 53) - 1, -2 ^ 53, -1.5, -1, -1e-300, 0, 1e-300, 1,
                       2 ^ 53, (1 << 53) + 1, most - 1024, most - 512, most - 1, most, 2 ^ 63, math.huge,
                       '', '\\0', '\\0\\0', 'a', 'a\\0', 'abcdefg', 'abcdefg\\0', 'abcdefgh', 'abcdefgh\\0', 'abcdefghi',
                       ('abcdefghi'):rep(9), 'b', '\\255' }
        local all = {}
        for place, key in ipairs(keys) do
          all[key] = place
          if place > 1 then assert(walked({ [key] = 2, [keys[place - 1]] = 1 }) == '1 2', place) end
        end
        return walked(all)";
    let places: Vec<_> = (1..=33).map(|place: u8| place.to_string()).collect();
    assert_eq!(lua().run(code), format!("{:?}", places.join(" ")));
}

#[test]
fn a_walk_never_comes_to_a_key_that_was_added_on_the_way() {
    let code = "for _, t in ipairs({ { 1, 2, 3, nil }, { 1, nil, 3, 4 }, { [1] = 1, [2] = 2, [3] = 3 }, { a = 1, b = 2, c = 3 } }) do
          local seen = 0
          for _ in pairs(t) do t[2], t[4], t.z, seen = 2, 4, 5, seen + 1 end
          assert(seen == 3)
        end";
    lua().run(code);
}

#[test]
fn tables_of_every_size_are_in_order_and_may_be_cleared_on_the_way() {
    let code = "for count = 0, 40 do
          for _, key_of in ipairs({ math.abs, function(i) return 2 * i end, function(i) return ('%03d'):format(i) end }) do
            local t, expected = {}, {}
            for i = 1, count do t[key_of(i)], expected[i] = i, i end
            assert(walked(t) == table.concat(expected, ' '))
            local seen = 0
            for key, i in pairs(t) do t[key], t[key_of(i + 1)], seen = nil, nil, seen + 1 end
            assert(seen == (count + 1) // 2 and next(t) == nil)
          end
        end";
    lua().run(code);
}

#[test]
fn an_iterator_is_next_for_any_other_table_or_key() {
    let code = "local step, t = pairs({ a = 1, b = 2, c = 3 }) return step({ z = 9 }), (step(t, 'b')), (step(t)), step(t, 'c')";
    assert_eq!(lua().run(code), r#""z", "c", "a", nil"#);
}

#[test]
fn a_metamethod_takes_over_and_a_wrong_argument_gets_luas_own_error() {
    let mut lua = lua();
    assert_eq!(
        lua.run("return by_pairs(setmetatable({}, { __pairs = function() return ipairs({ 4, 5 }) end }))"),
        r#""4 5""#
    );
    assert!(lua.error_of("pairs(nil)").ends_with("bad argument #1 to 'pairs' (table expected, got nil)"));
    assert!(lua.error_of("next('')").ends_with("bad argument #1 to 'next' (table expected, got string)"));
}

#[test]
fn a_weak_table_may_lose_entries_while_it_is_walked_or_copied() {
    let code = "for _ = 1, 20 do
          local t = setmetatable({}, { __mode = 'v' })
          for i = 1, 100 do t[('key'):rep(20) .. i] = {} end
          for key, value in pairs(t) do assert(t[key] == value and echo(t) and next(t)) end
        end";
    lua().run(code);
}
