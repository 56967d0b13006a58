# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/why/dependency.c \
	lib/why/never.c \
	lib/why/nodes.c \
	lib/why/readings.c \
	lib/why/state.h \
	lib/why/turn.c \
	lib/why/update.c \
	lib/why/why.c \
	lib/why/why.h

check_PROGRAMS += tests/unit/why/run
tests_unit_why_run_SOURCES = \
	tests/unit/why/reasons.c \
	$(UNIT_SUPPORT)
