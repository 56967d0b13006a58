dnl SPDX-License-Identifier: GPL-2.0-or-later
# JC_WARNINGS
# Sets WARNING_CFLAGS to those of our warnings that the compiler knows. Adds --enable-werror.
AC_DEFUN([JC_WARNINGS], [
  AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])

  AC_MSG_CHECKING([which warnings $CC knows])
  WARNING_CFLAGS="-Wall -Wextra -Wno-missing-field-initializers"
  jc_saved_cflags=$CFLAGS
  for jc_flag in -Wshadow -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings \
      -Wold-style-definition -Wpointer-arith -Wundef -Wvla -Wimplicit-fallthrough \
      -Wduplicated-cond -Wlogical-op; do
    CFLAGS="-Werror $jc_flag"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([[extern int unused;]])],
      [WARNING_CFLAGS="$WARNING_CFLAGS $jc_flag"])
  done
  CFLAGS=$jc_saved_cflags
  AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
  AC_MSG_RESULT([$WARNING_CFLAGS])
  AC_SUBST([WARNING_CFLAGS])
])
