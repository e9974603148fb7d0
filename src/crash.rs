//! A panic leaves a report, with the seed that was being played.

use std::{
    backtrace::Backtrace,
    env::consts::{ARCH, OS},
    io::{self, Write},
    panic::{self, PanicHookInfo},
    path::{Path, PathBuf},
    sync::{Mutex, Once, PoisonError},
};

use bevy::prelude::*;

use crate::protocol::{Build, Camp, Descent};

/// A static, because the hook cannot reach into the world.
static PLACE: Mutex<String> = Mutex::new(String::new());

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(note_camp).add_observer(note_descent);
}

fn note_camp(add: On<Add, Camp>, camps: Query<&Camp>) -> Result {
    set_place(format!(
        "the camp of seed {:?}",
        camps.get(add.entity)?.seed
    ));
    Ok(())
}

fn note_descent(add: On<Add, Descent>, descents: Query<&Descent>) -> Result {
    let descent = descents.get(add.entity)?;
    let (seed, level) = (&descent.recipe.seed, descent.level());
    let difficulty = descent.difficulty;
    set_place(format!("seed {seed:?}, depth {level}, {difficulty:?}"));
    Ok(())
}

/// Says what the next report is to name as being played or made.
pub(crate) fn set_place(place: String) {
    *PLACE.lock().unwrap_or_else(PoisonError::into_inner) = place;
}

/// From now on the first panic, on any thread, is written to a file in `logs`, and named in one line.
pub fn report_to(logs: PathBuf) {
    let first = Once::new();
    panic::set_hook(Box::new(move |panic| {
        first.call_once(|| {
            let cause = panic.payload_as_str().unwrap_or("no cause was given");
            let cause = cause.lines().next().unwrap_or_default();
            let report = match write(&logs, panic) {
                Ok(path) => format!("please send {} with a bug report", path.display()),
                Err(error) => format!("no report could be written: {error}"),
            };
            writeln!(io::stderr(), "error: the game crashed ({cause}); {report}").ok();
        });
    }));
}

fn write(logs: &Path, panic: &PanicHookInfo) -> io::Result<PathBuf> {
    std::fs::create_dir_all(logs)?;
    let mut name = tempfile::Builder::new();
    let (mut file, path) = name
        .prefix("crash-")
        .suffix(".txt")
        .tempfile_in(logs)?
        .keep()?;
    let place = PLACE.lock().unwrap_or_else(PoisonError::into_inner);
    writeln!(file, "Underhush {} on {OS} {ARCH}", Build::VERSION)?;
    writeln!(file, "Playing: {place}\n\n{panic}\n")?;
    writeln!(file, "{}", Backtrace::force_capture())?;
    Ok(path)
}
