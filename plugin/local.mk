# The parts that need nothing of slurmctld, given a queue to count.
PLUGIN_PORTABLE = \
	plugin/census.c \
	plugin/census.h \
	plugin/ledger.c \
	plugin/ledger.h \
	plugin/licenses.c \
	plugin/licenses.h \
	plugin/queue.h \
	plugin/reply.c \
	plugin/reply.h \
	plugin/system.c \
	plugin/system.h

check_PROGRAMS += tests/unit/plugin/run
tests_unit_plugin_run_SOURCES = \
	tests/unit/plugin/census.c \
	tests/unit/plugin/licenses.c \
	tests/unit/plugin/reply.c \
	$(PLUGIN_PORTABLE) $(UNIT_SUPPORT)
tests_unit_plugin_run_LDFLAGS = -pthread

EXTRA_DIST += plugin/exports.map

if HAVE_PLUGIN
slurmplugin_LTLIBRARIES = job_submit_jobcheck.la
job_submit_jobcheck_la_SOURCES = \
	$(PLUGIN_PORTABLE) \
	$(TRANSLATE) \
	plugin/accounts.c \
	plugin/accounts.h \
	plugin/advise.c \
	plugin/call.c \
	plugin/call.h \
	plugin/client.c \
	plugin/client.h \
	plugin/commit.c \
	plugin/compat.h \
	plugin/desc.c \
	plugin/desc.h \
	plugin/digest.h \
	plugin/edit.c \
	plugin/edit.h \
	plugin/entry.c \
	plugin/environment.c \
	plugin/environment.h \
	plugin/groups.c \
	plugin/groups.h \
	plugin/identity.c \
	plugin/identity.h \
	plugin/log.c \
	plugin/log.h \
	plugin/machine.c \
	plugin/machine.h \
	plugin/members.c \
	plugin/members.h \
	plugin/pool.c \
	plugin/pool.h \
	plugin/queue.c \
	plugin/reservations.c \
	plugin/reservations.h \
	plugin/snapshot.c \
	plugin/snapshot.h \
	plugin/submit.c \
	plugin/update.c \
	plugin/watch.c \
	plugin/watch.h
job_submit_jobcheck_la_CPPFLAGS = $(AM_CPPFLAGS) $(SLURM_SOURCE_CPPFLAGS)
job_submit_jobcheck_la_LIBADD = libjobcheck.la -ldl
EXTRA_job_submit_jobcheck_la_DEPENDENCIES = plugin/exports.map
# Slurm's functions come from the slurmctld that loads us. With `now`, a missing one stops the load
# instead of a later submission. With `nodelete`, a thread that is stuck in the name service keeps
# its code.
job_submit_jobcheck_la_LDFLAGS = -module -avoid-version -shared -pthread \
	-Wl,--version-script=$(srcdir)/plugin/exports.map -Wl,-z,now -Wl,-z,relro -Wl,-z,nodelete

# Slurm needs no libtool archive, and without one libtool cannot uninstall the plugin.
install-data-hook:
	rm -f '$(DESTDIR)$(slurmplugindir)/job_submit_jobcheck.la'

uninstall-hook:
	rm -f '$(DESTDIR)$(slurmplugindir)/job_submit_jobcheck.so'
endif
