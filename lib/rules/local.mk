# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/rules/account_offers.c \
	lib/rules/account_words.c \
	lib/rules/account_words.h \
	lib/rules/builtin.h \
	lib/rules/fewest_nodes.c \
	lib/rules/fits_account.c \
	lib/rules/fits_cluster.c \
	lib/rules/max_active.c \
	lib/rules/max_running.c \
	lib/rules/max_running.h \
	lib/rules/max_time.c \
	lib/rules/misfit.c \
	lib/rules/misfit.h \
	lib/rules/offers.c \
	lib/rules/offers.h \
	lib/rules/pick_partition.c \
	lib/rules/search.c \
	lib/rules/search.h \
	lib/rules/table.c \
	lib/rules/time_required.c
