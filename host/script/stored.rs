//! Keeps a reload from rolling the player's save back.
//!
//! A file that stores as it loads is run again on the save that it first loaded, which play has since moved on from.
//! So only the difference between what it stored before and what it stores now is applied to the present save.

use std::rc::Rc;

use super::host::Host;
use crate::machine::value::Value;

/// Follows what one load stores.
pub struct Stores {
    /// For a reload: the save as this load left it the last time that it ran.
    base: Option<Rc<Value>>,
    /// The save as play has it, and whether that has yet to be written.
    live: (Rc<Value>, bool),
    /// The save as this run of the load has left it so far.
    own: Rc<Value>,
    /// What the host held at the last look.
    seen: Rc<Value>,
}

impl Stores {
    pub fn new(host: &Host, base: Option<Rc<Value>>) -> Stores {
        let own = base.clone().unwrap_or_else(|| host.save.clone());
        Stores { base, live: (host.save.clone(), host.stored), own, seen: host.save.clone() }
    }

    /// Takes in any store since the last call, and returns the save as this load has left it.
    pub fn follow(&mut self, host: &mut Host) -> &Rc<Value> {
        if !Rc::ptr_eq(&host.save, &self.seen) {
            self.own = host.save.clone();
            if let (Some(base), (live, is_unwritten)) = (&self.base, &self.live) {
                host.save = Rc::new(merged(base, &self.own, live));
                host.stored = *is_unwritten || host.save != *live;
            }
            self.seen = host.save.clone();
        }
        &self.own
    }
}

/// `live`, with what `fresh` changes in `base`. Where play has changed the same place, play's value stays.
fn merged(base: &Value, fresh: &Value, live: &Value) -> Value {
    let is_record = |value: &Value| matches!(value, Value::Table(entries) if entries.iter().all(|(key, _)| matches!(key, Value::Str(_))));
    // NaN is unequal to itself, and its text is not.
    if base.to_string() == live.to_string() {
        return fresh.clone();
    }
    if !(is_record(fresh) && is_record(live)) {
        return live.clone();
    }
    let mut places = std::collections::BTreeMap::<&[u8], [&Value; 3]>::new();
    for (side, table) in [base, fresh, live].into_iter().enumerate() {
        for (key, value) in table.entries() {
            if let Value::Str(key) = key {
                places.entry(key).or_insert([&Value::Nil; 3])[side] = value;
            }
        }
    }
    let entries =
        places.into_iter().map(|(key, [base, fresh, live])| (Value::Str(key.into()), merged(base, fresh, live)));
    Value::Table(entries.filter(|(_, value)| *value != Value::Nil).collect())
}
