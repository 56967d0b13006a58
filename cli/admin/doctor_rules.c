/* doctor's checks of the rule files: that they load, and that the controller can read them. */
#include <errno.h>
#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/admin/apart.h"
#include "cli/admin/exam.h"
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
    struct jc_exam *exam = context;
    exam->policy = jc_policy_load(arena, exam->rules, &exam->rule_files);
}

/* The plugin does not look at $JOBCHECK_RULES, so neither does this. */
void jc_check_rules(struct jc_exam *exam)
{
    struct jc_arena *arena = exam->arena;
    exam->rules = exam->given_rules ? exam->given_rules : jc_site_rules(arena);
    if (!exam->given_rules && jc_is_absent(exam->rules) && !jc_exam_on_controller(exam)) {
        const char *source =
            exam->running ? jc_site_conf_get(arena, exam->running, "SLURM_CONF") : NULL;
        jc_exam_say(exam, JC_GRADE_WARN,
                    jc_format(arena,
                              "Copy the controller's %s there, with the files that it names.",
                              jc_path_beside(arena, source ? source : "", JC_RULE_FILE_NAME)),
                    "there is no %s, so jobcheck checks no site rules on this host", exam->rules);
    } else if (geteuid() != 0 && access(exam->rules, R_OK) != 0 && errno == EACCES) {
        jc_exam_say(exam, JC_GRADE_FAIL, "The controller may well be able to. Run doctor as root.",
                    "you cannot read %s", exam->rules);
    } else if (jc_try(arena, load_rules, exam)) {
        jc_exam_say(exam, JC_GRADE_OK, NULL, "%s loads, with %s and %s", exam->rules,
                    jc_counted(arena, (int64_t)exam->policy->rewrite_count, "rewrite"),
                    jc_counted(arena, (int64_t)exam->policy->check_count, "check"));
    } else {
        struct jc_error_text error = jc_error_text(&arena->error);
        jc_exam_say(exam, JC_GRADE_FAIL,
                    jc_format(arena,
                              "The controller keeps its last good rules, and after a restart "
                              "refuses every job.\n"
                              "%s that file until this passes: jobcheck-admin validate %s",
                              jc_is_absent(exam->rules) ? "Write" : "Mend",
                              jc_shell_word(arena, exam->rules)),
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
    const struct passwd *user = trial->user;
    if (getuid() != user->pw_uid && (initgroups(user->pw_name, user->pw_gid) != 0 ||
                                     setgid(user->pw_gid) != 0 || setuid(user->pw_uid) != 0))
        jc_fail(arena, JC_NOWHERE, "cannot become %s", user->pw_name);
    const char *obstacle = "";
    if (access(trial->path, R_OK) != 0) {
        obstacle = closed_folder(arena, trial->real_path);
        obstacle = obstacle ? obstacle : closed_folder(arena, trial->path);
        obstacle = obstacle ? obstacle : trial->real_path;
    }
    return (struct jc_file){NULL, obstacle, strlen(obstacle)};
}

/* `seen` keeps one closed folder from being reported for each file in it. */
static void check_file(struct jc_exam *exam, const struct passwd *user, const char *path,
                       struct jc_map *seen)
{
    struct jc_arena *arena = exam->arena;
    char real_path[PATH_MAX];
    struct stat status;
    if (jc_is_absent(path))
        return;
    struct trial trial = {user, path, realpath(path, real_path) ? real_path : path};
    struct jc_task task = {
        .work = try_as_user,
        .context = &trial,
        .seconds = exam->seconds,
        .at = {path},
        .if_late = "the file system or the name service does not answer",
        .if_it_dies = "the attempt to read it was killed",
    };
    const char *obstacle = jc_run_apart(arena, &task).bytes;
    bool is_folder = !jc_equal(obstacle, trial.real_path);
    if (*obstacle && !jc_map_put(arena, seen, obstacle, obstacle))
        jc_exam_say(exam, JC_GRADE_FAIL,
                    jc_format(arena, "Run: chmod a+%c %s", is_folder ? 'x' : 'r',
                              jc_shell_word(arena, obstacle)),
                    "the user %s cannot read %s%s", user->pw_name, path,
                    is_folder ? jc_format(arena, ", because %s is closed to it", obstacle) : "");
    if (stat(path, &status) == 0 && (status.st_mode & S_IWOTH))
        jc_exam_say(exam, JC_GRADE_FAIL,
                    jc_format(arena, "Run: chmod o-w %s", jc_shell_word(arena, path)),
                    "any user can change %s", path);
}

static const struct passwd *find_user(const char *name)
{
    int64_t uid = 0;
    const struct passwd *user = getpwnam(name);
    return user || !jc_parse_number(name, &uid) ? user : getpwuid((uid_t)uid);
}

void jc_check_access(struct jc_exam *exam)
{
    const char *name = jc_exam_setting(exam, "SlurmUser");
    name = name ? name : "root";
    if (!jc_exam_on_controller(exam)) {
        jc_exam_skip_here(exam, "the controller");
        return;
    }
    const struct passwd *user = find_user(name);
    if (!user) {
        jc_exam_say(exam, JC_GRADE_FAIL,
                    jc_format(exam->arena, "Make that user, or change SlurmUser in %s.",
                              jc_exam_place(exam, "SlurmUser")),
                    "SlurmUser is %s, and there is no such user", name);
        return;
    }
    if (getuid() != 0 && getuid() != user->pw_uid) {
        jc_exam_say(exam, JC_GRADE_SKIP, NULL, "run doctor as root to try the files as %s", name);
        return;
    }
    struct jc_map seen = {0};
    JC_EACH (path, exam->rule_files.items, exam->rule_files.count)
        check_file(exam, user, *path, &seen);
    if (exam->plugin)
        check_file(exam, user, exam->plugin, &seen);
    if (!exam->results && !exam->policy)
        jc_exam_say(exam, JC_GRADE_SKIP, NULL, "needs the rules");
    else if (!exam->results)
        jc_exam_say(exam, JC_GRADE_OK, NULL,
                    "the user %s can read the rules and all that they name", name);
}
