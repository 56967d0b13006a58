# SPDX-License-Identifier: GPL-2.0-or-later
EXTRA_DIST += tests/cli tests/data
include tests/bench/local.mk
include tests/differential/local.mk

EXTRA_DIST += tests/fuzz tests/threads tests/instrumented.mk tests/unit/robust/threads.c

check_PROGRAMS += tests/unit/robust/run
tests_unit_robust_run_SOURCES = $(UNIT_SUPPORT) tests/unit/judging.c tests/unit/judging.h \
	tests/unit/robust/bounds.c \
	tests/unit/robust/heap.c \
	tests/unit/robust/heap.h \
	tests/unit/robust/memory.c

check_PROGRAMS += tests/unit/shell/run
tests_unit_shell_run_SOURCES = tests/unit/shell/shell.c $(UNIT_SUPPORT)

# The plugin, with allocations that tests/live/out-of-memory.bats can fail.
if HAVE_PLUGIN
noinst_LTLIBRARIES += tests/failing/job_submit_jobcheck.la
tests_failing_job_submit_jobcheck_la_SOURCES = tests/live/failing.c
tests_failing_job_submit_jobcheck_la_CPPFLAGS = $(job_submit_jobcheck_la_CPPFLAGS)
tests_failing_job_submit_jobcheck_la_LIBADD = $(job_submit_jobcheck_la_OBJECTS) \
	$(job_submit_jobcheck_la_LIBADD)
EXTRA_tests_failing_job_submit_jobcheck_la_DEPENDENCIES = job_submit_jobcheck.la
tests_failing_job_submit_jobcheck_la_LDFLAGS = $(job_submit_jobcheck_la_LDFLAGS) -rpath /nowhere \
	-Wl,--wrap=jc_decide_submission,--wrap=jc_decide_update,--wrap=jc_arena_release \
	-Wl,--wrap=jc_alloc,--wrap=jc_grow,--wrap=malloc,--wrap=calloc,--wrap=realloc
endif
