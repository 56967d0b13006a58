/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck-admin: reads the command line and runs one verb. */
#include <stdio.h>

#include "cli/admin/verb.h"
#include "cli/common/report.h"
#include "lib/base/nearest.h"
#include "lib/base/number.h"

#define PROGRAM "jobcheck-admin"

enum {
    FIRST_VERB_OPTION = 256, /* above every letter */
    MOST_SECONDS = 3600
};

static const struct jc_verb *const verbs[] = {
    &jc_validate_verb, &jc_test_verb,       &jc_import_verb, &jc_replay_verb,
    &jc_report_verb,   &jc_slurm_conf_verb, &jc_doctor_verb,
};

struct invocation {
    int argc;
    char **argv;
    enum jc_exit status;
};

bool jc_timeout_argument(struct jc_arena *arena, const struct jc_verb_arguments *arguments,
                         int option, unsigned *seconds)
{
    const char *text = jc_argument(arguments, option);
    int64_t number = *seconds;
    if (text && (!jc_parse_number(text, &number) || number < 1 || number > MOST_SECONDS)) {
        jc_usage_error(arguments->command, "--timeout takes seconds from 1 to %d, not '%s'",
                       MOST_SECONDS, jc_excerpt(arena, text));
        return false;
    }
    *seconds = (unsigned)number;
    return true;
}

bool jc_format_argument(const struct jc_verb_arguments *arguments, int option, bool *wants_json)
{
    const char *format = jc_argument(arguments, option);
    *wants_json = jc_equal(format, "json");
    if (!format || *wants_json || jc_equal(format, "text"))
        return true;
    jc_usage_error(arguments->command, "--format takes text or json");
    return false;
}

static enum jc_exit print_help(void)
{
    puts("Usage: " PROGRAM " VERB [ARGUMENT]...\n"
         "Look after a site's jobcheck rules.\n"
         "\n"
         "Verbs:");
    JC_EACH (verb, verbs, JC_COUNT(verbs))
        printf("  %-14s %s\n", (*verb)->name, (*verb)->summary);
    puts("\n"
         "Options:\n"
         "  -h, --help     show this help; after a verb, show that verb's\n"
         "  -V, --version  show the version\n"
         "\n"
         "Examples:\n"
         "  " PROGRAM " validate /etc/slurm/jobcheck.yaml\n"
         "  " PROGRAM " slurm-conf --rules /etc/slurm/jobcheck.yaml\n"
         "\n"
         "Exit status: 0 if all is well; 1 if a file is wrong or cannot be read, a check\n"
         "fails or the controller does not answer; 2 if the command line is wrong or the\n"
         "output cannot be written. See jobcheck-admin(8) and jobcheck.yaml(5).");
    return JC_EXIT_OK;
}

static enum jc_exit run_verb(struct jc_arena *arena, const struct jc_verb *verb, int argc,
                             char **argv)
{
    struct jc_verb_arguments arguments = {.command = jc_format(arena, PROGRAM " %s", verb->name)};
    struct option options[JC_VERB_MOST_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; i < JC_VERB_MOST_OPTIONS && verb->options[i]; i++) {
        const char *name = verb->options[i];
        options[i + 1] = (struct option){jc_copy_bytes(arena, name, strcspn(name, "=")),
                                         strchr(name, '=') ? required_argument : no_argument, NULL,
                                         FIRST_VERB_OPTION + i};
    }

    optind = 0; /* makes getopt_long() start afresh */
    int found = 0;
    while ((found = jc_next_option(arguments.command, argc, argv, ":h", options)) >=
           FIRST_VERB_OPTION)
        jc_strings_add(arena, &arguments.values[found - FIRST_VERB_OPTION], optarg ? optarg : "");
    if (found == '?')
        return JC_EXIT_TROUBLE;
    if (found == 'h') {
        printf("Usage: %s %s\n%s", arguments.command, verb->synopsis, verb->help);
        return JC_EXIT_OK;
    }
    for (int i = optind; i < argc; i++)
        jc_strings_add(arena, &arguments.operands, argv[i]);
    return verb->run(arena, &arguments);
}

static enum jc_exit choose_verb(struct jc_arena *arena, int argc, char **argv)
{
    struct jc_strings names = {0};
    JC_EACH (verb, verbs, JC_COUNT(verbs)) {
        if (argc > 0 && jc_equal(argv[0], (*verb)->name))
            return run_verb(arena, *verb, argc, argv);
        jc_strings_add(arena, &names, (*verb)->name);
    }
    if (argc <= 0)
        return jc_usage_error(PROGRAM, "expected a verb: %s", jc_join_words(arena, names, "or"));
    if (jc_equal(argv[0], "help"))
        return print_help();
    return jc_usage_unknown(PROGRAM, "verb", argv[0], jc_nearest(argv[0], names));
}

static enum jc_exit run_program(struct jc_arena *arena, int argc, char **argv)
{
    static const struct option options[] = {
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {0},
    };
    switch (jc_next_option(PROGRAM, argc, argv, "+:hV", options)) {
    case 'h':
        return print_help();
    case 'V':
        puts(PROGRAM " " JC_VERSION);
        return JC_EXIT_OK;
    case '?':
        return JC_EXIT_TROUBLE;
    default:
        return choose_verb(arena, argc - optind, argv + optind);
    }
}

static void invoke(struct jc_arena *arena, void *context)
{
    struct invocation *invocation = context;
    invocation->status = run_program(arena, invocation->argc, invocation->argv);
}

int main(int argc, char **argv)
{
    struct invocation invocation = {argc, argv, JC_EXIT_FAULT};
    struct jc_arena arena;
    jc_arena_init(&arena, NULL, 0);
    if (!jc_try(&arena, invoke, &invocation))
        jc_print_error(PROGRAM, JC_ERROR, &arena.error);
    jc_arena_release(&arena);
    return (int)jc_finish(PROGRAM, invocation.status);
}
