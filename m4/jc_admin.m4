dnl SPDX-License-Identifier: GPL-2.0-or-later
# JC_ADMIN
# jobcheck-admin needs libslurm, for which Debian has no pkg-config file, and hwloc.
# Sets the conditional HAVE_ADMIN, LIBSLURM_* and HWLOC_* flags and, for the summary, jc_admin.
AC_DEFUN([JC_ADMIN], [
  AC_REQUIRE([JC_SLURM_PATHS])
  LIBSLURM_LIBS=-lslurm
  AS_IF([test -n "$jc_slurm_libdir"], [
    LIBSLURM_CFLAGS="-isystem $jc_slurm_prefix/include"
    LIBSLURM_LIBS="-L$jc_slurm_libdir -Wl,-rpath,$jc_slurm_libdir -lslurm"
  ])

  jc_admin="left out: it needs libslurm and its headers (--with-slurm=PREFIX)"
  AS_IF([test "$with_slurm" != no], [
    AC_MSG_CHECKING([for libslurm])
    jc_saved_cflags=$CFLAGS jc_saved_libs=$LIBS
    CFLAGS="$CFLAGS $LIBSLURM_CFLAGS" LIBS="$LIBSLURM_LIBS $LIBS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <slurm/slurm.h>]], [[slurm_api_version();]])],
      [jc_admin=yes; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
    CFLAGS=$jc_saved_cflags LIBS=$jc_saved_libs
  ])
  AS_IF([test "$jc_admin" = yes],
    [PKG_CHECK_MODULES([HWLOC], [hwloc >= 2], [], [jc_admin="left out: it needs hwloc 2"])])

  AC_SUBST([LIBSLURM_CFLAGS])
  AC_SUBST([LIBSLURM_LIBS])
  AM_CONDITIONAL([HAVE_ADMIN], [test "$jc_admin" = yes])
])
