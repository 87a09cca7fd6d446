# The one door. `make help` lists what is behind it.
.DEFAULT_GOAL := build
.DELETE_ON_ERROR:
.PHONY: help setup run serve parkour build wasm package prepare native test test-all test-tools test-programs lint format clean

BIN := node_modules/.bin
CORE := wasm/core/voxstep.wasm wasm/core/constants.generated.ts
SOURCES := $(shell find wasm web -type f -not -path '*/node_modules/*')
C_FILES = $(shell find shared wasm tests -name '*.[ch]' -not -path '*/node_modules/*')
NO_WARNINGS = $(CORE_FLAGS) $(WARNINGS) -Werror -fsyntax-only $(CORE_SOURCES) wasm/abi/abi.c shared/examples/*.c
# Prettier leaves out what git ignores, and stored data, whose bytes are the point.
FORMATTED := . '!tests/vectors' '!tests/fixtures' '!**/package-lock.json'

include shared/library.mk
include wasm/abi/module.mk
include docs/.vitepress/site.mk
include $(wildcard tests/*/*.mk)

help: ## List the targets
	@awk -F '## ' '/^[a-z][a-z0-9-]*:.*## / { sub(/:.*/, "", $$1); printf "%-22s%s\n", $$1, $$2 }' $(MAKEFILE_LIST)

setup: ## Install Emscripten and the npm packages where they are missing
	@.ci/need node emcc
	@$(MAKE) --no-print-directory -s node_modules/.package-lock.json

node_modules/.package-lock.json: package-lock.json
	@echo 'Installing npm packages'
	@npm install --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

# For the tools of heavy tests, whose lock files would dwarf our source. Their package.json gives exact versions.
%/node_modules/.installed: %/package.json
	@echo 'Installing the npm packages of $*'
	@npm install --prefix $* --no-package-lock --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

# Programs that Debian lacks or has too old: tests/NAME/environment.yml is installed into build/conda/NAME.
build/conda/%/.installed: tests/%/environment.yml
	@command -v micromamba >/dev/null || { echo 'The programs in $< come from conda-forge, through micromamba.' \
	  'Install that first: https://mamba.readthedocs.io/' >&2; exit 1; }
	@echo 'Installing $< into $(@D)'
	@rm -rf $(@D)
	@micromamba create --quiet --yes --override-channels --channel conda-forge --prefix $(abspath $(@D)) --file $<
	@touch $@

run: setup ## Set up, build, and serve the sandbox
	@$(MAKE) --no-print-directory dist/sandbox/index.html
	@$(BIN)/vite preview --config web/sandbox/vite.config.js

serve: setup ## Set up, build, and run a server for several players (ARGS='pen --save world.json')
	@$(MAKE) --no-print-directory build
	@node dist/cli.js serve $(ARGS)

parkour: setup ## Set up, build, and serve the multiplayer example game (ARGS=--host lets others join)
	@$(MAKE) --no-print-directory package
	@$(BIN)/vite web/examples/parkour $(ARGS)

build: package dist/sandbox/index.html ## Build the package and the sandbox into dist/

wasm: $(CORE) ## Build only the wasm module

native: ## Build the static C library
	@.ci/need cc
	@$(MAKE) --no-print-directory -s build/native/libvoxstep.a

package: dist/index.js ## Build only the package, into dist/

# npm runs this before it packs, also in the middle of someone's install from git: no place to install a compiler.
prepare: ## Build for npm, which calls this itself
	@.ci/need node
	@command -v emcc >/dev/null || { echo 'Voxstep compiles its wasm with Emscripten, and emcc is not on the PATH.' \
	  'Install it (on Debian: sudo apt-get install emscripten), or use a tarball made by npm pack.' >&2; exit 1; }
	@$(MAKE) --no-print-directory -j2 build

$(BIN)/%:
	@echo 'The npm packages are missing. Run: make setup' >&2; exit 1

dist/index.js: $(CORE) build/wasm/voxstep-scalar.wasm $(SOURCES) rolldown.config.js package.json | $(BIN)/rolldown
	@rm -rf dist/part-*.js dist/types
	@$(BIN)/rolldown --config --log-level warn >/dev/null
	@cp build/wasm/*.wasm wasm/runtime/formats/minecraft/NOTICE dist/
	@cp node_modules/jsonc-parser/LICENSE.md dist/LICENSE-jsonc-parser
	@$(BIN)/tsc --noEmit false --declaration --emitDeclarationOnly --noCheck --rootDir . --outDir dist/types
	@chmod +x dist/cli.js
	@node dist/cli.js schema > dist/scene.schema.json

# The embed code that a sandbox hands out names files in its own folder.
dist/sandbox/index.html: dist/index.js | $(BIN)/vite
	@$(BIN)/vite build --config web/sandbox/vite.config.js --logLevel warn
	@cp dist/voxstep-*.js web/element/classic/embed.html $(@D)

test: setup ## Set up, then run the tests: native, Node and Chromium
	@$(MAKE) --no-print-directory -j3 test-tools build
	@$(MAKE) --no-print-directory test-native
	@$(BIN)/vitest run --project node --project browser

test-all: ## Also test other browsers, compilers, build tools, frameworks and site generators (needs micromamba)
	@$(MAKE) --no-print-directory -j1 --keep-going test $(HEAVY_TESTS)

test-tools: test-programs tests/package/node_modules/.package-lock.json ## Install all that `make test` needs

test-programs: ## Install only its system packages
	@.ci/need cc c++ clang sanitizers mach-o chromium

lint: setup ## Run the linters and the type check
	@.ci/need cc clang clang-format clang-tidy
	@$(MAKE) --no-print-directory -s $(CORE)
	$(BIN)/tsc
	$(BIN)/eslint --max-warnings 0
	$(BIN)/prettier --log-level warn --check $(FORMATTED)
	node tests/lint/manual.js
	node tests/lint/c-structure.js
	@echo clang-format && clang-format --dry-run --Werror $(C_FILES)
	@echo clang-tidy && printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P2 -I{} \
	  clang-tidy --quiet {} -- $(CORE_FLAGS) -fno-caret-diagnostics
	@echo 'C with warnings as errors' && for compiler in '$(CC)' clang 'emcc -msimd128'; do \
	  $$compiler $(NO_WARNINGS) || exit; \
	done

format: ## Rewrite all code in the project's style
	$(BIN)/prettier --log-level warn --write $(FORMATTED)
	@clang-format -i $(C_FILES)

clean: ## Remove what was built
	rm -rf build dist $(CORE)
