dnl SPDX-License-Identifier: GPL-2.0-or-later
# JC_CHECK
# Only `make check` needs Check. Sets the conditional HAVE_CHECK, CHECK_* flags and jc_check.
AC_DEFUN([JC_CHECK], [
  PKG_CHECK_MODULES([CHECK], [check >= 0.13],
    [jc_check=yes], [jc_check="left out: they need Check, so make check will fail"])
  AM_CONDITIONAL([HAVE_CHECK], [test "$jc_check" = yes])
])
