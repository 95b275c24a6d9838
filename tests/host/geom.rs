//! The `geom` table.

use hotcart::harness::{Harness, Options};
use hotcart::machine::geom::{Rect, overlapping_pairs};
use hotcart::machine::rng::Rng;

use crate::gfx::{assert_fails, check};

fn start() -> Harness {
    let source = "
        function box(x, y, w, h) return {x = x, y = y, w = w or 10, h = h or 10} end
        function found(...)
          local arguments, seen = table.pack(...), {}
          arguments[arguments.n + 1] = function(a, b, i, j) seen[#seen + 1] = ('%d@%d-%d@%d'):format(i, a.x, j, b.x) end
          geom.each_overlap(table.unpack(arguments, 1, arguments.n + 1))
          return table.concat(seen, ' ')
        end";
    Harness::from_source(source, &Options::default()).unwrap()
}

#[test]
fn boxes_overlap_unless_they_only_touch() {
    check(
        &mut start(),
        "assert(geom.overlap(box(0, 0), box(9.5, -9.5)) and geom.overlap(box(0, 0), box(5, 5, 0, 0)))
         assert(not geom.overlap(box(0, 0), box(10, 0)) and not geom.overlap(box(0, 10), box(0, 0)))
         assert(geom.overlap(setmetatable({x = 1, y = 1}, {__index = {w = 2, h = 2}}), box(2, 2)), 'a size from a class')",
    );
}

#[test]
fn pairs_come_in_index_order() {
    check(
        &mut start(),
        "local list = {box(12, 0), box(50, 0), box(6, 0), box(0, 0)}
         assert(found(list) == '1@12-3@6 3@6-4@0' and found(list, nil) == found(list) and found({}) == '')
         assert(found(list, {box(55, 5), box(15, 5)}) == '1@12-2@15 2@50-1@55 3@6-2@15')",
    );
}

#[test]
fn the_function_may_change_the_list() {
    check(
        &mut start(),
        "local list, sum = {box(1, 0), box(2, 0), box(4, 0)}, 0
         geom.each_overlap(list, function(a, b) table.remove(list, 1) a.y, sum = 99, sum + a.x * b.x end)
         assert(sum == 14 and #list == 0)",
    );
}

#[test]
fn a_bad_call_names_the_box() {
    let game = &mut start();
    for (code, want) in [
        ("geom.overlap(box(0, 0), {x = 1, y = 1, h = 1})", "#2 (b): its w must be a finite number"),
        ("found({box(0, 0), 7})", "#1 (list[2]): expected a table with x, y, w and h, got 7"),
        ("found({}, {box(0, 0/0)})", "#2 (others[1]): its y must be a finite number"),
        ("geom.each_overlap({}, {})", "#3 (fn): expected a function"),
        ("local all = {} for i = 1, 3000 do all[i] = box(0, 0) end found(all)", "than the limit of 2000000"),
    ] {
        assert_fails(game, code, want);
    }
}

#[test]
fn boxes_of_very_different_sizes_give_the_same_pairs_as_trying_every_two() {
    for seed in 0..6 {
        let mut rng = Rng::new(seed);
        let mut random_box = |_| {
            let mut side = || [1.0, 3.0, 0.0, -1.0, 40.0][rng.int(0, 4) as usize];
            Rect { w: side(), h: side(), x: rng.int(0, 5) as f64, y: rng.int(0, 20_000) as f64 }
        };
        let mut list: Vec<Rect> = (0..600).map(&mut random_box).collect();
        let others: Vec<Rect> = (0..400).map(&mut random_box).collect();
        list.push(Rect::new(2.0, -1e9, 1.0, [1e12, f64::MAX][seed as usize % 2]));
        for second in [None, Some(&others[..])] {
            let all = (0..).zip(&list).flat_map(|a| (0..).zip(second.unwrap_or(&list)).map(move |b| (a, b)));
            let wanted = all.filter(|((i, a), (j, b))| (second.is_some() || i < j) && a.overlaps(b));
            assert_eq!(overlapping_pairs(&list, second), Ok(wanted.map(|((i, _), (j, _))| (i, j)).collect()));
        }
    }
}

#[test]
fn one_tall_box_does_not_make_a_long_column_meet_itself() {
    let mut list: Vec<Rect> = (0..100_000).map(|row| Rect::new(0.0, f64::from(row) * 2.0, 1.0, 1.0)).collect();
    list.push(Rect::new(0.5, 0.0, 1.0, 1e12));
    assert_eq!(overlapping_pairs(&list, None).unwrap().len(), 100_000);
}
