//! Lines for whoever reads standard error.

use std::{
    fmt,
    io::{self, Write},
};

/// Unlike `eprintln!`, it goes on when whoever was reading has gone.
pub(crate) fn say(line: fmt::Arguments) {
    writeln!(io::stderr(), "{line}").ok();
}
