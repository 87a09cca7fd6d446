# The manual and the sandbox as one static site.
.PHONY: site

%/node_modules/.package-lock.json: %/package-lock.json
	@echo 'Installing the npm packages of $*'
	@npm ci --prefix $* --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error

site: setup docs/.vitepress/node_modules/.package-lock.json ## Build the manual and the sandbox into build/site/
	@$(MAKE) --no-print-directory -s build
	@node docs/.vitepress/build.js build/site
	@echo 'The site is in build/site/. Serve it from any path.'
