# SPDX-License-Identifier: GPL-2.0-or-later
libjobcheck_la_SOURCES += \
	lib/expr/cache.c \
	lib/expr/collections.c \
	lib/expr/constant.c \
	lib/expr/constant.h \
	lib/expr/expr.h \
	lib/expr/functions.c \
	lib/expr/lexer.c \
	lib/expr/nodes.c \
	lib/expr/operators.c \
	lib/expr/parser.c \
	lib/expr/patterns.c \
	lib/expr/run.c \
	lib/expr/template.c \
	lib/expr/tree.h \
	lib/expr/value.c \
	lib/expr/value.h

check_PROGRAMS += tests/unit/expr/run
tests_unit_expr_run_SOURCES = $(UNIT_SUPPORT) \
	tests/unit/expr/cache.c \
	tests/unit/expr/expr.c
