//! `os`: clocks that follow game time from a recorded start, in a recorded time zone.

use std::fmt::Write;

use chrono::{DateTime, Datelike, FixedOffset, NaiveDate, Timelike};

use super::{Arg, Args, Function, Host, Outcome, Table, one};
use crate::machine::TICK_RATE;
use crate::machine::value::Value;

pub const TABLE: Table = Table::of(&[
    Function::new("os.clock", |host, _| one(host.seconds())).logged(),
    Function::new("os.time", time).logged(),
    Function::new("os.date", date).logged(),
]);

const OUT_OF_RANGE: &str = "the date is out of range";

fn now(host: &Host) -> i64 {
    host.start_time.unix_seconds.saturating_add((host.tick / TICK_RATE) as i64)
}

fn time(host: &mut Host, args: &Args) -> Outcome {
    let date = args.at(1, "date");
    if date.is_nil() {
        return one(now(host));
    }
    let field = |key, default: Option<i64>| {
        let number = date.field(key, |field| default.filter(|_| field.is_nil()).map_or_else(|| field.integer(), Ok))?;
        i32::try_from(number).map(i64::from).map_err(|_| OUT_OF_RANGE.to_string())
    };
    // As in stock Lua, a field may run over: month 13 is January, and day 0 the last of the month before.
    let months = field(c"year", None)? * 12 + field(c"month", None)? - 1;
    let year = i32::try_from(months.div_euclid(12)).map_err(|_| OUT_OF_RANGE)?;
    let first = NaiveDate::from_ymd_opt(year, months.rem_euclid(12) as u32 + 1, 1).ok_or(OUT_OF_RANGE)?;
    let hours = (field(c"day", None)? - 1) * 24 + field(c"hour", Some(12))?;
    let seconds = (hours * 60 + field(c"min", Some(0))?) * 60 + field(c"sec", Some(0))?;
    let midnight = first.and_time(Default::default()).and_utc().timestamp();
    one(midnight + seconds - i64::from(host.start_time.utc_offset_seconds))
}

fn date(host: &mut Host, args: &Args) -> Outcome {
    let format = args.at(1, "format").optional(Arg::string)?.unwrap_or("%c");
    let is_universal = format.starts_with('!');
    let (format, offset) =
        format.strip_prefix('!').map_or((format, host.start_time.utc_offset_seconds), |rest| (rest, 0));
    let time = DateTime::from_timestamp(args.at(2, "time").optional(Arg::integer)?.unwrap_or(now(host)), 0);
    let time =
        time.zip(FixedOffset::east_opt(offset)).map(|(time, zone)| time.with_timezone(&zone)).ok_or(OUT_OF_RANGE)?;
    if format == "*t" {
        let fields = [
            ("month", time.month()),
            ("day", time.day()),
            ("hour", time.hour()),
            ("min", time.minute()),
            ("sec", time.second()),
            ("wday", time.weekday().number_from_sunday()),
            ("yday", time.ordinal()),
        ];
        let others = [("year", Value::Int(time.year().into())), ("isdst", false.into())];
        return one(Value::record(
            fields.map(|(key, number)| (key, Value::Int(number.into()))).into_iter().chain(others),
        ));
    }
    let (mut text, format) = (String::new(), for_chrono(format, offset, is_universal));
    write!(text, "{}", time.format(&format))
        .map_err(|_| args.at(1, "format").expected("a format that strftime knows"))?;
    one(text)
}

/// A format without what C has and chrono lacks: the modifiers `E` and `O`, which change nothing here, and a name for UTC.
fn for_chrono(format: &str, offset_seconds: i32, is_universal: bool) -> String {
    let (mut plain, mut rest) = (String::new(), format);
    while let Some((before, after)) = rest.split_once('%') {
        let mut letters = after.strip_prefix(['E', 'O']).unwrap_or(after).chars();
        plain += before;
        match letters.next() {
            Some('Z') if offset_seconds == 0 => plain += if is_universal { "GMT" } else { "UTC" },
            letter => plain.extend(['%'].into_iter().chain(letter)),
        }
        rest = letters.as_str();
    }
    plain + rest
}
