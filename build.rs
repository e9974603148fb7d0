//! Lets the binary find Steam's library beside it.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Windows and macOS look there by themselves.
    let is_linux = env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux");
    if is_linux && env::var_os("CARGO_FEATURE_STEAM").is_some() {
        println!("cargo::rustc-link-arg-bins=-Wl,-rpath,$ORIGIN");
    }
}
