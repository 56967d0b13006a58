/* SPDX-License-Identifier: GPL-2.0-or-later */
/* doctor's checks of the rule files: that they load, and that the controller can read them. */
#include <errno.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/admin/doctor/doctor_ctx.h"
#include "cli/admin/subprocess.h"
#include "cli/common/paths.h"
#include "lib/base/file.h"
#include "lib/policy/load.h"

/* A file that SlurmUser must read. */
struct trial {
    const struct passwd *user;
    const char *path;
    const char *real_path; /* without links */
};

static void load_rules(struct jc_arena *arena, void *context)
{
    struct jc_doctor_ctx *doctor = context;
    doctor->policy = jc_policy_load(arena, doctor->rules, &doctor->rule_files);
}

/* The plugin does not look at $JOBCHECK_RULES, so neither does this. */
void jc_check_rules(struct jc_doctor_ctx *doctor)
{
    struct jc_arena *arena = doctor->arena;
    doctor->rules = doctor->given_rules ? doctor->given_rules : jc_site_rules(arena);
    if (!doctor->given_rules && jc_is_absent(doctor->rules) && !jc_doctor_on_controller(doctor)) {
        const char *source =
            doctor->running ? jc_site_conf_get(arena, doctor->running, "SLURM_CONF") : NULL;
        jc_doctor_say(
            doctor, JC_GRADE_WARN,
            jc_format(arena, "Copy the controller's %s there, with the files that it names.",
                      jc_path_beside(arena, source ? source : "", JC_RULE_FILE_NAME)),
            "there is no %s, so jobcheck checks no site rules on this host", doctor->rules);
    } else if (geteuid() != 0 && access(doctor->rules, R_OK) != 0 && errno == EACCES) {
        jc_doctor_say(doctor, JC_GRADE_FAIL,
                      "The controller may well be able to. Run doctor as root.",
                      "you cannot read %s", doctor->rules);
    } else if (jc_try(arena, load_rules, doctor)) {
        jc_doctor_say(doctor, JC_GRADE_OK, NULL, "%s loads, with %s and %s (%s)", doctor->rules,
                      jc_counted(arena, (int64_t)doctor->policy->rewrite_count, "rewrite"),
                      jc_counted(arena, (int64_t)doctor->policy->check_count, "check"),
                      jc_policy_version(doctor->policy).text);
    } else {
        struct jc_error_text error = jc_error_text(&arena->error);
        jc_doctor_say(doctor, JC_GRADE_FAIL,
                      jc_format(arena,
                                "The controller keeps its last good rules, and after a restart "
                                "refuses every job.\n"
                                "%s that file until this passes: jobcheck-admin validate %s",
                                jc_is_absent(doctor->rules) ? "Write" : "Mend",
                                jc_shell_word(arena, doctor->rules)),
                      "%s", error.text);
    }
}

/* The first folder on the way to `path` that this process cannot enter, or NULL. */
static const char *closed_folder(struct jc_arena *arena, const char *path)
{
    for (const char *end = strchr(path + 1, '/'); end; end = strchr(end + 1, '/')) {
        const char *folder = jc_copy_bytes(arena, path, (size_t)(end - path));
        if (access(folder, X_OK) != 0)
            return folder;
    }
    return NULL;
}

/* Really tries, so that ACLs and network file systems have their say. Hands back what is in the
 * way, if anything. */
static struct jc_file try_as_user(struct jc_arena *arena, const void *context)
{
    const struct trial *trial = context;
    jc_doctor_become(arena, trial->user);
    const char *obstacle = "";
    if (access(trial->path, R_OK) != 0) {
        obstacle = closed_folder(arena, trial->real_path);
        obstacle = obstacle ? obstacle : closed_folder(arena, trial->path);
        obstacle = obstacle ? obstacle : trial->real_path;
    }
    return (struct jc_file){NULL, obstacle, strlen(obstacle)};
}

/* `seen` keeps one closed folder from being reported for each file in it. */
static void check_file(struct jc_doctor_ctx *doctor, const struct passwd *user, const char *path,
                       struct jc_map *seen)
{
    struct jc_arena *arena = doctor->arena;
    char real_path[PATH_MAX];
    struct stat status;
    if (jc_is_absent(path))
        return;
    struct trial trial = {user, path, realpath(path, real_path) ? real_path : path};
    struct jc_task task = {
        .work = try_as_user,
        .context = &trial,
        .seconds = doctor->seconds,
        .at = {path},
        .if_late = "the file system or the name service does not answer",
        .if_it_dies = "the attempt to read it was killed",
    };
    const char *obstacle = jc_run_in_subprocess(arena, &task).bytes;
    bool is_folder = !jc_equal(obstacle, trial.real_path);
    if (*obstacle && !jc_map_put(arena, seen, obstacle, obstacle))
        jc_doctor_say(doctor, JC_GRADE_FAIL,
                      jc_format(arena, "Run: chmod a+%c %s", is_folder ? 'x' : 'r',
                                jc_shell_word(arena, obstacle)),
                      "the user %s cannot read %s%s", user->pw_name, path,
                      is_folder ? jc_format(arena, ", because %s is closed to it", obstacle) : "");
    if (stat(path, &status) == 0 && (status.st_mode & S_IWOTH))
        jc_doctor_say(doctor, JC_GRADE_FAIL,
                      jc_format(arena, "Run: chmod o-w %s", jc_shell_word(arena, path)),
                      "any user can change %s", path);
}

static const struct passwd *find_user(const char *name)
{
    int64_t uid = 0;
    const struct passwd *user = getpwnam(name);
    return user || !jc_parse_number(name, &uid) ? user : getpwuid((uid_t)uid);
}

void jc_check_access(struct jc_doctor_ctx *doctor)
{
    const char *name = jc_doctor_setting(doctor, "SlurmUser");
    name = name ? name : "root";
    if (!jc_doctor_on_controller(doctor)) {
        jc_doctor_skip_here(doctor, "the controller");
        return;
    }
    const struct passwd *user = find_user(name);
    if (!user) {
        jc_doctor_say(doctor, JC_GRADE_FAIL,
                      jc_format(doctor->arena, "Make that user, or change SlurmUser in %s.",
                                jc_doctor_place(doctor, "SlurmUser")),
                      "SlurmUser is %s, and there is no such user", name);
        return;
    }
    if (getuid() != 0 && getuid() != user->pw_uid) {
        jc_doctor_say(doctor, JC_GRADE_SKIP, NULL, "run doctor as root to try the files as %s",
                      name);
        return;
    }
    struct passwd *kept = JC_NEW(doctor->arena, struct passwd);
    *kept = (struct passwd){.pw_name = jc_copy(doctor->arena, user->pw_name),
                            .pw_uid = user->pw_uid,
                            .pw_gid = user->pw_gid};
    doctor->slurm_user = kept;
    struct jc_map seen = {0};
    JC_EACH (path, doctor->rule_files.items, doctor->rule_files.count)
        check_file(doctor, user, *path, &seen);
    if (doctor->plugin)
        check_file(doctor, user, doctor->plugin, &seen);
    if (!doctor->results && !doctor->policy)
        jc_doctor_say(doctor, JC_GRADE_SKIP, NULL, "needs the rules");
    else if (!doctor->results)
        jc_doctor_say(doctor, JC_GRADE_OK, NULL,
                      "the user %s can read the rules and all that they name", name);
}
