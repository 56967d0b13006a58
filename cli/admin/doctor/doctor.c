/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck-admin doctor: checks an installation, and says how to mend it. */
#include <string.h>

#include "cli/admin/doctor/doctor_ctx.h"
#include "cli/admin/doctor/plugin_file.h"
#include "cli/admin/verb.h"

enum {
    OPTION_RULES,
    OPTION_SLURM,
    OPTION_PLUGIN,
    OPTION_TIMEOUT,
    OPTION_FORMAT
};

enum {
    USUAL_SECONDS = 5
};

/* A check may use what those above it have learnt. */
static const struct check {
    const char *name;
    void (*run)(struct jc_doctor_ctx *doctor);
    bool needs_conf; /* slurm.conf, or the controller's answer */
    bool needs_rules;
} checks[] = {
    {"config", jc_check_config},
    {"controller", jc_check_controller},
    {"plugin", jc_check_plugin},
    {"rules", jc_check_rules},
    {"enabled", jc_check_enabled, .needs_conf = true},
    {"access", jc_check_access, .needs_conf = true},
    {"journal", jc_check_journal},
    {"cluster", jc_check_cluster, .needs_rules = true},
    {"limit", jc_check_limit, .needs_conf = true, .needs_rules = true},
    {"settings", jc_check_settings, .needs_conf = true, .needs_rules = true},
};

struct step {
    const struct check *check;
    struct jc_doctor_ctx *doctor;
};

static void run_step(struct jc_arena *arena, void *context)
{
    const struct step *step = context;
    struct jc_doctor_ctx *doctor = step->doctor;
    (void)arena;
    if (step->check->needs_conf && !doctor->file && !doctor->running)
        jc_doctor_say(doctor, JC_GRADE_SKIP, NULL, "needs slurm.conf or the controller");
    else if (step->check->needs_rules && !doctor->policy)
        jc_doctor_say(doctor, JC_GRADE_SKIP, NULL, "needs the rules");
    else
        step->check->run(doctor);
}

static void run_checks(struct jc_doctor_ctx *doctor)
{
    JC_EACH (check, checks, JC_COUNT(checks)) {
        doctor->check = check->name;
        doctor->results = 0;
        if (!jc_try(doctor->arena, run_step, &(struct step){check, doctor}))
            jc_doctor_say(doctor, JC_GRADE_FAIL,
                          "If the controller is busy, wait longer: --timeout 60",
                          "cannot be checked: %s", jc_error_text(&doctor->arena->error).text);
    }
}

/* "25.11.2", also from a package's version such as "25.11.2-1". NULL if a number is missing. */
static const char *parse_release(struct jc_arena *arena, const char *text)
{
    int64_t numbers[3] = {0};
    JC_EACH (number, numbers, JC_COUNT(numbers)) {
        if ((number != numbers && *text++ != '.') || !jc_scan_number(&text, number) ||
            *number > UINT8_MAX)
            return NULL;
    }
    if (*text && !strchr("-+~", *text))
        return NULL;
    return jc_format(arena, "%d.%02d.%d", (int)numbers[0], (int)numbers[1], (int)numbers[2]);
}

static bool read_next_slurm(struct jc_doctor_ctx *doctor, const char *text)
{
    doctor->next_release = parse_release(doctor->arena, text);
    if (!doctor->next_release)
        doctor->next_folder = jc_plugin_folder_under(doctor->arena, text);
    if (doctor->next_folder)
        doctor->next_release = jc_slurm_in_folder(doctor->arena, doctor->next_folder);
    return doctor->next_release != NULL;
}

static enum jc_exit run(struct jc_arena *arena, const struct jc_verb_arguments *arguments)
{
    struct jc_doctor_ctx doctor = {
        .arena = arena,
        .seconds = USUAL_SECONDS,
        .given_rules = jc_argument(arguments, OPTION_RULES),
        .given_plugin = jc_argument(arguments, OPTION_PLUGIN),
    };
    const char *slurm = jc_argument(arguments, OPTION_SLURM);
    if (arguments->operands.count)
        return jc_usage_error(arguments->command, "unexpected '%s'; name a rule file with --rules",
                              jc_excerpt(arena, arguments->operands.items[0]));
    bool wants_json = false;
    if (!jc_timeout_argument(arena, arguments, OPTION_TIMEOUT, &doctor.seconds) ||
        !jc_format_argument(arguments, OPTION_FORMAT, &wants_json))
        return JC_EXIT_TROUBLE;
    if (slurm && !read_next_slurm(&doctor, slurm))
        return jc_usage_error(arguments->command,
                              "--slurm takes a whole release, such as 25.11.2, or the prefix of "
                              "an installed Slurm, not '%s'",
                              jc_excerpt(arena, slurm));
    jc_json_use(arena);
    doctor.listed = wants_json ? json_array() : NULL;
    run_checks(&doctor);
    if (wants_json)
        jc_doctor_print_json(&doctor);
    return doctor.worst == JC_GRADE_FAIL ? JC_EXIT_FAULT : JC_EXIT_OK;
}

const struct jc_verb jc_doctor_verb = {
    .name = "doctor",
    .synopsis = "[OPTION]...",
    .summary = "check an installation, and say how to mend it",
    .help = "Check the plugin, the rules, the cluster file and the limit on running jobs\n"
            "against slurm.conf and the running controller, and say how to mend each fault.\n"
            "If the controller is down, check what the files show. Nothing is changed. Run\n"
            "it as root on each controller.\n"
            "\n"
            "Options:\n"
            "  --rules FILE            check this rule file, not the one beside slurm.conf\n"
            "  --slurm RELEASE|PREFIX  check the plugin against a Slurm that is about to be\n"
            "                          installed, such as 25.11.2 or /opt/slurm-25.11\n"
            "  --plugin FILE           check this plugin, not the one in PluginDir\n"
            "  --timeout SECONDS       how long to wait for the controller; by default 5\n"
            "  --format FORMAT         text (the default) or json\n"
            "\n"
            "Example:\n"
            "  jobcheck-admin doctor\n"
            "  jobcheck-admin doctor --slurm 25.11.2 --plugin new/job_submit_jobcheck.so\n"
            "\n"
            "Exit status: 0 if no check fails, even with warnings; 1 if one does.\n",
    .options = {[OPTION_RULES] = "rules=",
                [OPTION_SLURM] = "slurm=",
                [OPTION_PLUGIN] = "plugin=",
                [OPTION_TIMEOUT] = "timeout=",
                [OPTION_FORMAT] = "format="},
    .run = run,
};
