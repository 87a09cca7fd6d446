test: tests/package/node_modules/.package-lock.json
