dnl SPDX-License-Identifier: GPL-2.0-or-later
# JC_BUNDLED_LIBRARIES
# Adds --enable-bundled-libraries, which links libyaml, PCRE2 and jansson into jobcheck: loading
# them takes a fifth of its run on one script. It also links it at a fixed address, which saves the
# loader from relocating its tables. Sets BUNDLE_LDFLAGS.
AC_DEFUN([JC_BUNDLED_LIBRARIES], [
  AC_ARG_ENABLE([bundled-libraries],
    [AS_HELP_STRING([--enable-bundled-libraries],
      [link libyaml, PCRE2 and jansson into jobcheck, so that it starts sooner])])

  # The archives are taken whole, because libtool names the shared libraries too, and they must
  # then go unused.
  AS_IF([test "$enable_bundled_libraries" = yes], [
    BUNDLE_LDFLAGS="-Wl,--whole-archive,-l:libyaml.a,-l:libpcre2-8.a,-l:libjansson.a"
    BUNDLE_LDFLAGS="$BUNDLE_LDFLAGS,--no-whole-archive,--as-needed -no-pie"
  ])
  AC_SUBST([BUNDLE_LDFLAGS])
])
