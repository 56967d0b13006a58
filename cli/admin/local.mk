if HAVE_ADMIN
bin_PROGRAMS += jobcheck-admin
endif

jobcheck_admin_SOURCES = \
	cli/admin/main.c \
	cli/admin/site_conf.c \
	cli/admin/site_conf.h \
	cli/admin/slurm_conf.c \
	cli/admin/validate.c \
	cli/admin/verb.h
jobcheck_admin_LDADD = cli/common/libcli.la libjobcheck.la
