# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/policy/assignment.c \
	lib/policy/assignment.h \
	lib/policy/exemption.c \
	lib/policy/load.c \
	lib/policy/load.h \
	lib/policy/loader.c \
	lib/policy/loader.h \
	lib/policy/mentions.c \
	lib/policy/rule.c \
	lib/policy/site_check.c \
	lib/policy/site_rewrite.c \
	lib/policy/tables.c \
	lib/policy/text_list.c

check_PROGRAMS += tests/unit/policy/run
tests_unit_policy_run_SOURCES = $(UNIT_SUPPORT) tests/unit/judging.c tests/unit/judging.h \
	tests/unit/policy/data_files.c \
	tests/unit/policy/edits.c \
	tests/unit/policy/faults.c \
	tests/unit/policy/growth.c \
	tests/unit/policy/language.c \
	tests/unit/policy/limits.c \
	tests/unit/policy/load.c \
	tests/unit/policy/manual.c \
	tests/unit/policy/names.c \
	tests/unit/policy/saved.c \
	tests/unit/policy/schema.c \
	tests/unit/policy/site_rules.c \
	tests/unit/policy/words.c \
	tests/unit/policy/words.h
