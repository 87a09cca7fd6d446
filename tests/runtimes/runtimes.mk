# The packed package on other people's servers.
.PHONY: test-runtimes
HEAVY_TESTS += test-runtimes

test-runtimes: setup tests/runtimes/node_modules/.installed ## Install Next.js and Cloudflare's tools (700 MB), and test in them
	@$(MAKE) --no-print-directory -s package
	@$(BIN)/vitest run --project runtimes
