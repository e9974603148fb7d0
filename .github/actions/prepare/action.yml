name: Prepare
description: Installs Rust and the system packages, and restores the build.
inputs:
  cache:
    description: Names the build, so that each kind has a cache of its own.
    required: true
runs:
  using: composite
  steps:
    - uses: dtolnay/rust-toolchain@master
      with:
        toolchain: "1.95"
        components: clippy, rustfmt
    - uses: Swatinem/rust-cache@v2
      with:
        shared-key: ${{ inputs.cache }}
        cache-on-failure: true
    - run: scripts/setup
      shell: bash
