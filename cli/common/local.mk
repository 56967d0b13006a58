# SPDX-License-Identifier: GPL-2.0-or-later
# What jobcheck and jobcheck-admin share. It goes before libjobcheck.la in a program's _LDADD.
noinst_LTLIBRARIES += cli/common/libcli.la
cli_common_libcli_la_SOURCES = \
	cli/common/command.c \
	cli/common/command.h \
	cli/common/groups.c \
	cli/common/groups.h \
	cli/common/json.c \
	cli/common/json.h \
	cli/common/paths.c \
	cli/common/paths.h \
	cli/common/replace.c \
	cli/common/replace.h \
	cli/common/report.c \
	cli/common/report.h
cli_common_libcli_la_CPPFLAGS = $(AM_CPPFLAGS) $(JANSSON_CFLAGS)
