name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95.0"
  EMSDK_VERSION: "4.0.9"

jobs:
  web:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-emscripten
      - name: Build the web runtime
        run: |
          git clone --depth 1 https://github.com/emscripten-core/emsdk.git "$RUNNER_TEMP/emsdk"
          "$RUNNER_TEMP/emsdk/emsdk" install "$EMSDK_VERSION"
          "$RUNNER_TEMP/emsdk/emsdk" activate "$EMSDK_VERSION"
          source "$RUNNER_TEMP/emsdk/emsdk_env.sh"
          wasm/build "$RUNNER_TEMP/web"
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: ${{ runner.temp }}/web

  archive:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04, plays: true }
          - { target: x86_64-pc-windows-gnu, runner: ubuntu-24.04 }
          - { target: aarch64-apple-darwin, runner: macos-15, plays: true }
          - { target: x86_64-apple-darwin, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "$TARGET"
      - if: contains(matrix.target, 'windows')
        run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends g++-mingw-w64-x86-64-posix
      - uses: actions/download-artifact@v4
        with:
          name: web
          path: ${{ runner.temp }}/web
      - run: WYRMIND_WEB="$RUNNER_TEMP/web" release/build "$TARGET"
      - name: Export a game, and start it
        if: matrix.plays
        run: |
          wyrmind=$(echo "$PWD"/target/dist/wyrmind-*-"$TARGET"/wyrmind)
          cd "$RUNNER_TEMP"
          "$wyrmind" export tomb --exe tomb --web tomb.zip
          ./tomb --version
          if [ "$RUNNER_OS" = macOS ]; then codesign --verify --strict --verbose tomb; fi
      - uses: actions/upload-artifact@v4
        with:
          name: wyrmind-${{ matrix.target }}
          path: target/dist/*.zip

  draft:
    if: github.ref_type == 'tag'
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: wyrmind-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.zip --draft --repo "$GITHUB_REPOSITORY" --notes 'See CHANGELOG.md.'
        env:
          GH_TOKEN: ${{ github.token }}
