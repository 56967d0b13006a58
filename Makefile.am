# SPDX-License-Identifier: GPL-2.0-or-later
# One non-recursive build: each folder lists its own files in a local.mk, included below.

ACLOCAL_AMFLAGS = -I m4

# Autoconf's own defines (PACKAGE_NAME, ...) would clash with Slurm's config.h in the plugin.
DEFS = -D_GNU_SOURCE -DJC_VERSION='"$(PACKAGE_VERSION)"' \
	-DJC_SLURM_CONF_DIR='"$(slurmconfdir)"' -DJC_SOURCE_DIR='"$(abs_top_srcdir)"'
AM_CPPFLAGS = -I$(top_srcdir) $(YAML_CFLAGS) $(PCRE2_CFLAGS) $(CHECK_CFLAGS)
AM_CFLAGS = -std=c11 $(WARNING_CFLAGS) $(SANITIZER_CFLAGS)

# The rule library is linked into each program and never installed, so it has no ABI to keep.
noinst_LTLIBRARIES = libjobcheck.la
libjobcheck_la_SOURCES =
libjobcheck_la_LIBADD = $(YAML_LIBS) $(PCRE2_LIBS)

bin_PROGRAMS =
noinst_PROGRAMS =
CLEANFILES =
EXTRA_DIST = .ci .clang-format .clang-tidy .gitignore README.md debian jobcheck.spec.in scripts \
	tests/clusters tests/live tests/packaging

# Unit tests take this LDADD; every other program names its own.
check_PROGRAMS =
TESTS = $(check_PROGRAMS)
LDADD = libjobcheck.la $(CHECK_LIBS)
UNIT_SUPPORT = tests/unit/support.c tests/unit/support.h

AM_DISTCHECK_CONFIGURE_FLAGS = $(SLURM_OPTIONS)

# `rpmbuild -ta` looks for the spec file in the tarball.
dist-hook:
	sed 's/[@]VERSION@/$(VERSION)/' $(srcdir)/jobcheck.spec.in >$(distdir)/jobcheck.spec

# Flags with which any one of our C files compiles, one a line, for scripts/lint.
.PHONY: print-flags
print-flags:
	@printf '%s\n' -std=c11 $(DEFS) -I$(abs_top_srcdir) $(AM_CPPFLAGS) $(JANSSON_CFLAGS) \
		$(HWLOC_CFLAGS) $(SLURM_SOURCE_CPPFLAGS) $(LIBSLURM_CFLAGS)

include lib/base/local.mk
include lib/syntax/local.mk
include lib/job/local.mk
include lib/cluster/local.mk
include lib/place/local.mk
include lib/expr/local.mk
include lib/judge/local.mk
include lib/rules/local.mk
include lib/policy/local.mk
include lib/sbatch/local.mk
include lib/advice/local.mk
include lib/history/local.mk
include lib/journal/local.mk
include lib/live/local.mk
include lib/why/local.mk
include adapter/local.mk
include plugin/local.mk
include cli/common/local.mk
include cli/jobcheck/local.mk
include cli/admin/local.mk
include cli/completion/local.mk
include rules/local.mk
include docs/local.mk
include tests/local.mk
