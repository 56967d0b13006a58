# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/live/accounting.c \
	lib/live/accounting.h \
	lib/live/jobs.c \
	lib/live/jobs.h \
	lib/live/lines.c \
	lib/live/lines.h \
	lib/live/live.c \
	lib/live/live.h \
	lib/live/nodes.c \
	lib/live/queries.c \
	lib/live/queries.h \
	lib/live/settings.c \
	lib/live/snapshot.c \
	lib/live/snapshot.h
