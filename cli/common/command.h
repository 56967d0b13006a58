/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What each program does on the way in and out: options, usage errors and its exit status.
 * `command` is what the user would type before --help: "jobcheck", "jobcheck-admin validate". */
#ifndef JC_CLI_COMMAND_H
#define JC_CLI_COMMAND_H

#include <getopt.h>

#include "lib/base/arena.h"

enum jc_exit {
    JC_EXIT_OK,
    JC_EXIT_FAULT,  /* it ran, and found something wrong */
    JC_EXIT_TROUBLE /* it could not run */
};

/* getopt_long(), except that a mistake is explained with the nearest valid option and then '?' is
 * returned. `letters` must start with ":" or "+:". */
int jc_next_option(const char *command, int argc, char **argv, const char *letters,
                   const struct option *options);

/* Says what is wrong and where help is. Returns JC_EXIT_TROUBLE. */
enum jc_exit jc_usage_error(const char *command, const char *format, ...) JC_PRINTF(2, 3);

/* The same for "unknown WHAT 'TYPED'", with `nearest` as a hint unless it is NULL. */
enum jc_exit jc_usage_unknown(const char *command, const char *what, const char *typed,
                              const char *nearest);

/* Closes standard output. Returns `status`, or JC_EXIT_TROUBLE if any output was lost. */
enum jc_exit jc_finish(const char *command, enum jc_exit status);

#endif
