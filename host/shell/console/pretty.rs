//! Lays a value out for reading: on one line where it fits, and otherwise indented, with long tables cut short.

use std::fmt::Write;

use crate::machine::value::Value;

/// Entries shown of one table.
const ENTRIES_SHOWN: usize = 60;
/// Tables this deep are summed up by their size, unless they fit on their line.
const DEPTH_SHOWN: usize = 3;
const INDENT: &str = "  ";

/// The lines that show `value` in about `columns` columns.
pub fn lines(value: &Value, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    lay_out(value, String::new(), 0, columns, &mut lines);
    lines
}

fn lay_out(value: &Value, lead: String, depth: usize, columns: usize, lines: &mut Vec<String>) {
    let comma = if depth == 0 { "" } else { "," };
    let entries = value.entries();
    if entries.is_empty() {
        return lines.push(format!("{lead}{value}{comma}"));
    }
    if let Some(line) = within(value, columns.saturating_sub(lead.chars().count() + comma.len())) {
        return lines.push(format!("{lead}{line}{comma}"));
    }
    if depth == DEPTH_SHOWN {
        return lines.push(format!("{lead}{{ … {} in all }}{comma}", entries.len()));
    }
    lines.push(format!("{lead}{{"));
    let indent = INDENT.repeat(depth + 1);
    let is_list = value.items().count() == entries.len();
    let is_flat = is_list && entries.iter().all(|(_, item)| item.entries().is_empty());
    for (position, (key, item)) in entries.iter().take(ENTRIES_SHOWN).enumerate() {
        let label = match key.as_name() {
            _ if is_list => String::new(),
            Some(name) => format!("{name} = "),
            None => format!("[{}] = ", within(key, columns).unwrap_or_else(|| "…".into())),
        };
        let packed = lines.last_mut().filter(|_| is_flat && position > 0).and_then(|line| {
            within(item, columns.saturating_sub(line.chars().count() + 2))
                .map(|text| line.push_str(&format!(" {text},")))
        });
        if packed.is_none() {
            lay_out(item, format!("{indent}{label}"), depth + 1, columns, lines);
        }
    }
    if entries.len() > ENTRIES_SHOWN {
        lines.push(format!("{indent}… {} more", entries.len() - ENTRIES_SHOWN));
    }
    lines.push(format!("{}}}{comma}", INDENT.repeat(depth)));
}

/// What differs between two values of `name`, as `player.hp 3 -> 2`. Within tables, it is the first field that does.
pub(in crate::shell) fn difference(name: &str, from: &Value, to: &Value) -> String {
    const ROOM: usize = 60;
    let brief = |value: &Value| within(value, ROOM).unwrap_or_else(|| format!("a long {}", value.type_name()));
    if let (Value::Table(old), Value::Table(new)) = (from, to) {
        // Both are in the order of their keys, so they agree up to the first difference.
        let same = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let field = |entries: &[(Value, Value)], key: &Value| {
            entries[same..].iter().find(|(own, _)| own == key).map_or(Value::Nil, |(_, value)| value.clone())
        };
        let mut keys = old.get(same).into_iter().chain(new.get(same)).map(|(key, _)| key);
        if let Some(key) = keys.find(|key| field(old, key) != field(new, key)) {
            let step = key.as_name().map_or_else(|| format!("[{}]", brief(key)), |name| format!(".{name}"));
            return difference(&format!("{name}{step}"), &field(old, key), &field(new, key));
        }
    }
    format!("{name} {} -> {}", brief(from), brief(to))
}

/// The value on one line, if it takes no more than `room` bytes. It gives up early, so a huge table costs little.
fn within(value: &Value, room: usize) -> Option<String> {
    struct Bounded(String, usize);
    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            if self.0.len() + text.len() > self.1 {
                return Err(std::fmt::Error);
            }
            self.0.write_str(text)
        }
    }
    let mut line = Bounded(String::new(), room);
    write!(line, "{value}").ok().map(|()| line.0)
}
