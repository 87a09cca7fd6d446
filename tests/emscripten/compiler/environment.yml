# Debian 12 has Emscripten 3.1. Homebrew and the official installer have 4 or later.
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
