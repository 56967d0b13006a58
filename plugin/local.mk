# SPDX-License-Identifier: GPL-2.0-or-later
# The parts that need nothing of slurmctld, given a queue to count.
PLUGIN_PORTABLE = \
	plugin/jobs/inflight.c \
	plugin/jobs/inflight.h \
	plugin/jobs/job_index.c \
	plugin/jobs/job_index.h \
	plugin/jobs/licenses.c \
	plugin/jobs/licenses.h \
	plugin/jobs/queue.h \
	plugin/reply.c \
	plugin/reply.h \
	plugin/system.c \
	plugin/system.h

check_PROGRAMS += tests/unit/plugin/run
tests_unit_plugin_run_SOURCES = \
	tests/unit/plugin/job_index.c \
	tests/unit/plugin/licenses.c \
	tests/unit/plugin/reply.c \
	$(PLUGIN_PORTABLE) $(UNIT_SUPPORT)
tests_unit_plugin_run_LDFLAGS = -pthread

EXTRA_DIST += plugin/exports.map

if HAVE_PLUGIN
slurmplugin_LTLIBRARIES = job_submit_jobcheck.la
job_submit_jobcheck_la_SOURCES = \
	$(PLUGIN_PORTABLE) \
	$(ADAPTER) \
	adapter/compat.h \
	plugin/advise.c \
	plugin/call.c \
	plugin/call.h \
	plugin/commit.c \
	plugin/entry.c \
	plugin/identity/groups.c \
	plugin/identity/groups.h \
	plugin/identity/identity.c \
	plugin/identity/identity.h \
	plugin/jobs/queue.c \
	plugin/journal/file.c \
	plugin/journal/file.h \
	plugin/journal/journal.c \
	plugin/journal/journal.h \
	plugin/journal/unwritten.c \
	plugin/journal/unwritten.h \
	plugin/log.c \
	plugin/log.h \
	plugin/pool.c \
	plugin/pool.h \
	plugin/records/cluster_cache.c \
	plugin/records/cluster_cache.h \
	plugin/records/digest.h \
	plugin/records/reservations.c \
	plugin/records/reservations.h \
	plugin/records/snapshot.c \
	plugin/records/snapshot.h \
	plugin/records/source.c \
	plugin/records/source.h \
	plugin/request/client.c \
	plugin/request/client.h \
	plugin/request/desc.c \
	plugin/request/desc.h \
	plugin/request/edit.c \
	plugin/request/edit.h \
	plugin/request/environment.c \
	plugin/request/environment.h \
	plugin/request/members.c \
	plugin/request/members.h \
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
