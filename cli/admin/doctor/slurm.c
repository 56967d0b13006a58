/* SPDX-License-Identifier: GPL-2.0-or-later */
/* doctor's checks of Slurm's side: slurm.conf, the controller, and the plugin that it loads. */
#include <string.h>

#include "cli/admin/conf_lists.h"
#include "cli/admin/controller/controller.h"
#include "cli/admin/doctor/doctor_ctx.h"
#include "cli/admin/doctor/plugin_file.h"
#include "cli/common/paths.h"
#include "lib/base/file.h"
#include "lib/syntax/release.h"

#define PLUGIN_FILE "job_submit_jobcheck.so"
#define PLUGIN_TYPE "job_submit/jobcheck"
#define PLUGIN_NAME "jobcheck " JC_VERSION

/* The Slurm that must load the plugin. */
struct target {
    struct jc_strings folders; /* that it searches, in order */
    const char *own_folder;    /* the one with its own plugins, or NULL */
    const char *release;       /* or NULL */
};

struct ping {
    unsigned seconds;
    int index;
};

static void read_conf(struct jc_arena *arena, void *context)
{
    struct jc_doctor_ctx *doctor = context;
    struct jc_site_conf *conf = JC_NEW(arena, struct jc_site_conf);
    jc_site_conf_read(arena, conf, doctor->conf_path);
    doctor->file = conf;
}

/* Slurm's commands then ask $SLURM_CONF_SERVER or DNS for their settings. */
static bool has_no_conf(const struct jc_doctor_ctx *doctor)
{
    return !jc_environment("SLURM_CONF") && jc_is_absent(doctor->conf_path);
}

void jc_check_config(struct jc_doctor_ctx *doctor)
{
    doctor->conf_path = jc_find_slurm_conf();
    if (has_no_conf(doctor))
        jc_doctor_say(doctor, JC_GRADE_SKIP, NULL,
                      "there is no %s, as on a configless host; if it is elsewhere, set SLURM_CONF",
                      doctor->conf_path);
    else if (!jc_try(doctor->arena, read_conf, doctor))
        jc_doctor_say(doctor, JC_GRADE_FAIL, "Mend that file, or set SLURM_CONF to the right one.",
                      "%s", jc_error_text(&doctor->arena->error).text);
    else
        jc_doctor_say(doctor, JC_GRADE_OK, NULL, "%s%s", doctor->conf_path,
                      jc_is_cached_slurm_conf(doctor->conf_path) ? ", a copy of the controller's"
                                                                 : "");
}

static struct target installed_slurm(const struct jc_doctor_ctx *doctor)
{
    struct jc_arena *arena = doctor->arena;
    const char *folders = jc_doctor_setting(doctor, "PluginDir");
    struct target target = {
        jc_split(arena, folders ? folders : jc_usual_plugin_folder(arena), ":")};
    JC_EACH (folder, target.folders.items, target.folders.count) {
        target.release = jc_slurm_in_folder(arena, *folder);
        target.own_folder = target.release ? *folder : NULL;
        if (target.release)
            break;
    }
    return target;
}

/* "22.05.8" and "22.05.9" speak one protocol and share one libslurm. */
static bool same_series(const char *a, const char *b)
{
    return strncmp(a, b, (size_t)(strrchr(a, '.') - a) + 1) == 0;
}

static void ask_settings(struct jc_arena *arena, void *context)
{
    struct jc_doctor_ctx *doctor = context;
    doctor->running = jc_controller_settings(arena, doctor->seconds);
}

