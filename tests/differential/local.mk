# SPDX-License-Identifier: GPL-2.0-or-later
# The programs of tests/live/differential.bats.
DIFFERENTIAL_SHARED = tests/differential/describe.c tests/differential/describe.h

if HAVE_PLUGIN
noinst_PROGRAMS += tests/differential/compare
tests_differential_compare_SOURCES = $(DIFFERENTIAL_SHARED) \
	tests/differential/compare.c \
	tests/differential/generate.c \
	tests/differential/generate.h \
	tests/differential/samples.def
tests_differential_compare_LDADD = libjobcheck.la

# libtool makes a shared object only if it is given an -rpath.
noinst_LTLIBRARIES += tests/differential/job_submit_witness.la
tests_differential_job_submit_witness_la_SOURCES = $(DIFFERENTIAL_SHARED) \
	plugin/request/desc.c plugin/jobs/licenses.c plugin/request/members.c tests/differential/witness.c
tests_differential_job_submit_witness_la_CPPFLAGS = $(job_submit_jobcheck_la_CPPFLAGS)
tests_differential_job_submit_witness_la_LIBADD = libjobcheck.la
tests_differential_job_submit_witness_la_LDFLAGS = -module -avoid-version -shared -rpath /nowhere
endif
