# Other people's build tools, each of which compiles the whole library again.
.PHONY: test-toolchains
HEAVY_TESTS += test-toolchains

test-toolchains: setup ## Build with CMake and pkg-config, and let npm install from git
	@.ci/need cc cmake pkg-config chromium
	@$(MAKE) --no-print-directory -s package
	@$(BIN)/vitest run --project toolchains