/* Before an upgrade the controller may be stopped on purpose, or be older than this program. */
static void report_silence(struct jc_doctor_ctx *doctor, const char *cause)
{
    struct jc_arena *arena = doctor->arena;
    enum jc_grade grade = doctor->next_release ? JC_GRADE_WARN : JC_GRADE_FAIL;
    const char *installed = installed_slurm(doctor).release;
    const char *ours = jc_spell_slurm_version(arena, jc_built_for_slurm);
    if (!doctor->file)
        jc_doctor_say(
            doctor, grade,
            "Set SLURM_CONF to slurm.conf or, on a configless host, make this work: sinfo",
            "was not found: %s", cause);
    else if (installed && !same_series(ours, installed))
        jc_doctor_say(doctor, grade,
                      jc_format(arena, "Install or build jobcheck-admin for Slurm %s.", installed),
                      "cannot be asked: this jobcheck-admin is for Slurm %s, and %s is installed",
                      ours, installed);
    else
        jc_doctor_say(doctor, grade,
                      "Mend what fails below, then start it: systemctl start slurmctld\n"
                      "If it still does not start, this says why: slurmctld -D",
                      "does not answer: %s", cause);
}

static void ping(struct jc_arena *arena, void *context)
{
    const struct ping *ping = context;
    jc_controller_ping(arena, ping->seconds, ping->index);
}

/* A backup with a stale plugin does not start, and nobody notices until it is needed. */
static void check_each_controller(struct jc_doctor_ctx *doctor)
{
    struct jc_strings hosts = jc_doctor_controllers(doctor);
    for (size_t i = 0; hosts.count > 1 && i < hosts.count; i++) {
        if (!jc_try(doctor->arena, ping, &(struct ping){doctor->seconds, (int)i}))
            jc_doctor_say(
                doctor, JC_GRADE_WARN,
                jc_format(doctor->arena, "On %s, run: jobcheck-admin doctor", hosts.items[i]),
                "the %s, %s, does not answer", i ? "backup" : "primary", hosts.items[i]);
    }
}

void jc_check_controller(struct jc_doctor_ctx *doctor)
{
    if (!doctor->file && !has_no_conf(doctor)) {
        jc_doctor_say(doctor, JC_GRADE_SKIP, NULL, "needs slurm.conf");
        return;
    }
    if (!jc_try(doctor->arena, ask_settings, doctor)) {
        report_silence(doctor, jc_copy(doctor->arena, doctor->arena->error.message));
        return;
    }
    check_each_controller(doctor);
    if (!doctor->results)
        jc_doctor_say(doctor, JC_GRADE_OK, NULL, "Slurm %s answers on %s",
                      jc_site_conf_get(doctor->arena, doctor->running, "SLURM_VERSION"),
                      jc_join_words(doctor->arena, jc_doctor_controllers(doctor), "and"));
}

/* A Slurm in a new prefix has its own folder in place of the present one's. */
static struct target target_slurm(const struct jc_doctor_ctx *doctor)
{
    struct target target = installed_slurm(doctor);
    if (doctor->next_release)
        target.release = doctor->next_release;
    if (!doctor->next_folder)
        return target;
    JC_EACH (folder, target.folders.items, target.folders.count) {
        if (*folder == target.own_folder)
            *folder = doctor->next_folder;
    }
    if (!target.own_folder)
        jc_strings_add(doctor->arena, &target.folders, doctor->next_folder);
    target.own_folder = doctor->next_folder;
    return target;
}

int jc_doctor_release(const struct jc_doctor_ctx *doctor)
{
    const char *version = target_slurm(doctor).release;
    if (!version && doctor->running)
        version = jc_site_conf_get(doctor->arena, doctor->running, "SLURM_VERSION");
    return jc_release_parse(version ? version
                                    : jc_spell_slurm_version(doctor->arena, jc_built_for_slurm));
}

static const char *how_to_get(struct jc_arena *arena, const struct target *target)
{
    return jc_format(
        arena,
        "Install jobcheck's plugin package for Slurm %s.\n"
        "If Slurm was built from source, use jobcheck's: scripts/rebuild PREFIX SOURCE",
        target->release ? target->release : "as it is installed");
}

