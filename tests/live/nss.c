/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A source of secondary groups, as LDAP would be, that has all but root among the students.
 * /run/directory says whether it is up, down, busy, or empty in the way of systemd's. */
#include <errno.h>
#include <nss.h>
#include <stdio.h>
#include <string.h>
#include <sys/types.h>

#define STUDENTS 61101

static int state(void)
{
    FILE *file = fopen("/run/directory", "re");
    if (!file)
        return 'd';
    int letter = fgetc(file);
    (void)fclose(file);
    return letter;
}

// NOLINTBEGIN: the C library fixes this name and these parameters
enum nss_status _nss_directory_initgroups_dyn(const char *user, gid_t primary, long *count,
                                              long *room, gid_t **gids, long limit, int *error)
// NOLINTEND
{
    (void)primary, (void)limit;
    if (strcmp(user, "root") == 0)
        return NSS_STATUS_NOTFOUND;
    switch (state()) {
    case 'b':
        *error = EAGAIN;
        return NSS_STATUS_TRYAGAIN;
    case 'd':
        *error = ENOENT;
        return NSS_STATUS_UNAVAIL;
    case 'e':
        *error = ESRCH;
        return NSS_STATUS_UNAVAIL;
    default:
        break;
    }
    if (*count < *room)
        (*gids)[(*count)++] = STUDENTS;
    return NSS_STATUS_SUCCESS;
}
