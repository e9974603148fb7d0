use std::process::ExitCode;

fn main() -> ExitCode {
    underhush::cli::run()
}
