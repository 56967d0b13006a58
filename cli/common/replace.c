#include "cli/common/replace.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/text.h"

/* `old` is NULL for a new file. */
static bool set_access(int descriptor, const struct stat *old)
{
    if (!old) {
        mode_t mask = umask(0);
        umask(mask);
        return fchmod(descriptor, DEFFILEMODE & ~mask) == 0;
    }
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0 && errno != EPERM)
        return false;
    return fchmod(descriptor, old->st_mode & ACCESSPERMS) == 0;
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

const char *jc_replace_file(struct jc_arena *arena, struct jc_file file)
{
    char resolved[PATH_MAX];
    const char *path = realpath(file.path, resolved) ? resolved : file.path;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return "it is not a regular file";

    char *draft = jc_format(arena, "%s.XXXXXX", path);
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return strerror(errno);
    bool replaced = set_access(descriptor, exists ? &old : NULL) && write_all(descriptor, file) &&
                    rename(draft, path) == 0;
    const char *problem = replaced ? NULL : strerror(errno);
    close(descriptor);
    if (!replaced)
        unlink(draft);
    return problem;
}
