dnl SPDX-License-Identifier: GPL-2.0-or-later
# JC_SLURM_PATHS
# Where Slurm is installed. Sets jc_slurm_prefix, jc_slurm_libdir (empty if it is the linker's
# own), slurmconfdir and slurmplugindir.
AC_DEFUN([JC_SLURM_PATHS], [
  AC_ARG_WITH([slurm],
    [AS_HELP_STRING([--with-slurm=PREFIX], [where Slurm is installed, or "no" @<:@/usr@:>@])])
  AC_ARG_WITH([slurm-conf-dir],
    [AS_HELP_STRING([--with-slurm-conf-dir=DIR],
      [where slurm.conf is @<:@where that Slurm looks for it, else /etc/slurm@:>@])],
    [slurmconfdir=$withval], [slurmconfdir=])
  AC_ARG_WITH([slurm-plugin-dir],
    [AS_HELP_STRING([--with-slurm-plugin-dir=DIR],
      [where to install the plugin @<:@beside Slurm's own; with another --prefix than Slurm's,
       LIBDIR/slurm@:>@])],
    [slurmplugindir=$withval], [slurmplugindir=])

  AS_CASE([$with_slurm], [""|yes|no], [jc_slurm_prefix=/usr], [jc_slurm_prefix=$with_slurm])
  jc_slurm_libdir= jc_slurm_plugins=
  for jc_dir in "$jc_slurm_prefix"/lib "$jc_slurm_prefix"/lib64 "$jc_slurm_prefix"/lib/*-linux-*; do
    test -e "$jc_dir/libslurm.so" && jc_slurm_libdir=$jc_dir
    for jc_name in slurm slurm-wlm; do
      test -e "$jc_dir/$jc_name/select_cons_tres.so" && jc_slurm_plugins=$jc_dir/$jc_name
    done
  done

  # Slurm's --sysconfdir is recorded in its library, and in no header.
  AC_MSG_CHECKING([where slurm.conf is])
  AS_IF([test -z "$slurmconfdir" && test -n "$jc_slurm_libdir" && test "$with_slurm" != no],
    [slurmconfdir=$(LC_ALL=C tr -c ' -~' '\n' <"$jc_slurm_libdir/libslurm.so" |
      sed -n '\|^/run/slurm/conf/|d; s|^\(/[[^%]]*\)/slurm\.conf$|\1|p' | sed 1q)])
  : "${slurmconfdir:=/etc/slurm}"
  AC_MSG_RESULT([$slurmconfdir])

  AS_IF([test "$prefix" = NONE || test "$prefix" = "$jc_slurm_prefix"],
    [: "${slurmplugindir:=$jc_slurm_plugins}"])
  AS_IF([test -z "$slurmplugindir"], [slurmplugindir='${libdir}/slurm'])
  AS_IF([test "$jc_slurm_prefix" = /usr], [jc_slurm_libdir=])
  AC_SUBST([slurmconfdir])
  AC_SUBST([slurmplugindir])
])
