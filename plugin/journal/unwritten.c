/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/journal/unwritten.h"

#include <sys/shm.h>
#include <unistd.h>

#include "lib/base/text.h"

/* Any user could have made a segment with this key first, and could then change the count. */
_Atomic int64_t *jc_unwritten_lines(const char *path)
{
    static _Atomic int64_t own;
    struct shmid_ds status;
    int id = shmget((key_t)(jc_fingerprint(path) >> 1U | 1U), sizeof own, IPC_CREAT | 0600);
    if (id < 0 || shmctl(id, IPC_STAT, &status) != 0 || status.shm_perm.cuid != geteuid())
        return &own;
    void *shared = shmat(id, NULL, 0);
    return (intptr_t)shared == -1 ? &own : shared;
}
