# The tests that need a site generator: the manual's own site, and its recipes for other people's.
.PHONY: site-generators test-sites
HEAVY_TESTS += test-sites
SITE_GENERATORS := tests/sites/docusaurus/node_modules/.installed build/conda/sites/.installed \
  docs/.vitepress/node_modules/.package-lock.json

site-generators: $(SITE_GENERATORS) ## Install VitePress, Docusaurus, MkDocs and Sphinx

test-sites: setup ## Install the site generators, and test the manual and its recipes
	@.ci/need chromium
	@$(MAKE) --no-print-directory -s -j2 site-generators build
	@$(BIN)/vitest run --project sites
