/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A source of users, as LDAP would be, in which every name has the id 70000. */
#include <nss.h>
#include <pwd.h>
#include <stddef.h>

// NOLINTBEGIN: the C library fixes this name and these parameters
enum nss_status _nss_directory_getpwnam_r(const char *name, struct passwd *user, char *buffer,
                                          size_t size, int *error)
// NOLINTEND
{
    (void)buffer, (void)size, (void)error;
    *user = (struct passwd){.pw_name = (char *)name, .pw_uid = 70000, .pw_gid = 70000};
    return NSS_STATUS_SUCCESS;
}
