# The same scenes on every compiler, processor and engine.
include tests/native/flavours.make
.PHONY: determinism-programs determinism pins
HEAVY_TESTS += determinism

# Only Arm has fused multiply-add by default, so only there would a lost -ffp-contract=off show.
$(eval $(call flavour,aarch64-gcc,aarch64-linux-gnu-gcc -O2 -static))
$(eval $(call flavour,aarch64-clang,clang --target=aarch64-linux-gnu -O2 -static))
$(eval $(call flavour,gcc-O0,gcc -O0))
$(eval $(call flavour,gcc-O3,gcc -O3))
$(eval $(call flavour,clang-O0,clang -O0))
$(eval $(call flavour,portable,gcc -O2 -DVXS_PORTABLE))
PLAYERS := $(patsubst %,build/tests/%/play,sanitized gcc-O0 gcc-O3 clang-O0 clang-O3 portable aarch64-gcc aarch64-clang)

determinism-programs: setup ## Build the native programs that the next target runs
	@.ci/need gcc clang sanitizers aarch64
	@$(MAKE) --no-print-directory -s -j2 $(PLAYERS)

determinism: determinism-programs ## Check that all platforms give the same bits (PLATFORMS='gcc-O3 jsc-simd')
	@.ci/need chromium firefox jsc
	@$(MAKE) --no-print-directory -s package
	@node tests/determinism/run.js $(PLATFORMS)

pins: setup ## Pin the scenes' hashes anew, after a change of behaviour (SCENE='a pile')
	@$(MAKE) --no-print-directory -s package
	@node tests/determinism/run.js --pin $(if $(SCENE),'$(SCENE)')
	@$(BIN)/prettier --log-level warn --write tests/determinism/pins.json
