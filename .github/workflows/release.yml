# Builds and tests on each system, packs, and attaches the packages to the release of a tag such as v0.1.0.
# It has passed actionlint, and has never run: see docs/releases.md.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  build:
    name: Build for ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, desktop: true }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, desktop: true }
          - os: macos-15
            target: universal-apple-darwin
            rust: x86_64-apple-darwin,aarch64-apple-darwin
            desktop: true
          - { os: ubuntu-24.04, target: x86_64-pc-windows-gnu }
          - { os: ubuntu-24.04, target: aarch64-linux-android }
          - { os: ubuntu-24.04, target: armv7-linux-androideabi }
          - { os: ubuntu-24.04, target: x86_64-linux-android }
          - { os: macos-15, target: aarch64-apple-ios }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
      RUST_TARGETS: ${{ matrix.rust || matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$RUST_TARGETS"
      - name: Install micromamba, which fetches the old glibc
        if: matrix.target == 'x86_64-unknown-linux-gnu'
        uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Install MinGW
        if: matrix.target == 'x86_64-pc-windows-gnu'
        run: sudo apt-get update && sudo apt-get install -y g++-mingw-w64-x86-64-win32
      - run: release/build "$TARGET"
      # An artifact does not keep the permissions of its files.
      - run: tar -czf "$TARGET.tar.gz" -C target/built "$TARGET"
      - uses: actions/upload-artifact@v4
        with:
          name: built-${{ matrix.target }}
          path: ${{ matrix.target }}.tar.gz
      - name: Test the crate and the program
        if: matrix.desktop
        run: cargo test --locked

  pack:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 8.0.x
      # The runner has later SDKs too, which would be chosen.
      - run: dotnet new globaljson --sdk-version 8.0.100 --roll-forward latestFeature
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/download-artifact@v5
        with:
          pattern: built-*
          merge-multiple: true
          path: target/built
      - working-directory: target/built
        run: for archive in *.tar.gz; do tar -xzf "$archive" && rm "$archive"; done
      - run: release/pack --from target/built c cli csharp godot npm
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist

  try:
    name: Try the packages on ${{ matrix.os }}
    needs: pack
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: windows-2025, target: x86_64-pc-windows-msvc }
          - { os: macos-15, target: universal-apple-darwin }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 10.0.x
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: dist
      - run: release/try-c dist/quadrille-c-*-"$TARGET".*
      - run: release/try-nuget dist/*.nupkg

  release:
    if: github.ref_type == 'tag'
    needs: try
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: dist
      - name: The tag must name the version in Cargo.toml
        run: test -f "dist/Quadrille.${GITHUB_REF_NAME#v}.nupkg"
      - name: Attach the packages, to a new draft if the tag has no release
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber
