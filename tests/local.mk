EXTRA_DIST += tests/cli tests/data
include tests/bench/local.mk
