name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        # The older Ubuntu, so that the binary runs with an older C library.
        os: [ubuntu-22.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 180
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/prepare
        with:
          cache: release-${{ matrix.os }}
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(cargo pkgid --package underhush | sed 's/.*[#@]//')"
      - run: scripts/package
      - name: Play it from another folder, with no Steam
        run: |
          cp -R target/package/underhush-*/ "$RUNNER_TEMP/game"
          cd "$RUNNER_TEMP"
          game/underhush playtest --seconds 30
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            target/package/*.tar.gz
            target/package/*.zip
          if-no-files-found: error

  publish:
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum underhush-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes underhush-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
