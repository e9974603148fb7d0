name: Bench

on:
  workflow_dispatch:
  schedule:
    - cron: "17 3 * * 1"

permissions:
  contents: read

jobs:
  bench:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
        with:
          cache: bench
      - name: Run the benches that build no Bevy
        run: |
          for bench in "generation --yes" ruins land sound; do
            # shellcheck disable=SC2086
            table=$(scripts/bench $bench)
            printf '## %s\n\n~~~\n%s\n~~~\n' "$bench" "$table" | tee -a "$GITHUB_STEP_SUMMARY"
          done
      - uses: actions/upload-artifact@v4
        with:
          name: generation
          path: target/bench/generation.svg
