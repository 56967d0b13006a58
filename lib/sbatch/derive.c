/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What sbatch does between reading its options and sending them: it settles those that compete, and
 * fills in what they imply. The steps are in sbatch's order (validate_options_salloc_sbatch_srun,
 * each client's _opt_verify, and then slurm_opt_create_job_desc, 22.05 to 26.05). */
#include <stdlib.h>
#include <string.h>

#include "lib/base/file.h"
#include "lib/sbatch/formats.h"
#include "lib/sbatch/reading.h"
#include "lib/sbatch/values.h"

/* Leaves at most one of `fields` set. A typed option overrides a variable. Two typed options
 * conflict, and so do two variables (_validate_memory_options, _validate_spec_cores_options). */
static void keep_one(struct jc_settings *settings, const enum jc_field *fields, size_t count)
{
    const struct jc_use *const *set_by = settings->part.set_by;
    const struct jc_use *kept = NULL;
    JC_EACH (field, fields, count)
        if (!kept || (!jc_use_is_typed(kept) && jc_use_is_typed(set_by[*field])))
            kept = set_by[*field];
    JC_EACH (field, fields, count) {
        if (set_by[*field] == kept)
            continue;
        if (jc_use_is_typed(kept) == jc_use_is_typed(set_by[*field]))
            jc_reading_exclude(settings->reading, kept, set_by[*field]);
        jc_settings_clear(settings, *field);
    }
}

static const struct jc_use *given_or_previewed(const struct jc_settings *settings,
                                               enum jc_option_id id)
{
    return settings->last[id] ? settings->last[id] : settings->previewed[id];
}

/* Reports the options that cannot be given with --ntasks-per-gpu (_validate_ntasks_per_gpu). */
static void settle_tasks_per_gpu(struct jc_settings *settings)
{
    static const enum jc_option_id rivals[] = {JC_OPTION_GPUS_PER_TASK, JC_OPTION_GPUS_PER_SOCKET,
                                               JC_OPTION_NTASKS_PER_NODE, JC_OPTION_TASKS_PER_NODE};
    const struct jc_use *const *last = settings->last;
    const struct jc_use *per_gpu = last[JC_OPTION_NTASKS_PER_GPU];
    const struct jc_use *per_tres = last[JC_OPTION_NTASKS_PER_TRES];
    const struct jc_use *per_task = last[JC_OPTION_TRES_PER_TASK];
    const struct jc_use *either = given_or_previewed(settings, JC_OPTION_NTASKS_PER_GPU);
    if (!either)
        either = given_or_previewed(settings, JC_OPTION_NTASKS_PER_TRES);
    if (per_gpu && per_tres && jc_use_is_typed(per_gpu) == jc_use_is_typed(per_tres) &&
        strtoll(per_gpu->value, NULL, 10) != strtoll(per_tres->value, NULL, 10))
        jc_reading_exclude(settings->reading, per_gpu, per_tres);
    JC_EACH (id, rivals, JC_COUNT(rivals))
        jc_reading_exclude(settings->reading, either, given_or_previewed(settings, *id));
    if (per_task && (jc_use_is_typed(per_task) || !jc_settings_since(settings, 2505) ||
                     strstr(per_task->value, "gres/gpu")))
        jc_reading_exclude(settings->reading, either, per_task);
}

static void settle_rivals(struct jc_settings *settings)
{
    static const enum jc_field memory[] = {JC_FIELD_MEM, JC_FIELD_MEM_PER_CPU,
                                           JC_FIELD_MEM_PER_GPU};
    static const enum jc_field reserved[] = {JC_FIELD_CORE_SPEC, JC_FIELD_THREAD_SPEC};
    const struct jc_use *const *last = settings->last;
    keep_one(settings, memory, JC_COUNT(memory));
    /* sbatch stores both options in one field, so the one that it reads last wins. Here a variable
     * therefore overrides a directive. */
    const struct jc_use *cores = settings->part.set_by[JC_FIELD_CORE_SPEC];
    const struct jc_use *threads = settings->part.set_by[JC_FIELD_THREAD_SPEC];
    if (cores && threads && jc_use_is_typed(cores) != jc_use_is_typed(threads))
        jc_settings_clear(settings, reserved[cores->span.origin > threads->span.origin]);
    keep_one(settings, reserved, JC_COUNT(reserved));
    jc_reading_exclude(settings->reading, last[JC_OPTION_BB], last[JC_OPTION_BBF]);
    if (jc_settings_since(settings, 2302) && jc_use_is_typed(last[JC_OPTION_EXCLUSIVE]))
        jc_reading_exclude(settings->reading, last[JC_OPTION_EXCLUSIVE],
                           last[JC_OPTION_OVERSUBSCRIBE]);
}

/* sbatch checks only the last --propagate, and none at all with --get-user-env
 * (_set_rlimit_env). */
