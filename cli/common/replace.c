/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/common/replace.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "lib/base/text.h"

#define ACL_ATTRIBUTE "system.posix_acl_access"

/* The new file, until it takes the old one's place. */
struct draft {
    const char *path; /* of the old file */
    int descriptor;
    /* Room for what Linux allows, taken before there is a file to clean up. */
    char names[XATTR_LIST_MAX];
    char value[XATTR_SIZE_MAX];
    char inherited[XATTR_SIZE_MAX];
};

/* A security label that is right already may be one that we are not allowed to set. */
static bool copy_attribute(struct draft *draft, const char *name)
{
    ssize_t size = getxattr(draft->path, name, draft->value, sizeof draft->value);
    if (size < 0)
        return false;
    return (fgetxattr(draft->descriptor, name, draft->inherited, sizeof draft->inherited) == size &&
            memcmp(draft->value, draft->inherited, (size_t)size) == 0) ||
           fsetxattr(draft->descriptor, name, draft->value, (size_t)size, 0) == 0;
}

static bool copy_attributes(struct draft *draft)
{
    ssize_t size = listxattr(draft->path, draft->names, sizeof draft->names);
    if (size < 0)
        return errno == ENOTSUP;
    /* The folder's default ACL is for new files. */
    fremovexattr(draft->descriptor, ACL_ATTRIBUTE);
    bool copied = true;
    for (const char *name = draft->names; name < draft->names + size; name += strlen(name) + 1)
        copied &= copy_attribute(draft, name);
    return copied;
}

/* Keeps what it can. Returns NULL, or what was lost. */
static const char *copy_access(struct draft *draft, const struct stat *old)
{
    const char *lost = NULL;
    if (fchown(draft->descriptor, (uid_t)-1, old->st_gid) != 0)
        lost = "it would lose its group, which you are not in";
    if (!copy_attributes(draft))
        lost = "it would lose its ACL or extended attributes";
    if (fchown(draft->descriptor, old->st_uid, (gid_t)-1) != 0)
        lost = "it belongs to another user, and would become yours";
    return lost;
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

static bool write_all(int descriptor, struct jc_file file)
{
    for (size_t done = 0; done < file.length;) {
        ssize_t written = write(descriptor, file.bytes + done, file.length - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return fsync(descriptor) == 0;
}

/* `old` is NULL for a new file. */
static const char *finish(struct draft *draft, struct jc_file file, const struct stat *old,
                          bool exact)
{
    if (!write_all(draft->descriptor, file))
        return strerror(errno);
    const char *lost = old ? copy_access(draft, old) : NULL;
    if (lost && exact)
        return lost;
    mode_t mode = old ? old->st_mode & (lost ? ACCESSPERMS : ALLPERMS) : new_file_mode();
    return fchmod(draft->descriptor, mode) == 0 ? NULL : strerror(errno);
}

static const char *replace(struct jc_arena *arena, struct jc_file file, bool exact)
{
    char resolved[PATH_MAX];
    const char *path = realpath(file.path, resolved) ? resolved : file.path;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return "it is not a regular file";
    /* Root may write to any file, but one with no write bit is still meant to stay. */
    if (exists && exact &&
        (!(old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0))
        return "it is read-only";
    if (exists && exact && old.st_nlink > 1)
        return "it has other hard links, which would keep the old text";

    char *name = jc_format(arena, "%s.XXXXXX", path);
    struct draft *draft = JC_NEW(arena, struct draft);
    draft->path = path;
    draft->descriptor = mkstemp(name);
    if (draft->descriptor < 0)
        return errno == EACCES ? "Permission denied to make a file in its folder" : strerror(errno);
    const char *problem = finish(draft, file, exists ? &old : NULL, exact);
    if (!problem && rename(name, path) != 0)
        problem = strerror(errno);
    close(draft->descriptor);
    if (problem)
        unlink(name);
    return problem;
}

const char *jc_replace_file(struct jc_arena *arena, struct jc_file file)
{
    return replace(arena, file, false);
}

const char *jc_edit_file(struct jc_arena *arena, struct jc_file file)
{
    return replace(arena, file, true);
}
