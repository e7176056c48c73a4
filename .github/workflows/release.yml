name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # A program that is linked on the runner itself would need the runner's recent glibc.
          - { os: ubuntu-24.04, container: "rust:1-bookworm", target: x86_64-unknown-linux-gnu, library: libdamka_plugin.so }
          - { os: ubuntu-24.04-arm, container: "rust:1-bookworm", target: aarch64-unknown-linux-gnu, library: libdamka_plugin.so }
          - { os: macos-latest, target: aarch64-apple-darwin, library: libdamka_plugin.dylib }
          - { os: macos-latest, target: x86_64-apple-darwin, library: libdamka_plugin.dylib }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, library: damka_plugin.dll, exe: .exe }
          # Kallisto and most old engine libraries are 32-bit.
          - { os: windows-latest, target: i686-pc-windows-msvc, library: damka_plugin.dll, exe: .exe }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      LIBRARY: ${{ matrix.library }}
      EXE: ${{ matrix.exe }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup target add "$TARGET"
      - run: cargo build --release --locked --target "$TARGET" -p damka -p damka-plugin -p damka-checker
      - run: .github/check-runtime "target/$TARGET/release/damka$EXE" "target/$TARGET/release/$LIBRARY" "target/$TARGET/release/damka-check$EXE"
      - run: .github/pack "damka-$GITHUB_REF_NAME-$TARGET" "target/$TARGET/release/damka$EXE" "target/$TARGET/release/$LIBRARY" "target/$TARGET/release/damka-check$EXE"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: |
            damka-*.zip
            damka-*.tar.gz

  wheel:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, python: x64 }
          - { os: windows-latest, target: i686-pc-windows-msvc, python: x86 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
          architecture: ${{ matrix.python }}
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2014"
          args: --release --locked --manifest-path bindings/python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.target }}
          path: dist/damka-*.whl

  packages:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path bindings/python/Cargo.toml --out dist
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup target add wasm32-unknown-unknown
      - run: npm install --no-package-lock && npm pack --pack-destination ../../dist
        working-directory: bindings/js
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: dist/damka-*

  publish:
    needs: [build, wheel, packages]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes damka-*
        env:
          GH_TOKEN: ${{ github.token }}
