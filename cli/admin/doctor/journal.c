/* SPDX-License-Identifier: GPL-2.0-or-later */
/* doctor's check that the controller can write the journal. It says nothing if there is none. */
#include <errno.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "cli/admin/doctor/doctor_ctx.h"
#include "cli/admin/subprocess.h"

/* Hands back what is in the way, if anything. */
static struct jc_file try_as_user(struct jc_arena *arena, const void *context)
{
    const struct jc_doctor_ctx *doctor = context;
    const char *path = doctor->policy->journal;
    const char *folder = jc_path_beside(arena, path, ".");
    const char *cause = "";
    struct statvfs disk;
    jc_doctor_become(arena, doctor->slurm_user);
    if (access(path, W_OK) != 0 && (errno != ENOENT || access(folder, W_OK) != 0))
        cause = strerror(errno);
    else if (statvfs(folder, &disk) == 0 && disk.f_blocks > 0 && disk.f_bavail == 0)
        cause = strerror(ENOSPC);
    return (struct jc_file){NULL, cause, strlen(cause)};
}

void jc_check_journal(struct jc_doctor_ctx *doctor)
{
    const char *path = doctor->policy ? doctor->policy->journal : NULL;
    if (!path || !doctor->slurm_user)
        return;
    struct jc_task task = {
        .work = try_as_user,
        .context = doctor,
        .seconds = doctor->seconds,
        .at = {path},
        .if_late = "the file system does not answer",
        .if_it_dies = "the attempt to reach it was killed",
    };
    const char *cause = jc_run_in_subprocess(doctor->arena, &task).bytes;
    const char *user = doctor->slurm_user->pw_name;
    if (*cause)
        jc_doctor_say(
            doctor, JC_GRADE_WARN,
            "Give it a folder that this user can write to, such as that of slurmctld's log.",
            "the user %s cannot write %s, so its lines are dropped: %s", user, path, cause);
    else
        jc_doctor_say(doctor, JC_GRADE_OK, NULL, "the user %s can write %s", user, path);
}
