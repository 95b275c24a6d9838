//! The Lua state of one run of a spec file, and the natives that its runner calls.

use std::cell::{Cell, RefCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Instant;

use mlua::{Function, HookTriggers, Lua, LuaString, Table, VmState};

use super::clock::Clock;
use super::{Case, Failure, Outcome, Settings, SpecFile, Verdict, game};
use crate::cart::{Cart, File};
use crate::harness::coverage;
use crate::machine::{limits, suggest};

const RUNNER: &str = "=[hotcart.runner]";
const MODULES: &[(&str, &str)] = &[
    ("hotcart.checks", include_str!("lua/checks.lua")),
    ("hotcart.harness", include_str!("lua/harness.lua")),
    ("hotcart.values", include_str!("lua/values.lua")),
    ("luassert", include_str!("lua/assert.lua")),
    ("luassert.match", include_str!("lua/match.lua")),
    ("luassert.mock", include_str!("lua/mock.lua")),
    ("luassert.spy", include_str!("lua/spy.lua")),
    ("luassert.stub", include_str!("lua/stub.lua")),
    ("say", include_str!("lua/say.lua")),
];
const INSTRUCTIONS_BETWEEN_CHECKS: u32 = 20_000;
const OUTPUT_LINES: usize = 10_000;

/// Takes the outcome of each case.
type Reporter = Box<dyn Fn(Outcome)>;

/// What the natives share.
pub(super) struct Context {
    pub file: SpecFile,
    pub settings: Settings,
    pub clock: Clock,
    /// The game that the present case last used.
    pub last_game: RefCell<Option<game::Game>>,
    /// With none, the cases are only listed.
    reporter: Option<Reporter>,
    listed: RefCell<Vec<Case>>,
    case_started: Cell<Instant>,
    output: RefCell<Vec<String>>,
}

/// Runs a file. With no reporter it runs no case, and returns them all.
pub(super) fn run(file: &SpecFile, settings: &Settings, reporter: Option<Reporter>) -> Vec<Case> {
    let context = Rc::new(Context {
        file: file.clone(),
        settings: settings.clone(),
        clock: Clock::new(settings.timeout),
        last_game: RefCell::default(),
        reporter,
        listed: RefCell::default(),
        case_started: Instant::now().into(),
        output: RefCell::default(),
    });
    if let Err(error) = execute(&context) {
        let case = Case { number: 1, name: "(loading)".into(), line: 0, pending: false };
        context.report(case, Verdict::Failed(Failure { message: error.to_string(), ..Failure::default() }));
    }
    context.listed.take()
}

fn execute(context: &Rc<Context>) -> mlua::Result<()> {
    let source = read_lua(&context.file.path).map_err(mlua::Error::external)?;
    let lua = crate::script::trusted_lua();
    lua.set_memory_limit(4 * limits::LUA_HEAP_BYTES - 1)?;
    let native = lua.create_table()?;
    add_runner_natives(&lua, &native, context)?;
    add_world_natives(&lua, &native, context)?;
    game::add_natives(&lua, &native, context)?;
    lua.register_module("hotcart.native", native)?;
    for (name, source) in MODULES {
        lua.preload_module(name, lua.load(*source).set_name(format!("=[{name}]")).into_function()?)?;
    }
    lua.load(include_str!("lua/world.lua")).set_name("=[hotcart.world]").exec()?;
    let runner: Function = lua.load(include_str!("lua/runner.lua")).set_name(RUNNER).call(())?;
    watch(&lua, context, INSTRUCTIONS_BETWEEN_CHECKS)?;
    runner.call((source, context.file.path.display().to_string()))
}

/// Checks the clock every so often. Once it has run out, every instruction outside the runner raises an error.
fn watch(lua: &Lua, context: &Rc<Context>, period: u32) -> mlua::Result<()> {
    let every_line = context.settings.coverage.is_some();
    let triggers = HookTriggers { every_line, ..HookTriggers::new().every_nth_instruction(period) };
    let context = context.clone();
    lua.set_global_hook(triggers, move |lua, frame| {
        if frame.event() == mlua::debug::DebugEvent::Line {
            if let (Some(collector), Some(source)) = (&context.settings.coverage, frame.source().source) {
                collector.add_line(source.trim_start_matches('@'), frame.current_line().unwrap_or(0) as u32);
            }
            return Ok(VmState::Continue);
        }
        match context.clock.check() {
            Ok(()) if period == 1 => watch(lua, &context, INSTRUCTIONS_BETWEEN_CHECKS)?,
            Ok(()) => {}
            Err(_) if frame.source().source.is_some_and(|source| source == RUNNER) => {}
            Err(reason) => return watch(lua, &context, 1).and(Err(mlua::Error::external(reason))),
        }
        Ok(VmState::Continue)
    })
}

fn read_lua(path: &Path) -> Result<String, String> {
    let bytes = fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    File { name: path.display().to_string(), bytes: bytes.into() }.lua()
}

impl Context {
    fn wants(&self, number: usize, name: &str) -> bool {
        self.reporter.is_some() && self.settings.selection.wants(number, name)
    }

    fn report(&self, mut case: Case, verdict: Verdict) {
        if case.name.is_empty() {
            case.name = "(loading)".into();
        }
        match &self.reporter {
            Some(report) => {
                let duration = self.case_started.replace(Instant::now()).elapsed();
                report(Outcome { case, verdict, duration, output: self.output.take() });
            }
            _ if case.number > 0 => self.listed.borrow_mut().push(case),
            _ => {}
        }
    }

    pub fn print(&self, line: String) {
        let mut output = self.output.borrow_mut();
        match output.len() {
            ..OUTPUT_LINES => output.push(line),
            OUTPUT_LINES => output.push("(further output is left out)".into()),
            _ => {}
        }
    }

    /// The source of a module and its file's name: from the spec's folder, or else from its game's layers.
    fn find_module(&self, name: &str) -> Result<(String, String), String> {
        let stem = name.replace('.', "/");
        let paths = [format!("{stem}.lua"), format!("{stem}/init.lua")];
        if let Some(path) = paths.iter().map(|path| self.file.folder().join(path)).find(|path| path.is_file()) {
            let of_game = |path: &PathBuf| self.file.game.as_ref().is_some_and(|game| path.starts_with(game));
            if let Some(collector) = &self.settings.coverage {
                collector.add_module(&path.display().to_string(), path.canonicalize().ok().filter(of_game));
            }
            return Ok((read_lua(&path)?, path.display().to_string()));
        }
        let mut cart = game::own_cart(&self.file)?.unwrap_or_else(|| Cart::empty(self.file.project().as_deref()));
        let path = paths.iter().find(|path| cart.exists(path)).unwrap_or(&paths[0]);
        let file = cart.read(path).map_err(|problem| format!("beside the spec or in its game, {problem}"))?;
        if let Some(collector) = &self.settings.coverage {
            collector.add_module(&file.name, coverage::on_disk(&cart, path));
        }
        Ok((file.lua()?, file.name))
    }

    fn failure(&self, problem: &Table) -> mlua::Result<Failure> {
        let mut frames = Vec::new();
        for frame in problem.get::<Vec<Table>>("frames")?.into_iter().take(8) {
            let (file, line): (String, usize) = (frame.get(1)?, frame.get(2).unwrap_or(0));
            let source = read_lua(Path::new(&file)).unwrap_or_default();
            let text = source.lines().nth(line.saturating_sub(1)).unwrap_or_default();
            frames.push((format!("{file}:{line}"), text.trim().to_string()));
        }
        let mut message = problem.get::<LuaString>("message")?.to_string_lossy();
        if problem.get("from_host")? {
            message.truncate(message.find("\nstack traceback:").unwrap_or(message.len()));
        }
        // Lua cuts the start off a long path, which spoils it for an editor's links.
        if let Some((short, rest)) = message.strip_prefix("...").and_then(|message| message.split_once(": "))
            && let Some((place, _)) = frames.iter().find(|(place, _)| place.ends_with(short))
        {
            message = format!("{place}: {rest}");
        }
        Ok(Failure { message, stage: problem.get("stage")?, frames, game: problem.get("game")? })
    }
}

/// Adds a native that is given the context.
pub(super) fn define<A: mlua::FromLuaMulti, R: mlua::IntoLuaMulti>(
    (lua, table, context): (&Lua, &Table, &Rc<Context>),
    name: &str,
    native: impl Fn(&Lua, &Context, A) -> mlua::Result<R> + 'static,
) -> mlua::Result<()> {
    let context = context.clone();
    table.set(name, lua.create_function(move |lua, arguments| native(lua, &context, arguments))?)
}

fn add_runner_natives(lua: &Lua, native: &Table, context: &Rc<Context>) -> mlua::Result<()> {
    let to = (lua, native, context);
    let case = |number, name: LuaString, line, pending| Case { number, name: name.to_string_lossy(), line, pending };
    define(to, "restart_clock", |_, context, ()| {
        context.clock.restart();
        Ok(())
    })?;
    define(to, "wants", |_, context, (number, name): (_, LuaString)| {
        Ok(context.wants(number, &name.to_string_lossy()))
    })?;
    define(to, "begin_case", move |_, context, (number, name, line, pending)| {
        let case = case(number, name, line, pending);
        let wanted = context.wants(number, &case.name);
        context.last_game.take();
        if !wanted {
            context.output.take();
            context.listed.borrow_mut().push(case);
        }
        Ok(wanted)
    })?;
    define(to, "report", move |_, context, (number, name, line, pending, problem): (_, _, _, _, Option<Table>)| {
        let verdict = match problem {
            Some(problem) => Verdict::Failed(context.failure(&problem)?),
            None if pending => Verdict::Pending,
            None => Verdict::Passed,
        };
        context.report(case(number, name, line, pending), verdict);
        Ok(())
    })
}

fn add_world_natives(lua: &Lua, native: &Table, context: &Rc<Context>) -> mlua::Result<()> {
    let to = (lua, native, context);
    define(to, "hint", |_, _, (wrong, known): (String, Vec<String>)| Ok(suggest::hint(&wrong, known)))?;
    define(to, "print", |_, context, line: LuaString| {
        context.print(line.to_string_lossy());
        Ok(())
    })?;
    define(to, "find_module", |_, context, name: String| {
        Ok(context.find_module(&name).map_or_else(|problem| (None, problem), |(source, file)| (Some(source), file)))
    })
}
