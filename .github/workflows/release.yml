# On a tag such as v0.2.0, builds every download and attaches them to a draft release.
# It publishes to no registry.
name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  version:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: The tag names the version of the crates and of the npm package
        run: |
          grep -Fx "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
          grep -F "\"version\": \"${GITHUB_REF_NAME#v}\"" crates/wasm/package/package.json

  binary:
    needs: version
    strategy:
      matrix:
        include:
          # The older system, so that the binary asks for an older glibc.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15, target: x86_64-apple-darwin }
          # As .ci/slow/windows.sh builds it.
          - { os: ubuntu-24.04, target: x86_64-pc-windows-gnu }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: contains(matrix.target, 'windows')
        run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64-win32
      - run: rustup default stable && rustup update stable && rustup target add "$TARGET"
      - run: cargo build --locked --release --target "$TARGET"
      - name: Archive
        run: |
          name=ponghauki-$GITHUB_REF_NAME-$TARGET
          mkdir dist "$name"
          cp -R README.md CHANGELOG.md LICENSE docs "$name"
          case $TARGET in
            *windows*) cp "target/$TARGET/release/ponghauki.exe" "$name" && zip -qr "dist/$name.zip" "$name" ;;
            *) cp "target/$TARGET/release/ponghauki" "$name" && tar -czf "dist/$name.tar.gz" "$name" ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: binary-${{ matrix.target }}
          path: dist
          if-no-files-found: error

  wheel:
    needs: version
    strategy:
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      # The licence in each crate is a link.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      # One wheel serves every Python from 3.10 on.
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          manylinux: auto
          args: --release --manifest-path crates/python/Cargo.toml --out dist
      - if: matrix.os == 'ubuntu-24.04'
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: stable
          command: sdist
          args: --manifest-path crates/python/Cargo.toml --out dist
      - name: The wheel plays
        run: |
          pip install dist/*.whl
          python -c 'import ponghauki as p; assert p.Player("perfect").choose(p.Game(position="xo.xo x")) == "a3b2"'
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist
          if-no-files-found: error

  web:
    needs: version
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup default stable && rustup update stable && rustup target add wasm32-unknown-unknown
      - name: The site
        run: |
          cargo site
          mkdir dist
          tar -czf "dist/ponghauki-$GITHUB_REF_NAME-site.tar.gz" -C target site
      - name: The npm package
        run: |
          npm --prefix crates/wasm/package ci
          npm pack ./crates/wasm/package --pack-destination dist
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist
          if-no-files-found: error

  release:
    needs: [binary, wheel, web]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum -- * >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "CHANGELOG.md has the changes." ./*
