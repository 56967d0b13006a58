/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/common/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/nearest.h"

enum {
    LONGEST_MESSAGE = 512,
    LONGEST_OPTION = 64
};

enum jc_exit jc_usage_error(const char *command, const char *format, ...)
{
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s\nTry '%s --help'.\n", command,
            jc_error_text(&(struct jc_error){.message = message}).text, command);
    return JC_EXIT_TROUBLE;
}

enum jc_exit jc_usage_unknown(const char *command, const char *what, const char *typed,
                              const char *nearest)
{
    if (nearest)
        return jc_usage_error(command, "unknown %s '%s'; did you mean '%s'?", what, typed, nearest);
    return jc_usage_error(command, "unknown %s '%s'", what, typed);
}

static void explain_long_option(const char *command, const char *argument,
                                const struct option *options)
{
    char typed[LONGEST_OPTION];
    char hint[LONGEST_OPTION];
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(argument, "="), argument);
    struct jc_nearest nearest = {.typed = typed + 2};
    int matches = 0;
    for (const struct option *option = options; option->name; option++) {
        matches += jc_starts_with(option->name, nearest.typed);
        jc_nearest_offer(&nearest, option->name);
    }
    snprintf(hint, sizeof hint, "--%s", nearest.best ? nearest.best : "");
    /* getopt_long() leaves optopt 0 unless it knew the option. */
    if (optopt)
        jc_usage_error(command, "the option '%s' takes no value", typed);
    else if (matches > 1)
        jc_usage_error(command, "the option '%s' is ambiguous", typed);
    else
        jc_usage_unknown(command, "option", typed, nearest.best ? hint : NULL);
}

int jc_next_option(const char *command, int argc, char **argv, const char *letters,
                   const struct option *options)
{
    int before = optind;
    int found = getopt_long(argc, argv, letters, options, NULL);
    if (found != '?' && found != ':')
        return found;
    const char *argument = argv[optind - 1];
    if (found == ':')
        jc_usage_error(command, "the option '%s' needs a value", argument);
    else if (optind > before && jc_starts_with(argument, "--"))
        explain_long_option(command, argument, options);
    else
        jc_usage_unknown(command, "option", (char[]){'-', (char)optopt, '\0'}, NULL);
    return '?';
}

enum jc_exit jc_finish(const char *command, enum jc_exit status)
{
    bool lost = ferror(stdout) != 0;
    errno = 0;
    lost = fflush(stdout) != 0 || lost;
    /* A standard output that was closed from the start is no fault if nothing was written. */
    lost = (fclose(stdout) != 0 && errno != EBADF) || lost;
    if (!lost)
        return status;
    fprintf(stderr, "%s: cannot write the output: %s\n", command, strerror(errno ? errno : EIO));
    return JC_EXIT_TROUBLE;
}
