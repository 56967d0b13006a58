# JC_BUNDLED_LIBRARIES: --enable-bundled-libraries links libyaml, PCRE2 and jansson into jobcheck.
# Loading them takes a fifth of its run on one script. Sets BUNDLE_LDFLAGS. The archives are
# taken whole, because libtool names the shared libraries too, and they must then go unused.
AC_DEFUN([JC_BUNDLED_LIBRARIES], [
    AC_ARG_ENABLE([bundled-libraries],
        [AS_HELP_STRING([--enable-bundled-libraries],
            [link libyaml, PCRE2 and jansson into jobcheck, so that it starts sooner])])
    AS_IF([test "x$enable_bundled_libraries" = xyes],
        [BUNDLE_LDFLAGS="-Wl,--whole-archive,-l:libyaml.a,-l:libpcre2-8.a,-l:libjansson.a"
         BUNDLE_LDFLAGS="$BUNDLE_LDFLAGS,--no-whole-archive,--as-needed"])
    AC_SUBST([BUNDLE_LDFLAGS])
])
