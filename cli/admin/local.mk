# SPDX-License-Identifier: GPL-2.0-or-later
if HAVE_ADMIN
bin_PROGRAMS += jobcheck-admin
endif

jobcheck_admin_SOURCES = \
	$(ADAPTER) \
	cli/admin/conf_lists.c \
	cli/admin/conf_lists.h \
	cli/admin/controller/ask.c \
	cli/admin/controller/ask.h \
	cli/admin/controller/cluster.c \
	cli/admin/controller/controller.h \
	cli/admin/controller/records.c \
	cli/admin/controller/records.h \
	cli/admin/controller/state.c \
	cli/admin/doctor/cluster.c \
	cli/admin/doctor/doctor.c \
	cli/admin/doctor/doctor_ctx.c \
	cli/admin/doctor/doctor_ctx.h \
	cli/admin/doctor/journal.c \
	cli/admin/doctor/limit.c \
	cli/admin/doctor/plugin_file.c \
	cli/admin/doctor/plugin_file.h \
	cli/admin/doctor/qos.c \
	cli/admin/doctor/rules.c \
	cli/admin/doctor/slurm.c \
	cli/admin/import/import.c \
	cli/admin/import/topology.c \
	cli/admin/import/topology.h \
	cli/admin/journal/read.c \
	cli/admin/journal/read.h \
	cli/admin/journal/report.c \
	cli/admin/main.c \
	cli/admin/replay/input.c \
	cli/admin/replay/input.h \
	cli/admin/replay/print.c \
	cli/admin/replay/replay.c \
	cli/admin/replay/replay.h \
	cli/admin/replay/tally.c \
	cli/admin/site_conf.c \
	cli/admin/site_conf.h \
	cli/admin/slurm_conf.c \
	cli/admin/subprocess.c \
	cli/admin/subprocess.h \
	cli/admin/test/expect.c \
	cli/admin/test/expect.h \
	cli/admin/test/file.c \
	cli/admin/test/file.h \
	cli/admin/test/judge.c \
	cli/admin/test/judge.h \
	cli/admin/test/test.c \
	cli/admin/validate.c \
	cli/admin/verb.h
jobcheck_admin_CPPFLAGS = $(AM_CPPFLAGS) $(LIBSLURM_CFLAGS) $(HWLOC_CFLAGS) $(JANSSON_CFLAGS)
jobcheck_admin_LDADD = cli/common/libcli.la libjobcheck.la $(LIBSLURM_LIBS) $(HWLOC_LIBS) \
	$(JANSSON_LIBS) -ldl