static struct jc_doctor_result judge_file(struct jc_arena *arena, const struct target *target,
                                          const char *path)
{
    struct jc_plugin_file file = jc_plugin_file_read(arena, path);
    struct jc_doctor_result result = {JC_GRADE_FAIL, .advice = how_to_get(arena, target)};
    if (file.problem) {
        result.text = jc_format(arena, "%s %s", path, file.problem);
    } else if (!jc_equal(file.type, PLUGIN_TYPE)) {
        result.text = jc_format(arena, "%s is not jobcheck's plugin, but %s", path, file.type);
    } else if (!target->release) {
        result.text = jc_format(arena, "%s is for Slurm %s, and no Slurm was found in PluginDir",
                                path, file.release);
        result.advice = "Put Slurm's own folder in PluginDir, or name the release with --slurm.";
    } else if (!jc_equal(file.release, target->release)) {
        result.text = jc_format(arena, "%s is for Slurm %s, so slurmctld %s will not start", path,
                                file.release, target->release);
    } else if (!jc_equal(file.name, PLUGIN_NAME)) {
        result.grade = JC_GRADE_WARN;
        result.text = jc_format(arena, "%s is %s, and this is " PLUGIN_NAME, path, file.name);
        result.advice = "Install one version of both, so that they read the rules alike.";
    } else {
        result = (struct jc_doctor_result){
            JC_GRADE_OK, jc_format(arena, "%s is built for Slurm %s", path, file.release)};
    }
    return result;
}

/* Slurm passes over a file that it cannot load, and tries the next folder. */
static struct jc_doctor_result judge_folders(struct jc_doctor_ctx *doctor,
                                             const struct target *target)
{
    struct jc_doctor_result best = {0};
    JC_EACH (folder, target->folders.items, target->folders.count) {
        const char *path = jc_format(doctor->arena, "%s/" PLUGIN_FILE, *folder);
        if (jc_is_absent(path))
            continue;
        struct jc_doctor_result result = judge_file(doctor->arena, target, path);
        if (!best.text || (best.grade == JC_GRADE_FAIL && result.grade != JC_GRADE_FAIL)) {
            best = result;
            doctor->plugin = path;
        }
    }
    return best;
}

void jc_check_plugin(struct jc_doctor_ctx *doctor)
{
    struct jc_arena *arena = doctor->arena;
    struct target target = target_slurm(doctor);
    jc_doctor_report(doctor, doctor->given_plugin ? judge_file(arena, &target, doctor->given_plugin)
                                                  : judge_folders(doctor, &target));
    if (doctor->results)
        return;
    if (!doctor->next_release && !jc_doctor_on_controller(doctor))
        jc_doctor_skip_here(doctor, "the plugin");
    else
        jc_doctor_say(
            doctor, JC_GRADE_FAIL, how_to_get(arena, &target), "there is no " PLUGIN_FILE " in %s",
            target.folders.count ? jc_join_words(arena, target.folders, "or") : "PluginDir");
}

static struct jc_doctor_result inspect_plugins(struct jc_doctor_ctx *doctor,
                                               const struct jc_site_conf *conf)
{
    struct jc_plugin_list list = jc_conf_plugins(doctor->arena, conf, doctor->policy);
    struct jc_doctor_result result = {
        list.has_ours ? JC_GRADE_WARN : JC_GRADE_FAIL,
        .advice = jc_doctor_advise(doctor, "JobSubmitPlugins", list.advised)};
    if (!list.has_ours)
        result.text = "JobSubmitPlugins does not list jobcheck, so no job is checked";
    else if (list.compares && list.lua_is_misplaced)
        result.text = "JobSubmitPlugins has lua before jobcheck, so the audit takes the Lua's "
                      "edits for the user's, and misses the jobs that it refuses";
    else if (list.after_ours.count)
        result.text = jc_format(doctor->arena,
                                "JobSubmitPlugins has %s after jobcheck, and what that does to a "
                                "job is not checked",
                                jc_join_words(doctor->arena, list.after_ours, "and"));
    return result;
}

void jc_check_enabled(struct jc_doctor_ctx *doctor)
{
    if (jc_doctor_inspect(doctor, inspect_plugins))
        jc_doctor_say(doctor, JC_GRADE_OK, NULL, "JobSubmitPlugins=%s",
                      jc_doctor_setting(doctor, "JobSubmitPlugins"));
}
