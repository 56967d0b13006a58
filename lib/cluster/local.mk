# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/cluster/accounting.c \
	lib/cluster/accounting.h \
	lib/cluster/associations.c \
	lib/cluster/associations.h \
	lib/cluster/builder.c \
	lib/cluster/builder.h \
	lib/cluster/cluster.h \
	lib/cluster/file.c \
	lib/cluster/file.h \
	lib/cluster/keys.c \
	lib/cluster/keys.h \
	lib/cluster/limits.h \
	lib/cluster/quirks.c \
	lib/cluster/quirks.h \
	lib/cluster/records_file.c \
	lib/cluster/records_file.h \
	lib/cluster/spell.c \
	lib/cluster/spell.h \
	lib/cluster/write.c \
	lib/cluster/write.h

check_PROGRAMS += tests/unit/cluster/run
tests_unit_cluster_run_SOURCES = \
	tests/unit/cluster/builder.c \
	tests/unit/cluster/file.c \
	tests/unit/cluster/write.c \
	$(UNIT_SUPPORT)
