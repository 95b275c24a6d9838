//! Files that are passed over because their names are nearly right: `Mod.lua`, or `data.xml.txt` from Notepad.

use std::collections::{BTreeMap, BTreeSet};

use super::stack::Stack;
use super::{Cart, path};

/// The names in one folder of one layer, by their [`fold`].
type Listing = BTreeMap<String, Vec<String>>;

#[derive(Debug, Default)]
pub struct Lookalikes {
    /// By the layer's label, which the top one shares with another and so goes without, and the folder.
    /// A game may ask for thousands of paths in one.
    listings: BTreeMap<(Option<String>, String), Listing>,
    checked: BTreeSet<String>,
    /// For each that has not been reported: its path, and the warning.
    found: Vec<(String, String)>,
}

/// A name without the differences that Windows hides: its case, and an ending that was added after its own.
fn fold(name: &str) -> String {
    let name = name.to_lowercase();
    let is_added = |(stem, ending): &(&str, &str)| {
        stem.rsplit_once('.').is_some_and(|(_, own)| *ending == "txt" || own == *ending)
    };
    name.rsplit_once('.').filter(is_added).map_or(&*name, |(stem, _)| stem).into()
}

impl Lookalikes {
    /// Looks for a file like `path` in each layer above the one that has it.
    pub fn check(&mut self, stack: &Stack, path: &str) {
        if path.ends_with('/') || !self.checked.insert(path.into()) {
            return;
        }
        for (layer, inner) in stack.candidates(path) {
            let label = (!std::ptr::eq(layer, &stack.top)).then(|| layer.label.clone());
            let spelt = path::parts(inner).try_fold(String::new(), |folder, part| {
                let listing = self.listings.entry((label.clone(), folder.clone())).or_insert_with(|| {
                    let names = layer.list(&path::join(layer.mount, &folder), |place| stack.holds(place));
                    let mut listing = Listing::new();
                    for name in BTreeSet::from_iter(names.unwrap_or_default()) {
                        listing.entry(fold(&name)).or_default().push(name);
                    }
                    listing
                });
                let names = listing.get(&fold(part))?;
                Some(path::join(&folder, names.iter().find(|name| *name == part).unwrap_or(&names[0])))
            });
            match spelt {
                Some(spelt) if spelt == inner => return,
                Some(spelt) => {
                    let name = path::join(&layer.label, &spelt);
                    let warning = format!("{name} is not used, as the name looked for is exactly {inner:?}; rename it");
                    self.found.push((path::join(layer.mount, &spelt), warning));
                }
                None => {}
            }
        }
    }
}

impl Cart {
    /// A warning for each such file that has come to light since the last call, unless the game reads it too.
    pub(crate) fn take_warnings(&self) -> Vec<String> {
        let found = std::mem::take(&mut self.lookalikes().found);
        found.into_iter().filter(|(path, _)| self.pinned(path).is_none()).map(|(_, warning)| warning).collect()
    }
}

/// The name in `names` that is nearly `wanted`.
pub fn among(names: Vec<String>, wanted: &str) -> Option<String> {
    names.into_iter().find(|name| fold(name) == wanted)
}
