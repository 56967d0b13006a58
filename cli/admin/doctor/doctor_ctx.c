/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/doctor/doctor_ctx.h"

#include <grp.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/common/paths.h"

#define NOT_IN_FORCE "slurm.conf is right, but not yet in force. "

static const char *const grades[] = {"ok", "skip", "warn", "FAIL"};

static void print_line(const struct jc_doctor_ctx *doctor, const char *grade, const char *check,
                       const char *text)
{
    printf("%-4s  %-10s  %s\n", grade, check, jc_printable(doctor->arena, text));
}

static const char *status_of(const struct jc_doctor_ctx *doctor, enum jc_grade grade)
{
    return jc_recase(doctor->arena, grades[grade], true);
}

void jc_doctor_print_json(const struct jc_doctor_ctx *doctor)
{
    const struct jc_policy *policy = doctor->policy;
    const char *fingerprint =
        policy ? jc_format(doctor->arena, "%08" PRIx32, policy->fingerprint) : NULL;
    jc_json_print(
        json_pack("{si ss so so}", "version", 1, "status",
                  status_of(doctor, doctor->worst == JC_GRADE_SKIP ? JC_GRADE_OK : doctor->worst),
                  "fingerprint", jc_json_text(fingerprint), "checks", doctor->listed));
}

void jc_doctor_become(struct jc_arena *arena, const struct passwd *user)
{
    if (getuid() != user->pw_uid && (initgroups(user->pw_name, user->pw_gid) != 0 ||
                                     setgid(user->pw_gid) != 0 || setuid(user->pw_uid) != 0))
        jc_fail(arena, JC_NOWHERE, "cannot become %s", user->pw_name);
}

void jc_doctor_report(struct jc_doctor_ctx *doctor, struct jc_doctor_result result)
{
    if (!result.text)
        return;
    struct jc_strings steps = jc_split(doctor->arena, result.advice, "\n");
    if (doctor->listed) {
        json_array_append_new(doctor->listed,
                              json_pack("{ss ss so so}", "check", doctor->check, "status",
                                        status_of(doctor, result.grade), "message",
                                        jc_json_text(result.text), "advice", jc_json_texts(steps)));
    } else {
        print_line(doctor, grades[result.grade], doctor->check, result.text);
        JC_EACH (step, steps.items, steps.count)
            print_line(doctor, "", "", *step);
    }
    doctor->results++;
    if (result.grade > doctor->worst)
        doctor->worst = result.grade;
}

void jc_doctor_say(struct jc_doctor_ctx *doctor, enum jc_grade grade, const char *advice,
                   const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = jc_vformat(doctor->arena, format, arguments);
    va_end(arguments);
    jc_doctor_report(doctor, (struct jc_doctor_result){grade, text, advice});
}

bool jc_doctor_inspect(struct jc_doctor_ctx *doctor,
                       struct jc_doctor_result (*inspect)(struct jc_doctor_ctx *,
                                                          const struct jc_site_conf *))
{
    struct jc_doctor_result result =
        doctor->file ? inspect(doctor, doctor->file) : (struct jc_doctor_result){0};
    if (!result.text && doctor->running) {
        result = inspect(doctor, doctor->running);
        if (result.text && doctor->file) {
            result.text = jc_format(doctor->arena, "in the running controller, %s", result.text);
            result.advice = strstr(result.advice, JC_RECONFIGURE)
                                ? NOT_IN_FORCE "Run: " JC_RECONFIGURE
                                : NOT_IN_FORCE "Restart slurmctld.";
        }
    }
    jc_doctor_report(doctor, result);
    return !result.text;
}

const char *jc_doctor_setting(const struct jc_doctor_ctx *doctor, const char *key)
{
    const char *value = doctor->file ? jc_site_conf_get(doctor->arena, doctor->file, key) : NULL;
    return value || !doctor->running ? value
                                     : jc_site_conf_get(doctor->arena, doctor->running, key);
}

const char *jc_doctor_place(const struct jc_doctor_ctx *doctor, const char *key)
{
    if (!doctor->file || jc_is_cached_slurm_conf(doctor->conf_path))
        return "the controller's slurm.conf";
    const struct jc_setting *setting = jc_site_conf_find(doctor->arena, doctor->file, key);
    return setting ? jc_format(doctor->arena, "%s:%d", setting->at.file, setting->at.line)
                   : doctor->conf_path;
}

const char *jc_doctor_advise(const struct jc_doctor_ctx *doctor, const char *key, const char *value)
{
    /* Before 23.11 a reconfigure shows this setting's new value, and goes on with the old. */
    const char *then = jc_equal(key, JC_ENFORCE) ? "restart slurmctld." : "run: " JC_RECONFIGURE;
    /* Slurm refuses a key with nothing after it. */
    return jc_format(doctor->arena, "In %s, set: %s=%s\nThen %s", jc_doctor_place(doctor, key), key,
                     *value ? value : "\"\"", then);
}

/* A value is HOSTS or HOSTS(ADDRESS). */
static void add_hosts(struct jc_arena *arena, const struct jc_setting *setting,
                      struct jc_strings *hosts)
{
    if (!setting)
        return;
    add_hosts(arena, setting->earlier, hosts);
    const char *value = setting->value;
    jc_strings_add(arena, hosts, jc_copy_bytes(arena, value, strcspn(value, "(")));
}

struct jc_strings jc_doctor_controllers(const struct jc_doctor_ctx *doctor)
{
    static const char *const keys[] = {"SlurmctldHost", "ControlMachine", "BackupController"};
    const struct jc_site_conf *conf = doctor->running ? doctor->running : doctor->file;
    struct jc_strings hosts = {0};
    for (size_t i = 0; conf && i < JC_COUNT(keys); i++)
        add_hosts(doctor->arena, jc_site_conf_find(doctor->arena, conf, keys[i]), &hosts);
    return hosts;
}

bool jc_doctor_on_controller(const struct jc_doctor_ctx *doctor)
{
    char name[HOST_NAME_MAX + 1] = "";
    const char *all = jc_join(doctor->arena, jc_doctor_controllers(doctor), ",");
    struct jc_strings hosts = jc_split(doctor->arena, all, ",");
    gethostname(name, sizeof name - 1);
    size_t length = strcspn(name, ".");
    JC_EACH (host, hosts.items, hosts.count) {
        if (jc_equal(*host, "localhost") ||
            (strcspn(*host, ".") == length && strncasecmp(*host, name, length) == 0))
            return true;
    }
    return !hosts.count;
}

void jc_doctor_skip_here(struct jc_doctor_ctx *doctor, const char *what)
{
    jc_doctor_say(doctor, JC_GRADE_SKIP, NULL, "%s is not on this host; run doctor on %s", what,
                  jc_join_words(doctor->arena, jc_doctor_controllers(doctor), "and"));
}
