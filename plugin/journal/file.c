/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/journal/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

bool jc_journal_write(int descriptor, const char *bytes, size_t length)
{
    while (length > 0) {
        ssize_t written = write(descriptor, bytes, length);
        if (written <= 0)
            return false;
        bytes += written;
        length -= (size_t)written;
    }
    return true;
}

static bool is_torn(const char *path, off_t size)
{
    char last = '\n';
    int descriptor = size > 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return false;
    bool torn = pread(descriptor, &last, 1, size - 1) == 1 && last != '\n';
    close(descriptor);
    return torn;
}

static bool prepare(int descriptor, const char *path)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return true;
    if ((status.st_mode & S_IRWXO) && fchmod(descriptor, status.st_mode & (S_IRWXU | S_IRWXG)) != 0)
        return false;
    return !is_torn(path, status.st_size) || jc_journal_write(descriptor, "\n", 1);
}

int jc_journal_open(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY, 0600);
    if (descriptor < 0 || prepare(descriptor, path))
        return descriptor;
    int cause = errno;
    close(descriptor);
    errno = cause;
    return -1;
}
