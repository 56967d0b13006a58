# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/judge/account_fit.c \
	lib/judge/account_fit.h \
	lib/judge/answer.c \
	lib/judge/bounds.c \
	lib/judge/bounds.h \
	lib/judge/budget.c \
	lib/judge/budget.h \
	lib/judge/cluster_record.c \
	lib/judge/eval_ctx.c \
	lib/judge/eval_ctx.h \
	lib/judge/evaluate.c \
	lib/judge/evaluate.h \
	lib/judge/facts.c \
	lib/judge/facts.h \
	lib/judge/job_collections.c \
	lib/judge/job_record.c \
	lib/judge/limits.c \
	lib/judge/limits.h \
	lib/judge/named.c \
	lib/judge/named.h \
	lib/judge/partition_access.c \
	lib/judge/partition_access.h \
	lib/judge/policy.c \
	lib/judge/policy.h \
	lib/judge/records.c \
	lib/judge/records.h \
	lib/judge/scope.c \
	lib/judge/scope.h \
	lib/judge/short_of_gpus.c \
	lib/judge/short_of_gpus.h \
	lib/judge/start.c \
	lib/judge/start.h \
	lib/judge/state.h \
	lib/judge/stored.c \
	lib/judge/stored.h \
	lib/judge/submission.c \
	lib/judge/submission.h \
	lib/judge/verdict.c \
	lib/judge/verdict.h

check_PROGRAMS += tests/unit/judge/run
tests_unit_judge_run_SOURCES = $(UNIT_SUPPORT) tests/unit/judging.c tests/unit/judging.h \
	tests/unit/judge/accounts.c \
	tests/unit/judge/audit.c \
	tests/unit/judge/sequences.c \
	tests/unit/judge/updates.c
