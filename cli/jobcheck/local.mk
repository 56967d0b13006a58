# SPDX-License-Identifier: GPL-2.0-or-later
bin_PROGRAMS += jobcheck
jobcheck_SOURCES = \
	cli/jobcheck/arguments.c \
	cli/jobcheck/arguments.h \
	cli/jobcheck/choices.c \
	cli/jobcheck/choices.h \
	cli/jobcheck/diff.c \
	cli/jobcheck/diff.h \
	cli/jobcheck/document.c \
	cli/jobcheck/document.h \
	cli/jobcheck/explain.c \
	cli/jobcheck/explain.h \
	cli/jobcheck/fix.c \
	cli/jobcheck/fix.h \
	cli/jobcheck/format.h \
	cli/jobcheck/history.c \
	cli/jobcheck/history.h \
	cli/jobcheck/json.c \
	cli/jobcheck/listing.c \
	cli/jobcheck/listing.h \
	cli/jobcheck/live/ask.c \
	cli/jobcheck/live/ask.h \
	cli/jobcheck/live/cache.c \
	cli/jobcheck/live/cache.h \
	cli/jobcheck/main.c \
	cli/jobcheck/result.c \
	cli/jobcheck/result.h \
	cli/jobcheck/sarif.c \
	cli/jobcheck/show.c \
	cli/jobcheck/show.h \
	cli/jobcheck/site.c \
	cli/jobcheck/site.h \
	cli/jobcheck/text.c \
	cli/jobcheck/topics.c \
	cli/jobcheck/topics.def \
	cli/jobcheck/topics.h \
	cli/jobcheck/user.c \
	cli/jobcheck/user.h \
	cli/jobcheck/why.c \
	cli/jobcheck/why.h
jobcheck_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
jobcheck_LDADD = cli/common/libcli.la libjobcheck.la $(JANSSON_LIBS)
jobcheck_LDFLAGS = $(BUNDLE_LDFLAGS)

EXTRA_DIST += .pre-commit-hooks.yaml
