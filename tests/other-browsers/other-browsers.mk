# The sandbox and a figure in Firefox and in Safari's engine, with real keys and a real mouse.
.PHONY: test-other-browsers
HEAVY_TESTS += test-other-browsers

test-other-browsers: setup ## Play the sandbox and a figure in Firefox and WebKit (Linux)
	@.ci/need firefox webkit Xvfb matchbox-window-manager xdotool mesa
	@$(MAKE) --no-print-directory -s build
	@node --test --test-reporter spec tests/other-browsers/play.test.js
