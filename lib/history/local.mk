# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/history/cells.c \
	lib/history/cells.h \
	lib/history/columns.def \
	lib/history/lines.c \
	lib/history/lines.h \
	lib/history/past.c \
	lib/history/past.h \
	lib/history/replay_filter.c \
	lib/history/replay_filter.h \
	lib/history/review.c \
	lib/history/review.h \
	lib/history/runs.c \
	lib/history/runs.h \
	lib/history/sacct.c \
	lib/history/sacct.h \
	lib/history/sizing.c \
	lib/history/sizing.h \
	lib/history/submit_line.c \
	lib/history/submit_line.h \
	lib/history/values.c \
	lib/history/values.h

check_PROGRAMS += tests/unit/history/run
tests_unit_history_run_SOURCES = \
	tests/unit/history/sacct.c \
	$(UNIT_SUPPORT)
