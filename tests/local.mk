# SPDX-License-Identifier: GPL-2.0-or-later
EXTRA_DIST += tests/cli tests/data
include tests/bench/local.mk
include tests/differential/local.mk

EXTRA_DIST += tests/fuzz tests/instrumented.mk tests/unit/robust/threads.c

check_PROGRAMS += tests/unit/robust/run
tests_unit_robust_run_SOURCES = $(UNIT_SUPPORT) tests/unit/judging.c tests/unit/judging.h \
	tests/unit/robust/bounds.c \
	tests/unit/robust/heap.c \
	tests/unit/robust/heap.h \
	tests/unit/robust/memory.c

check_PROGRAMS += tests/unit/shell/run
tests_unit_shell_run_SOURCES = tests/unit/shell/shell.c $(UNIT_SUPPORT)
