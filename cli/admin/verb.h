/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The verbs of jobcheck-admin. Each is defined in the file of its name, and has a row in main.c. */
#ifndef JC_ADMIN_VERB_H
#define JC_ADMIN_VERB_H

#include "cli/common/command.h"
#include "lib/base/text.h"

enum {
    JC_VERB_MOST_OPTIONS = 6
};

struct jc_verb_arguments {
    const char *command; /* "jobcheck-admin VERB", for messages */
    /* Every value given for each option, in the order of the verb's `options`. */
    struct jc_strings values[JC_VERB_MOST_OPTIONS];
    struct jc_strings operands;
};

struct jc_verb {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *summary;
    const char *help;
    /* Without dashes. One that ends in "=" takes a value; any other has the value "" when it is
     * given. */
    const char *options[JC_VERB_MOST_OPTIONS];
    /* A jc_fail() in here is printed, and the program exits with JC_EXIT_FAULT. */
    enum jc_exit (*run)(struct jc_arena *arena, const struct jc_verb_arguments *arguments);
};

/* The last value given for an option, or NULL. */
static inline const char *jc_argument(const struct jc_verb_arguments *arguments, int option)
{
    struct jc_strings values = arguments->values[option];
    return values.count ? values.items[values.count - 1] : NULL;
}

/* Reads --timeout into `seconds`, if it was given. False after a usage error. */
bool jc_timeout_argument(struct jc_arena *arena, const struct jc_verb_arguments *arguments,
                         int option, unsigned *seconds);

/* The same for --format, which is text or json. */
bool jc_format_argument(const struct jc_verb_arguments *arguments, int option, bool *wants_json);

extern const struct jc_verb jc_report_verb, jc_validate_verb, jc_replay_verb, jc_test_verb,
    jc_import_verb, jc_slurm_conf_verb, jc_doctor_verb;

#endif
