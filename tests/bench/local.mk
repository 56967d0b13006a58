# SPDX-License-Identifier: GPL-2.0-or-later
# The programs of scripts/bench. Only `make bench-programs` builds them, apart from `submit`, which
# tests/live/journal.bats uses too.
BENCH_TIMING = tests/bench/timing.c tests/bench/timing.h

if HAVE_ADMIN
noinst_PROGRAMS += tests/bench/submit
endif
EXTRA_PROGRAMS = tests/bench/costly tests/bench/judge
tests_bench_costly_SOURCES = tests/bench/costly.c
tests_bench_costly_LDADD = libjobcheck.la
tests_bench_judge_SOURCES = tests/bench/judge.c $(BENCH_TIMING)
tests_bench_judge_LDADD = libjobcheck.la
tests_bench_submit_SOURCES = tests/bench/submit.c $(BENCH_TIMING)
tests_bench_submit_CPPFLAGS = $(AM_CPPFLAGS) $(LIBSLURM_CFLAGS)
tests_bench_submit_LDADD = $(LIBSLURM_LIBS)

# The plugin, but for how long it waits between looks at the rule file. libtool makes a shared
# object only if it is given an -rpath.
EXTRA_LTLIBRARIES = tests/bench/job_submit_jobcheck.la
tests_bench_job_submit_jobcheck_la_SOURCES = $(job_submit_jobcheck_la_SOURCES) tests/bench/hasty.c
tests_bench_job_submit_jobcheck_la_CPPFLAGS = $(job_submit_jobcheck_la_CPPFLAGS)
tests_bench_job_submit_jobcheck_la_LIBADD = $(job_submit_jobcheck_la_LIBADD)
tests_bench_job_submit_jobcheck_la_LDFLAGS = $(job_submit_jobcheck_la_LDFLAGS) -rpath /nowhere \
	-Wl,--wrap=jc_wait_until

.PHONY: bench-programs
bench-programs: $(EXTRA_PROGRAMS) $(EXTRA_LTLIBRARIES)

CLEANFILES += $(EXTRA_PROGRAMS) $(EXTRA_LTLIBRARIES) tests/bench/jobcheck-admin
EXTRA_DIST += tests/bench/baseline_job_submit.lua
