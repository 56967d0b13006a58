dnl SPDX-License-Identifier: GPL-2.0-or-later
# JC_SANITIZERS
# Adds --enable-sanitizers=LIST and sets SANITIZER_CFLAGS, with which any finding ends the program.
AC_DEFUN([JC_SANITIZERS], [
  AC_ARG_ENABLE([sanitizers],
    [AS_HELP_STRING([--enable-sanitizers=LIST],
      [build with -fsanitize=LIST @<:@address,undefined@:>@])],
    [], [enable_sanitizers=no])
  AS_IF([test "$enable_sanitizers" = yes], [enable_sanitizers=address,undefined])

  AS_IF([test "$enable_sanitizers" != no], [
    SANITIZER_CFLAGS="-fsanitize=$enable_sanitizers -fno-sanitize-recover=all"
    SANITIZER_CFLAGS="$SANITIZER_CFLAGS -fno-omit-frame-pointer"
    jc_saved_cflags=$CFLAGS
    CFLAGS="$CFLAGS $SANITIZER_CFLAGS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM], [],
      [AC_MSG_ERROR([$CC cannot link with -fsanitize=$enable_sanitizers])])
    CFLAGS=$jc_saved_cflags
  ])
  AC_SUBST([SANITIZER_CFLAGS])
])
