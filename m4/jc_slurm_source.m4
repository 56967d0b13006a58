# JC_SLURM_SOURCE
# The plugin includes the controller's private headers, so it needs Slurm's configured source.
# Sets the conditional HAVE_PLUGIN, SLURM_SOURCE_CPPFLAGS and, for the summary, jc_plugin.
AC_DEFUN([JC_SLURM_SOURCE], [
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
    SLURM_SOURCE_CPPFLAGS="-isystem $with_slurm_source"
    jc_plugin="yes, for $with_slurm_source, into $slurmplugindir"
  ])
  AC_SUBST([SLURM_SOURCE_CPPFLAGS])
  AM_CONDITIONAL([HAVE_PLUGIN], [test "$with_slurm_source" != no])
])