static void check_propagate(struct jc_settings *settings)
{
    const struct jc_use *const *last = settings->last;
    const struct jc_use *use = last[JC_OPTION_PROPAGATE];
    if (use && use->value && !last[JC_OPTION_GET_USER_ENV] && !last[JC_OPTION_GET_USER_ENV_2411] &&
        !last[JC_OPTION_GET_USER_ENV_2505] &&
        !jc_is_limit_list(settings->reading->arena, use->value))
        jc_reading_bad_value(settings->reading, use,
                             "Write ALL, NONE, or limits such as MEMLOCK,STACK.");
}

/* Applies one word of --hint (verify_hint). False if it is not a known word. */
static bool apply_one_hint(struct jc_settings *settings, const char *word,
                           const struct jc_use *hint)
{
    if (!jc_sbatch_is_one_of(word, "compute_bound memory_bound multithread nomultithread"))
        return false;
    jc_settings_put_number(settings, JC_FIELD_THREADS_PER_CORE,
                           jc_sbatch_is_one_of(word, "multithread") ? JC_UNSET : 1, hint);
    if (jc_sbatch_is_one_of(word, "memory_bound"))
        jc_settings_put_number(settings, JC_FIELD_CORES_PER_SOCKET, 1, hint);
    if (jc_sbatch_is_one_of(word, "compute_bound")) {
        jc_settings_clear(settings, JC_FIELD_SOCKETS_PER_NODE);
        jc_settings_clear(settings, JC_FIELD_CORES_PER_SOCKET);
    }
    return true;
}

/* Whether another option makes sbatch ignore --hint (validate_hint_option). A typed one always
 * does. One from a variable does only if the hint is from a variable too. */
static bool hint_gives_way(const struct jc_settings *settings, const struct jc_use *hint)
{
    static const struct {
        enum jc_option_id id;
        int first;
    } rivals[] = {
        {JC_OPTION_NTASKS_PER_CORE, 0},     {JC_OPTION_THREADS_PER_CORE, 0},
        {JC_OPTION_EXTRA_NODE_INFO, 0},     {JC_OPTION_CORES_PER_SOCKET, 2511},
        {JC_OPTION_SOCKETS_PER_NODE, 2511},
    };
    JC_EACH (rival, rivals, JC_COUNT(rivals)) {
        const struct jc_use *use = settings->last[rival->id];
        if (use && jc_settings_since(settings, rival->first) &&
            (jc_use_is_typed(use) || (!jc_use_is_typed(hint) && !rival->first)))
            return true;
    }
    return false;
}

static void apply_hint(struct jc_settings *settings)
{
    const struct jc_use *hint = settings->last[JC_OPTION_HINT];
    if (!hint || hint_gives_way(settings, hint))
        return;
    /* For a typed hint, sbatch first resets the options that compete with it, -B among them. */
    if (jc_use_is_typed(hint)) {
        jc_settings_clear(settings, JC_FIELD_SOCKETS_PER_NODE);
        jc_settings_clear(settings, JC_FIELD_CORES_PER_SOCKET);
        jc_settings_clear(settings, JC_FIELD_NTASKS_PER_CORE);
    }
    settings->hint = hint;
    struct jc_strings words = jc_split(settings->reading->arena, hint->value, ",;");
    if (!words.count)
        jc_strings_add(settings->reading->arena, &words, "");
    JC_EACH (word, words.items, words.count)
        if (!apply_one_hint(settings, *word, hint))
            jc_reading_bad_value(
                settings->reading, hint,
                "Write compute_bound, memory_bound, multithread or nomultithread.");
}

static void check_threads(struct jc_settings *settings)
{
    const struct jc_request *request = &settings->part.request;
    const struct jc_use *const *set_by = settings->part.set_by;
    if (jc_settings_since(settings, 2302) && set_by[JC_FIELD_THREADS_PER_CORE] &&
        request->ntasks_per_core > request->threads_per_core)
        jc_reading_conflict(settings->reading, set_by[JC_FIELD_NTASKS_PER_CORE],
                            set_by[JC_FIELD_THREADS_PER_CORE],
                            "--ntasks-per-core is more than --threads-per-core.",
                            "Ask for no more tasks than threads on a core.");
}

/* sbatch appends --resources to the list of licences (slurm_opt_create_job_desc, 26.05). */
static void add_resources(struct jc_settings *settings)
{
    const struct jc_use *use = settings->last[JC_OPTION_RESOURCES];
    const struct jc_use *licenses = settings->last[JC_OPTION_LICENSES];
    if (!use || (!licenses && !*use->value))
        return;
    const char *list =
        licenses ? jc_format(settings->reading->arena, "%s,%s", licenses->value, use->value)
                 : use->value;
    jc_settings_put(settings, JC_FIELD_LICENSES, JC_TEXT_VALUE(list), licenses ? licenses : use);
}

