name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck

      # The tests install their own editor: code-server where the runner has conda, and else desktop VS Code.
      - name: Test on Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -q
          sudo apt-get install -qy texlive-latex-base
          xvfb-run --auto-servernum --server-args='-screen 0 1920x1080x24' npm test
      - name: Test on Windows and macOS
        if: runner.os != 'Linux'
        run: npm test

      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: failures-${{ matrix.os }}
          path: .cache/failures
          include-hidden-files: true
          if-no-files-found: ignore
