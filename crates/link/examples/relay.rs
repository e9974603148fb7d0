//! Stands a bad line before a host on this machine, and prints the address to join it by.

use std::{env, error::Error, thread};

use underhush_link::relay::{Line, Relay};

fn main() -> Result<(), Box<dyn Error>> {
    let host = env::args().nth(1).ok_or("usage: relay HOST:PORT")?;
    let relay = Relay::start(host.parse()?, Line::POOR, 1)?;
    println!("{}", relay.address());
    loop {
        thread::park();
    }
}
