EXTRA_DIST += tests/cli tests/data
