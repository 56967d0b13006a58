dnl SPDX-License-Identifier: GPL-2.0-or-later
# _JC_HEADER_RELEASE(VARIABLE, FOLDER)
# Sets VARIABLE to the release, as 24.11.5, of FOLDER/slurm/slurm_version.h; empty if there is none.
AC_DEFUN([_JC_HEADER_RELEASE], [
  $1=$(sed -n 's/^.define SLURM_VERSION_NUMBER *0x\(..\)\(..\)\(..\).*/0x\1 0x\2 0x\3/p' \
    "$2/slurm/slurm_version.h" 2>/dev/null)
  test -z "$$1" || $1=$(printf '%d.%02d.%d' $$1)
])

# _JC_SAME_RELEASE
# Stops unless the Slurm in jc_slurm_prefix, if there is one, is of SLURM_RELEASE. Its controller
# has the last word; a machine that only builds may have no more than the headers.
AC_DEFUN([_JC_SAME_RELEASE], [
  AC_MSG_CHECKING([for the release of the Slurm in $jc_slurm_prefix])
  jc_installed=$("$jc_slurm_prefix/sbin/slurmctld" -V 2>/dev/null |
    sed -n 's/^slurm[[^ ]]* \([[0-9.]]*\).*/\1/p')
  AS_IF([test -z "$jc_installed"], [_JC_HEADER_RELEASE([jc_installed], [$jc_slurm_prefix/include])])
  AC_MSG_RESULT([${jc_installed:-none}])
  AS_IF([test "${jc_installed:-$SLURM_RELEASE}" != "$SLURM_RELEASE"], [
    AC_MSG_ERROR([the source is of Slurm $SLURM_RELEASE, but Slurm $jc_installed is installed in $jc_slurm_prefix.
slurmctld does not start with a plugin that was built for another release. Do one of these:
  to build for $jc_installed, name its source:  --with-slurm-source=DIR
  if $SLURM_RELEASE is installed elsewhere, say where:  --with-slurm=PREFIX
  if $SLURM_RELEASE is yet to be installed, leave out jobcheck-admin:  --with-slurm=no])])
])

# JC_SLURM_SOURCE
# The plugin includes the controller's private headers, so it needs Slurm's configured source.
# Sets the conditional HAVE_PLUGIN, SLURM_SOURCE_CPPFLAGS, SLURM_RELEASE, SLURM_OPTIONS (with which
# another configure finds the same Slurm) and, for the summary, jc_plugin.
AC_DEFUN([JC_SLURM_SOURCE], [
  AC_REQUIRE([JC_SLURM_PATHS])
  AC_ARG_WITH([slurm-source],
    [AS_HELP_STRING([--with-slurm-source=DIR],
      [build the plugin against this configured source of the Slurm that will load it])],
    [], [with_slurm_source=no])

  AS_IF([test "$with_slurm_source" = no], [
    jc_plugin="left out: it needs --with-slurm-source=DIR"
  ], [
    AS_IF([test ! -f "$with_slurm_source/src/slurmctld/slurmctld.h"],
      [AC_MSG_ERROR([--with-slurm-source: $with_slurm_source does not hold Slurm's source])])
    AS_IF([test ! -f "$with_slurm_source/config.h"],
      [AC_MSG_ERROR([$with_slurm_source has no config.h; run Slurm's ./configure there first])])
    with_slurm_source=$(cd "$with_slurm_source" && pwd)
    _JC_HEADER_RELEASE([SLURM_RELEASE], [$with_slurm_source])
    AS_CASE([$SLURM_RELEASE], [""|1*|20.*|21.*],
      [AC_MSG_ERROR([the plugin needs Slurm 22.05 or later, and $with_slurm_source is older])])
    AS_IF([test "$with_slurm" != no], [_JC_SAME_RELEASE])
    SLURM_SOURCE_CPPFLAGS="-isystem $with_slurm_source"
    jc_plugin="yes, for Slurm $SLURM_RELEASE, into $slurmplugindir"
  ])
  AC_SUBST([SLURM_RELEASE])
  AC_SUBST([SLURM_SOURCE_CPPFLAGS])
  AC_SUBST([SLURM_OPTIONS], ["--with-slurm=${with_slurm:-yes} --with-slurm-source=$with_slurm_source"])
  AM_CONDITIONAL([HAVE_PLUGIN], [test "$with_slurm_source" != no])
])
