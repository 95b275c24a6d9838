//! Keeps a reload from rolling the player's save back.
//!
//! A file that stores as it loads is run again on the save that it first loaded, which play has since moved on from.
//! So only the difference between what it stored before and what it stores now is applied to the present save.

use std::rc::Rc;

use crate::machine::value::Value;
use crate::script::api::Host;

/// Follows what one load stores.
#[derive(Clone)]
pub struct Stores {
    /// For a reload: the save as this load left it the last time that it ran.
    old: Option<Rc<Value>>,
    /// The save as play has it, and whether that has yet to be written.
    live: (Rc<Value>, bool),
    /// The save as this run of the load has left it so far.
    own: Rc<Value>,
    /// What the host held at the last look.
    seen: Rc<Value>,
}

impl Stores {
    pub fn new(host: &Host, old: Option<Rc<Value>>) -> Stores {
        let own = old.clone().unwrap_or_else(|| host.save.clone());
        Stores { old, live: (host.save.clone(), host.stored), own, seen: host.save.clone() }
    }

    /// Takes in any store since the last call, and returns the save as this load has left it.
    pub fn follow(&mut self, host: &mut Host) -> &Rc<Value> {
        if !Rc::ptr_eq(&host.save, &self.seen) {
            self.own = host.save.clone();
            if let (Some(old), (live, is_unwritten)) = (&self.old, &self.live) {
                host.save = Rc::new(merged(old, &self.own, live));
                host.stored = *is_unwritten || host.save != *live;
            }
            self.seen = host.save.clone();
        }
        &self.own
    }
}

/// `live`, with what `new` changes in `old`. Where play has changed the same place, play's value stays.
fn merged(old: &Value, new: &Value, live: &Value) -> Value {
    let is_record = |value: &Value| matches!(value, Value::Table(entries) if entries.iter().all(|(key, _)| matches!(key, Value::Str(_))));
    // NaN is unequal to itself, and its text is not.
    if old.to_string() == live.to_string() {
        return new.clone();
    }
    if !(is_record(new) && is_record(live)) {
        return live.clone();
    }
    let mut places = std::collections::BTreeMap::<&[u8], [&Value; 3]>::new();
    for (side, table) in [old, new, live].into_iter().enumerate() {
        for (key, value) in table.entries() {
            if let Value::Str(key) = key {
                places.entry(key).or_insert([&Value::Nil; 3])[side] = value;
            }
        }
    }
    let entries = places.into_iter().map(|(key, [old, new, live])| (Value::Str(key.into()), merged(old, new, live)));
    Value::Table(entries.filter(|(_, value)| *value != Value::Nil).collect())
}
