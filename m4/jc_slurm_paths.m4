# JC_SLURM_PATHS
# Where Slurm is installed. Sets jc_slurm_prefix, jc_slurm_libdir (empty if it is the linker's
# own), slurmconfdir and slurmplugindir.
AC_DEFUN([JC_SLURM_PATHS], [
  AC_ARG_WITH([slurm],
    [AS_HELP_STRING([--with-slurm=PREFIX], [where Slurm is installed, or "no" @<:@/usr@:>@])])
  AC_ARG_WITH([slurm-conf-dir],
    [AS_HELP_STRING([--with-slurm-conf-dir=DIR], [where slurm.conf is @<:@/etc/slurm@:>@])],
    [slurmconfdir=$withval], [slurmconfdir=/etc/slurm])
  AC_ARG_WITH([slurm-plugin-dir],
    [AS_HELP_STRING([--with-slurm-plugin-dir=DIR],
      [where to install the plugin @<:@beside Slurm's own; with another --prefix than Slurm's,
       LIBDIR/slurm@:>@])],
    [slurmplugindir=$withval], [slurmplugindir=])

  AS_CASE([$with_slurm], [""|yes|no], [jc_slurm_prefix=/usr], [jc_slurm_prefix=$with_slurm])
  jc_slurm_libdir=
  AS_IF([test "$jc_slurm_prefix" != /usr], [
    for jc_dir in "$jc_slurm_prefix/lib" "$jc_slurm_prefix/lib64"; do
      test -e "$jc_dir/libslurm.so" && jc_slurm_libdir=$jc_dir
    done
  ])

  AS_IF([test -z "$slurmplugindir"], [
    slurmplugindir='${libdir}/slurm'
    AS_IF([test "$prefix" = NONE || test "$prefix" = "$jc_slurm_prefix"], [
      for jc_dir in "$jc_slurm_prefix"/lib*/slurm "$jc_slurm_prefix"/lib/*/slurm-wlm; do
        test -e "$jc_dir/select_cons_tres.so" && slurmplugindir=$jc_dir
      done
    ])
  ])
  AC_SUBST([slurmconfdir])
  AC_SUBST([slurmplugindir])
])
