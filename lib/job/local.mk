# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/job/fields.h \
	lib/job/finding.h \
	lib/job/items.c \
	lib/job/items.h \
	lib/job/reconcile.c \
	lib/job/reconcile.h \
	lib/job/request.c \
	lib/job/request.h \
	lib/job/site_option.h \
	lib/job/update.c \
	lib/job/update.h

check_PROGRAMS += tests/unit/job/run
tests_unit_job_run_SOURCES = \
	tests/unit/job/request.c \
	$(UNIT_SUPPORT)
