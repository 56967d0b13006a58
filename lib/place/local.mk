# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/place/brackets.c \
	lib/place/brackets.h \
	lib/place/choose.c \
	lib/place/choose.h \
	lib/place/constraint.c \
	lib/place/constraint.h \
	lib/place/cpus.c \
	lib/place/cpus.h \
	lib/place/demand.c \
	lib/place/demand.h \
	lib/place/demand_gres.c \
	lib/place/demand_gres.h \
	lib/place/demand_sizes.c \
	lib/place/demand_sizes.h \
	lib/place/explain.c \
	lib/place/explain.h \
	lib/place/gpu_share.c \
	lib/place/gpu_share.h \
	lib/place/limits.c \
	lib/place/limits.h \
	lib/place/near_node.c \
	lib/place/near_node.h \
	lib/place/node_lists.c \
	lib/place/node_lists.h \
	lib/place/obstacle.h \
	lib/place/place.c \
	lib/place/place.h \
	lib/place/pools.c \
	lib/place/pools.h \
	lib/place/propose.c \
	lib/place/propose.h \
	lib/place/remedy.c \
	lib/place/remedy.h \
	lib/place/remedy_bound.c \
	lib/place/shape.c \
	lib/place/shape.h \
	lib/place/stalls.c \
	lib/place/stalls.h \
	lib/place/suits.c \
	lib/place/suits.h \
	lib/place/supply.c \
	lib/place/supply.h \
	lib/place/survey.c \
	lib/place/survey.h \
	lib/place/tres.c \
	lib/place/tres.h

check_PROGRAMS += tests/unit/place/run
tests_unit_place_run_SOURCES = \
	tests/unit/judging.c \
	tests/unit/judging.h \
	tests/unit/place/agreement.c \
	tests/unit/place/budget.c \
	tests/unit/place/centres.c \
	tests/unit/place/features.c \
	tests/unit/place/fits_cluster.c \
	tests/unit/place/jobs.c \
	tests/unit/place/jobs.h \
	tests/unit/place/partition_access.c \
	tests/unit/place/properties.c \
	tests/unit/place/recorded.c \
	tests/unit/place/releases.c \
	tests/unit/place/rewrites.c \
	tests/unit/place/settings.c \
	tests/unit/place/shape.c \
	$(UNIT_SUPPORT)
EXTRA_DIST += tests/data
