//! Resources that come from files. Each remembers what it read, and is loaded again in place when any of that changes.

use std::any::Any;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use super::handles::key_of;
use super::{Args, Handle, Host, Outcome, Reloadable, Resource};
use crate::cart::File;
use crate::cart::linked::Linked;

type Loader = dyn Fn(&mut Reader) -> Result<Rc<dyn Resource>, String>;

/// How a resource was loaded, and from what.
pub struct Source {
    key: u128,
    load: Rc<Loader>,
    inputs: Inputs,
}

impl Source {
    /// The file that it was loaded from, which names any others.
    pub fn first_path(&self) -> Option<String> {
        self.inputs.files.first().map(|(path, _)| path.clone())
    }
}

#[derive(Default)]
struct Inputs {
    files: Vec<(String, Arc<[u8]>)>,
    is_smooth: Option<bool>,
}

/// The host, as a loader uses it. What it asks for here is what its resource follows.
pub struct Reader<'a> {
    pub host: &'a mut Host,
    inputs: Inputs,
}

impl Reader<'_> {
    pub fn read(&mut self, path: &str) -> Result<File, String> {
        self.host.cart.read(path).inspect(|file| self.inputs.files.push((path.into(), file.bytes.clone())))
    }

    /// Runs a reader that finds the names of more files in those that it reads.
    pub fn with_linked<T>(&mut self, load: impl FnOnce(&mut Linked) -> T) -> T {
        let ledger = self.host.ledger.clone();
        load(&mut Linked::new(&mut |path| self.read(path), ledger))
    }

    /// Whether the game filters scaled pictures.
    pub fn is_smooth(&mut self) -> bool {
        *self.inputs.is_smooth.insert(self.host.gfx.is_smooth())
    }
}

/// A resource, and its source.
type Loaded = (Rc<dyn Resource>, Rc<Source>);

/// Loads a resource, unless a snapshot still has one that was loaded from the same bytes.
fn run_loader(key: u128, load: Rc<Loader>, host: &mut Host) -> Result<Loaded, String> {
    let mut versions = host.handles.decoded.loaded(key).into_iter();
    if let Some(loaded) = versions.find(|(_, source)| source.inputs.have_changed(host) == Ok(false)) {
        return Ok(loaded);
    }
    let mut reader = Reader { host, inputs: Inputs::default() };
    let (resource, source) = (load(&mut reader)?, Rc::new(Source { key, load, inputs: reader.inputs }));
    host.handles.decoded.add(key, &resource, Some(&source));
    Ok((resource, source))
}

impl Inputs {
    /// A load may go on to use what it has read, such as a picture's size or a map's objects.
    fn note(&self, host: &mut Host) {
        if host.is_loading {
            self.files.iter().for_each(|(path, _)| host.note_read(path));
        }
    }

    /// Fails if a file has gone.
    fn have_changed(&self, host: &mut Host) -> Result<bool, String> {
        let mut have_changed = self.is_smooth.is_some_and(|is_smooth| is_smooth != host.gfx.is_smooth());
        for (path, old) in &self.files {
            let new = host.cart.read(path)?.bytes;
            have_changed |= !Arc::ptr_eq(old, &new) && *old != new;
        }
        Ok(have_changed)
    }
}

/// Gives a handle another resource and source, and returns what it had.
fn exchange(host: &mut Host, handle: Handle, (resource, source): Loaded) -> Option<Loaded> {
    resource.install(host);
    host.handles.replace(handle, resource).zip(host.handles.source_mut(handle)?.replace(source))
}

/// Returns what `load` makes. The same `arguments` give the same handle.
pub fn load<T: Resource>(
    host: &mut Host,
    args: &Args,
    arguments: impl Hash,
    load: impl Fn(&mut Reader) -> Result<T, String> + 'static,
) -> Outcome {
    let handle = find(host, arguments, load)?;
    host.give(args, handle)
}

/// As [`load`], for a resource that another holds.
pub fn find<T: Resource>(
    host: &mut Host,
    arguments: impl Hash,
    load: impl Fn(&mut Reader) -> Result<T, String> + 'static,
) -> Result<Handle, String> {
    let key = key_of(arguments);
    let cached = host.handles.cached(key);
    let source = cached.and_then(|handle| host.handles.source_mut(handle)?.clone());
    // A reload that failed can leave behind what it loaded from a file that was then put back.
    if let (Some(handle), Some(source)) = (cached, source)
        && !source.inputs.have_changed(host)?
    {
        source.inputs.note(host);
        return Ok(handle);
    }
    let loaded = run_loader(key, Rc::new(move |reader| Ok(Rc::new(load(reader)?))), host)?;
    loaded.1.inputs.note(host);
    let handle = cached.unwrap_or_else(|| host.handles.insert_cached(key, loaded.0.clone()));
    exchange(host, handle, loaded);
    Ok(handle)
}

/// The resources that a reload has replaced. One whose file has gone stays as it is, for those who hold it.
#[derive(Default)]
pub struct Changes(Vec<(Handle, Loaded)>);

impl Reloadable for Changes {
    fn prepare(&mut self, host: &mut Host) -> Result<(), String> {
        let mut changed: Vec<_> = host.handles.sources().collect();
        changed.retain(|(_, source)| source.inputs.have_changed(host) == Ok(true));
        // So that a reload with two damaged files always names the same one.
        changed.sort_by_cached_key(|(_, source)| source.first_path());
        for (handle, source) in changed {
            let loaded = run_loader(source.key, source.load.clone(), host)?;
            self.0.extend(exchange(host, handle, loaded).map(|old| (handle, old)));
        }
        Ok(())
    }

    fn commit(&mut self, host: &mut Host) {
        for (handle, (old, _)) in self.0.drain(..) {
            if let Some(new) = host.handles.resource(handle).cloned() {
                new.take_over(&*old as &dyn Any, host);
            }
        }
    }

    fn roll_back(&mut self, host: &mut Host) {
        for (handle, old) in self.0.drain(..) {
            exchange(host, handle, old);
        }
    }
}
