//! The helpers of the host's own Lua that need the C API. `native.lua` says what each does, and no script can call them.

use super::call::{Ending, Exit, primitive};
use super::heap::Refusal;
use super::stack::{CFunction, Registry, Stack};
use super::{keys, marks, order, packs, resume, sort, stock, tables};

pub fn functions() -> impl IntoIterator<Item = (&'static str, CFunction)> {
    [
        ("pairs", primitive(order::pairs)),
        ("next", primitive(order::next)),
        ("sorted_keys", primitive(sorted_keys)),
        ("rank", primitive(rank)),
        ("inherit_serial", primitive(inherit_serial)),
        ("trace", primitive(trace)),
        ("enter", primitive(enter)),
        ("leave", primitive(leave)),
        ("pause_limits", primitive(pause_limits)),
        ("overrun", primitive(overrun)),
        ("memory_error", primitive(memory_error)),
        ("set_running", primitive(set_running)),
        ("call_unyielding", primitive(call_unyielding)),
        ("as_c_function", primitive(as_c_function)),
        ("wrap_stock", primitive(stock::wrap)),
        ("resumer", primitive(resume::resumer)),
        ("sort_plain", primitive(sort::sort_plain)),
        ("span", primitive(span)),
        ("mark", primitive(marks::mark)),
        ("marks", primitive(marks::marks)),
        ("list_marks", primitive(marks::list_marks)),
        ("serial", primitive(marks::serial)),
        ("pack", primitive(packs::pack)),
        ("unpack", primitive(packs::unpack)),
        ("compare_packs", primitive(packs::compare_packs)),
        ("copy", primitive(tables::copy)),
        ("count_slots", primitive(tables::slot_count)),
        ("translate", primitive(tables::translate)),
        ("same_slots", primitive(tables::same_slots)),
        ("list_objects", primitive(tables::list_objects)),
        ("count_objects", primitive(tables::count_objects)),
        ("walk_until_replacement", primitive(tables::walk_until_replacement)),
    ]
}

const NOTHING: Ending = Ok(Exit::Return(0));

fn sorted_keys(stack: &mut Stack) -> Ending {
    let Some(table) = stack.at(1).as_table() else { return Ok(Exit::NotATable(1)) };
    keys::push_sorted_keys(stack, table);
    Ok(Exit::Return(1))
}

fn rank(stack: &mut Stack) -> Ending {
    let mut ranks = stack.context.built_in_ranks.borrow_mut();
    let rank = ranks.len() as u32 + 1;
    ranks.entry(stack.at(1).address().addr()).or_insert(rank);
    NOTHING
}

fn inherit_serial(stack: &mut Stack) -> Ending {
    if let Some(serial) = stack.at(2).serial() {
        stack.at(1).set_serial(serial);
    }
    NOTHING
}

fn trace(stack: &mut Stack) -> Ending {
    let (tracer, steps) = (stack.at(1), stack.context.observer.stop_trace());
    if let [Some(first), Some(last), Some(stride)] = [2, 3, 4].map(|position| stack.at(position).to_integer()) {
        stack.set_registry(Registry::Tracer, tracer);
        stack.context.observer.start_trace(first as u64..=last as u64, stride as u64);
    }
    stack.push_integer(steps as i64);
    Ok(Exit::Return(1))
}

fn enter(stack: &mut Stack) -> Ending {
    let context = stack.context;
    if context.has_walks.take() {
        stack.reset_registry(Registry::Walks, c"k");
    }
    context.overrun.take();
    context.memory_error.take();
    context.watch.pause(false);
    stack.set_running(stack.nil());
    context.observer.begin_entry();
    context.watch.begin_entry();
    context.set_limited(true);
    NOTHING
}

pub fn leave(stack: &mut Stack) -> Ending {
    stack.context.set_limited(false);
    let has_filled = stack.context.watch.entry().is_some() && stack.context.memory_error.borrow().is_some();
    stack.context.watch.end_entry();
    // Lua's string buffers do not collect before they give up, so the next entry would meet this one's garbage.
    if has_filled {
        stack.collect_garbage(None);
    }
    NOTHING
}

fn pause_limits(stack: &mut Stack) -> Ending {
    let is_paused = stack.at(1).is_truthy();
    stack.context.pause_budget(is_paused);
    stack.context.set_limited(!is_paused);
    NOTHING
}

fn overrun(stack: &mut Stack) -> Ending {
    let Some(message) = stack.context.overrun.borrow().clone() else { return NOTHING };
    stack.push_bytes(message.as_bytes());
    Ok(Exit::Return(1))
}

fn memory_error(stack: &mut Stack) -> Ending {
    let (position, refusal) = stack.context.memory_error.borrow().clone().unwrap_or((String::new(), Refusal::Limit));
    stack.push_bytes((position + &stack.context.describe(refusal)).as_bytes());
    Ok(Exit::Return(1))
}

fn set_running(stack: &mut Stack) -> Ending {
    stack.set_running(stack.at(1));
    NOTHING
}

fn call_unyielding(stack: &mut Stack) -> Ending {
    Ok(Exit::Call { arguments: stack.top() - 1, results: Some(1) })
}

fn as_c_function(stack: &mut Stack) -> Ending {
    fn call_upvalue(stack: &mut Stack) -> Ending {
        let arguments = stack.top();
        stack.reserve(arguments + 1)?;
        stack.push(stack.upvalue(2));
        (1..=arguments).for_each(|position| _ = stack.push(stack.at(position)));
        Ok(Exit::Call { arguments, results: None })
    }
    let function = stack.at(1);
    stack.push_function(primitive(call_upvalue), |stack| {
        stack.push_nil();
        stack.push(function);
    });
    Ok(Exit::Return(1))
}

/// What `debug.getinfo` tells of a function, without the table.
fn span(stack: &mut Stack) -> Ending {
    let (chunk, numbers) = stack.describe_function(stack.at(1)).ok_or("span: expected a function")?;
    stack.push_bytes(chunk);
    numbers.into_iter().for_each(|number| _ = stack.push_integer(number.into()));
    Ok(Exit::Return(4))
}
