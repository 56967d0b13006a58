if HAVE_ADMIN
bin_PROGRAMS += jobcheck-admin
endif

jobcheck_admin_SOURCES = \
	$(ADAPTER) \
	cli/admin/apart.c \
	cli/admin/apart.h \
	cli/admin/conf_lists.c \
	cli/admin/conf_lists.h \
	cli/admin/controller.c \
	cli/admin/controller.h \
	cli/admin/doctor.c \
	cli/admin/doctor_cluster.c \
	cli/admin/doctor_limit.c \
	cli/admin/doctor_qos.c \
	cli/admin/doctor_rules.c \
	cli/admin/doctor_slurm.c \
	cli/admin/exam.c \
	cli/admin/exam.h \
	cli/admin/import.c \
	cli/admin/main.c \
	cli/admin/plugin_file.c \
	cli/admin/plugin_file.h \
	cli/admin/replay.c \
	cli/admin/replay.h \
	cli/admin/replay_print.c \
	cli/admin/replay_tally.c \
	cli/admin/running.c \
	cli/admin/running.h \
	cli/admin/site_conf.c \
	cli/admin/site_conf.h \
	cli/admin/slurm_conf.c \
	cli/admin/test.c \
	cli/admin/test_expect.c \
	cli/admin/test_expect.h \
	cli/admin/test_file.c \
	cli/admin/test_file.h \
	cli/admin/test_judge.c \
	cli/admin/test_judge.h \
	cli/admin/topology.c \
	cli/admin/topology.h \
	cli/admin/validate.c \
	cli/admin/verb.h
jobcheck_admin_CPPFLAGS = $(AM_CPPFLAGS) $(LIBSLURM_CFLAGS) $(HWLOC_CFLAGS) $(JANSSON_CFLAGS)
jobcheck_admin_LDADD = cli/common/libcli.la libjobcheck.la $(LIBSLURM_LIBS) $(HWLOC_LIBS) \
	$(JANSSON_LIBS) -ldl
