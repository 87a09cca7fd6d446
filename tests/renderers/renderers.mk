# React Three Fiber and Babylon.js are large, so they stay out of the main install.
.PHONY: test-renderers
HEAVY_TESTS += test-renderers

test-renderers: setup tests/renderers/node_modules/.package-lock.json ## Test WebGPU, and the recipes for React Three Fiber and Babylon.js
	@.ci/need chromium
	@$(MAKE) --no-print-directory -s package
	@$(BIN)/vitest run --project renderers
