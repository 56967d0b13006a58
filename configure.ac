dnl SPDX-License-Identifier: GPL-2.0-or-later
AC_PREREQ([2.69])
AC_INIT([jobcheck], [1.1.0])
AC_CONFIG_SRCDIR([m4/jc_slurm_source.m4])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects nostdinc no-define tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT([disable-static])
PKG_PROG_PKG_CONFIG

JC_WARNINGS
JC_SANITIZERS

PKG_CHECK_MODULES([YAML], [yaml-0.1])
PKG_CHECK_MODULES([PCRE2], [libpcre2-8 >= 10.30])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.13])
JC_BUNDLED_LIBRARIES

JC_SLURM_PATHS
JC_SLURM_SOURCE
JC_ADMIN
JC_CHECK

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_MSG_NOTICE([jobcheck $PACKAGE_VERSION is configured:

  jobcheck                yes
  jobcheck-admin          $jc_admin
  job_submit_jobcheck.so  $jc_plugin
  unit tests              $jc_check
])
