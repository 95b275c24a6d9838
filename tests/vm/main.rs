//! The VM alone. It is compiled here with nothing of hotcart but the few plain files that it uses.
#![allow(dead_code, unused_imports, unused_macros)]

#[path = "../../host/machine"]
mod machine {
    pub mod limits;
    pub mod value;
}
#[path = "../../host/platform/mod.rs"]
mod platform;
#[path = "../../host/script/vm/mod.rs"]
mod vm;

mod budget;
mod calls;
mod heap;
mod order;
mod snapshots;

use std::sync::Arc;
use std::time::Duration;

use machine::limits::MIB;
use machine::value::Value;
use platform::{Clock, Platform, Workers};
use vm::{Args, Binding, Budget, Options, Outcome, Reply, Vm};

/// The host's Lua: `run(code)` runs a script as a game's would be, and returns its results or raises its error.
const ENTRIES: &str = r#"
local native = require("native")
_G.native, _G.pairs, _G.next = native, native.pairs, native.next
for name, binding in native.pairs(native.bindings) do _G[name] = binding end
local function finish(ok, ...)
  native.leave()
  if ok then return ... end
  error(... == "not enough memory" and native.memory_error() or ..., 0)
end
return { run = function(code)
  local chunk = assert(load(code, "@script.lua"))
  native.enter()
  return finish(pcall(chunk))
end }"#;

/// What the bindings act on.
#[derive(Default)]
struct Host {
    handles: u64,
    /// Each binding's frame holds a clone, so the count shows whether one was jumped over.
    witness: Arc<()>,
}

struct Function(&'static str, fn(&mut Host, &Args) -> Outcome);

impl Binding<Host> for Function {
    fn name(&self) -> &str {
        self.0
    }

    fn call(&self, host: &mut Host, args: &Args) -> Outcome {
        let _witness = host.witness.clone();
        self.1(host, args)
    }
}

const FUNCTIONS: &[Function] = &[
    Function("echo", |_, args| Ok(Reply::One(args.at(1, "value").value()?))),
    Function("text", |_, args| Ok(Reply::One(args.at(1, "text").text()?.into_owned().into()))),
    Function("x_of", |_, args| Ok(Reply::One(args.at(1, "point").field(c"x", |x| x.number())?.into()))),
    Function("filler", |_, args| Ok(Reply::One(Value::Str(vec![b'x'; args.at(1, "bytes").integer()? as usize])))),
    Function("count_to", |_, args| Ok(Reply::Integers((1..=args.at(1, "last").integer()?).collect()))),
    Function("index_of", |_, args| {
        Ok(Reply::One(args.at(1, "it").as_handle().map_or(Value::Nil, |it| Value::Int(it as i64))))
    }),
    Function("thing", |host, args| {
        host.handles += 1;
        Ok(Reply::Handle {
            index: args.at(1, "index").as_integer().map_or(host.handles, |it| it as u64),
            kind: "thing",
        })
    }),
    Function("panic", |_, _| std::panic::resume_unwind(Box::new(()))),
    Function("pause", |_, args| Ok(Reply::One(args.pause_budget(args.at(1, "is_paused").is_truthy()).into()))),
];

struct Lua {
    vm: Vm<Host>,
    host: Host,
}

struct Setup {
    heap_bytes: usize,
    budget: Duration,
    stress: Option<i32>,
    platform: Platform,
}

impl Default for Setup {
    fn default() -> Setup {
        let stress = std::env::var("HOTCART_STRESS").ok().map(|speed| speed.parse().unwrap());
        Setup { heap_bytes: 64 * MIB, budget: Duration::from_secs(3600), stress, platform: Platform::default() }
    }
}

impl Lua {
    fn new() -> Lua {
        Lua::with(Setup::default())
    }

    fn with(Setup { heap_bytes, budget, stress, platform }: Setup) -> Lua {
        let options = Options { heap_bytes, on_line: None, interruptible_module: "", stress };
        let budget =
            Budget { time: budget, clock: platform.clock, is_host_busy: Box::new(|| false), on_stuck: Box::new(|| {}) };
        let mut lua = Lua { vm: Vm::new(options, budget, &*platform.workers), host: Host::default() };
        lua.vm.declare_kind("thing");
        FUNCTIONS.iter().for_each(|function| lua.vm.bind(function));
        lua.vm.load(&mut lua.host, &[("entries", ENTRIES)]).unwrap();
        lua
    }

    fn try_run(&mut self, code: &str) -> Result<String, String> {
        let results = self.vm.call(&mut self.host, c"run", &[code.into()]);
        assert_eq!(Arc::strong_count(&self.host.witness), 1, "Lua jumped over a destructor");
        Ok(results?.iter().map(Value::to_string).collect::<Vec<_>>().join(", "))
    }

    /// The results, as Lua source.
    #[track_caller]
    fn run(&mut self, code: &str) -> String {
        self.try_run(code).unwrap()
    }

    #[track_caller]
    fn error_of(&mut self, code: &str) -> String {
        self.try_run(code).unwrap_err()
    }
}
