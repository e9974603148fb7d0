use std::process::ExitCode;

/// glibc's allocator keeps a little more of each cave that is freed, so a long evening's play grows.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    underhush::cli::run()
}