/* srun takes --parsable only with --async, since only then does it print an id. From 23.02 salloc
 * fails with --get-user-env, which needs the --uid that salloc no longer has. 24.11 removes that
 * option from salloc. */
static void check_client(struct jc_settings *settings)
{
    const struct jc_use *parsable = settings->last[JC_OPTION_PARSABLE_2605];
    const struct jc_use *login = settings->last[JC_OPTION_GET_USER_ENV];
    if (parsable && jc_settings_are_for(settings, JC_SRUN) && !settings->last[JC_OPTION_ASYNC])
        jc_reading_missing(settings->reading, parsable, "srun takes --parsable only with --async.",
                           "Remove --parsable.");
    if (login && jc_settings_are_for(settings, JC_SALLOC) && jc_settings_since(settings, 2302))
        jc_reading_conflict(settings->reading, login, NULL,
                            "The salloc of this release fails with --get-user-env.",
                            "Remove --get-user-env.");
}

static bool is_external(const struct jc_settings *settings)
{
    return settings->last[JC_OPTION_EXTERNAL] || settings->last[JC_OPTION_EXTERNAL_2605];
}

/* sbatch gives every part the name of the first. */
static const char *default_name(const struct jc_settings *settings)
{
    const struct jc_reading *reading = settings->reading;
    const struct jc_file *script = reading->invocation->script;
    if (reading->submission->parts->request.name && jc_settings_are_for(settings, JC_SBATCH))
        return reading->submission->parts->request.name;
    const char *path = script ? script->path : reading->submission->command;
    if (jc_settings_are_for(settings, JC_SALLOC))
        return settings->last[JC_OPTION_NO_SHELL] ? "no-shell" : "interactive";
    if (reading->submission->wrap)
        return "wrap";
    if (is_external(settings))
        return "external";
    if (!path || jc_equal(path, "-"))
        return jc_settings_are_for(settings, JC_SRUN) ? NULL : "sbatch";
    return jc_base_name(path);
}

/* sbatch's checks of gres treat 0 tasks or sockets as a given count, but the controller treats it
 * as unset. So this runs after those checks. */
static void forget_zeros(struct jc_settings *settings)
{
    if (settings->part.request.ntasks == 0)
        jc_settings_clear(settings, JC_FIELD_NTASKS);
    if (settings->part.request.sockets_per_node == 0)
        jc_settings_clear(settings, JC_FIELD_SOCKETS_PER_NODE);
}

/* sbatch sends these paths in full (_opt_verify), unless the job runs outside Slurm. srun opens its
 * files itself, and sends none. */
static void settle_files(struct jc_settings *settings)
{
    struct jc_request *request = &settings->part.request;
    JC_EACH_FIELD (field, JC_FILE_FIELDS) {
        const char *path = jc_request_get(request, field).text;
        if (!jc_settings_are_for(settings, JC_SBATCH) || is_external(settings))
            jc_settings_clear(settings, field);
        else if (path && *path != '/' && request->work_dir)
            jc_request_set(request, field,
                           JC_TEXT_VALUE(jc_format(settings->reading->arena, "%s/%s",
                                                   request->work_dir, path)));
    }
}

void jc_derive(struct jc_settings *settings)
{
    struct jc_reading *reading = settings->reading;
    struct jc_request *request = &settings->part.request;
    const struct jc_use *const *set_by = settings->part.set_by;
    settle_tasks_per_gpu(settings);
    settle_rivals(settings);
    check_client(settings);
    check_propagate(settings);
    apply_hint(settings);
    check_threads(settings);
    add_resources(settings);
    jc_gather_gres(settings);
    jc_derive_sizes(settings);
    jc_derive_from_gres(settings);
    forget_zeros(settings);
    jc_check_dependency(settings);

    if (request->deadline != JC_UNSET && request->deadline < request->begin)
        jc_reading_conflict(reading, set_by[JC_FIELD_BEGIN], set_by[JC_FIELD_DEADLINE],
                            "--deadline is earlier than --begin.",
                            "Begin sooner, or give a later deadline.");
    if (!settings->last[JC_OPTION_JOB_NAME])
        request->name = default_name(settings);
    if (!jc_settings_are_for(settings, JC_SBATCH))
        request->interactive = 1;
    /* salloc runs its command in --chdir, but sends the folder that it was started in. */
    if (jc_settings_are_for(settings, JC_SALLOC))
        jc_settings_clear(settings, JC_FIELD_WORK_DIR);
    if (!request->work_dir)
        request->work_dir = reading->invocation->directory;
    settle_files(settings);
    if (settings->site_options.count)
        jc_settings_put(settings, JC_FIELD_SITE_OPTIONS,
                        JC_TEXT_VALUE(jc_join(reading->arena, settings->site_options, "\n")),
                        settings->last[JC_OPTION_SITE]);
}
