# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/syntax/array.c \
	lib/syntax/array.h \
	lib/syntax/features.c \
	lib/syntax/features.h \
	lib/syntax/features_edit.c \
	lib/syntax/features_edit.h \
	lib/syntax/gres.c \
	lib/syntax/gres.h \
	lib/syntax/hostlist.c \
	lib/syntax/hostlist.h \
	lib/syntax/launchers.c \
	lib/syntax/launchers.h \
	lib/syntax/licenses.c \
	lib/syntax/licenses.h \
	lib/syntax/mail.c \
	lib/syntax/mail.h \
	lib/syntax/release.c \
	lib/syntax/release.h \
	lib/syntax/scan.h

check_PROGRAMS += tests/unit/syntax/run
tests_unit_syntax_run_SOURCES = \
	tests/unit/syntax/array.c \
	tests/unit/syntax/gres.c \
	tests/unit/syntax/hostlist.c \
	tests/unit/syntax/licenses.c \
	$(UNIT_SUPPORT)
