# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/sbatch/any_release.c \
	lib/sbatch/any_release.h \
	lib/sbatch/date.c \
	lib/sbatch/dependency.c \
	lib/sbatch/derive.c \
	lib/sbatch/diagnose.c \
	lib/sbatch/diagnose.h \
	lib/sbatch/diagnose_characters.c \
	lib/sbatch/diagnose_file.c \
	lib/sbatch/diagnose_names.c \
	lib/sbatch/diagnose_values.c \
	lib/sbatch/dialect.c \
	lib/sbatch/dialect.h \
	lib/sbatch/environment.c \
	lib/sbatch/foreign.c \
	lib/sbatch/formats.c \
	lib/sbatch/formats.h \
	lib/sbatch/gres.c \
	lib/sbatch/gres_options.c \
	lib/sbatch/match.c \
	lib/sbatch/options.def \
	lib/sbatch/problems.c \
	lib/sbatch/reading.h \
	lib/sbatch/repair.c \
	lib/sbatch/repair.h \
	lib/sbatch/sbatch.c \
	lib/sbatch/sbatch.h \
	lib/sbatch/script.c \
	lib/sbatch/settings.c \
	lib/sbatch/sizes.c \
	lib/sbatch/values.c \
	lib/sbatch/values.h

check_PROGRAMS += tests/unit/sbatch/run
tests_unit_sbatch_run_SOURCES = \
	tests/unit/sbatch/diagnose.c \
	tests/unit/sbatch/dialect.c \
	tests/unit/sbatch/problems.c \
	tests/unit/sbatch/reading.c \
	tests/unit/sbatch/reading.h \
	tests/unit/sbatch/releases.c \
	tests/unit/sbatch/requests.c \
	$(UNIT_SUPPORT)
