# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/base/arena.c \
	lib/base/arena.h \
	lib/base/date.c \
	lib/base/date.h \
	lib/base/file.c \
	lib/base/file.h \
	lib/base/map.c \
	lib/base/map.h \
	lib/base/nearest.c \
	lib/base/nearest.h \
	lib/base/number.h \
	lib/base/text.c \
	lib/base/text.h \
	lib/base/units.c \
	lib/base/units.h \
	lib/base/yaml.c \
	lib/base/yaml.h \
	lib/base/yaml_read.c \
	lib/base/yaml_read.h

check_PROGRAMS += tests/unit/base/run
tests_unit_base_run_SOURCES = \
	tests/unit/base/arena.c \
	tests/unit/base/file.c \
	tests/unit/base/map.c \
	tests/unit/base/nearest.c \
	tests/unit/base/text.c \
	tests/unit/base/units.c \
	tests/unit/base/yaml.c \
	tests/unit/base/yaml_read.c \
	$(UNIT_SUPPORT)
