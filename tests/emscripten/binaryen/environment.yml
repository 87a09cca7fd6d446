# The Binaryen that conda-forge installs with Emscripten 4.0.9 lacks an option that it passes.
channels:
  - conda-forge
dependencies:
  - binaryen=121
