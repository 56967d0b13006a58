# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/advice/advice.c \
	lib/advice/advice.h \
	lib/advice/advisor.h \
	lib/advice/allocation.c \
	lib/advice/allocation.h \
	lib/advice/batch_shell.c \
	lib/advice/host.c \
	lib/advice/ignored.c \
	lib/advice/job_variables.c \
	lib/advice/lookalikes.c \
	lib/advice/misread.c \
	lib/advice/mistakes.c \
	lib/advice/mistakes.h \
	lib/advice/option_values.c \
	lib/advice/overridden.c \
	lib/advice/releases.c \
	lib/advice/shell.c \
	lib/advice/shell.h \
	lib/advice/silence.c \
	lib/advice/silence.h \
	lib/advice/site_request.c \
	lib/advice/site_script.c \
	lib/advice/step_options.c \
	lib/advice/step_size.c \
	lib/advice/steps.c \
	lib/advice/steps.h \
	lib/advice/table.c \
	lib/advice/threads_and_ranks.c \
	lib/advice/topology.c

check_PROGRAMS += tests/unit/advice/run
tests_unit_advice_run_SOURCES = \
	tests/unit/advice/advising.c \
	tests/unit/advice/advising.h \
	tests/unit/advice/mistakes.c \
	tests/unit/advice/quiet.c \
	$(UNIT_SUPPORT)
