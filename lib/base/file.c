/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/text.h"
#include "lib/base/units.h"

struct reading {
    int descriptor;
    size_t limit;
    bool regular_only;
    struct jc_file file;
};

_Noreturn void jc_fail_to_read(struct jc_arena *arena, const char *path, const char *cause)
{
    jc_fail(arena, (struct jc_position){.file = path}, "cannot be read: %s", cause);
}

static void read_all(struct jc_arena *arena, void *context)
{
    struct reading *reading = context;
    const char *path = reading->file.path;
    struct stat status;
    bool is_regular = fstat(reading->descriptor, &status) == 0 && S_ISREG(status.st_mode);
    if (reading->regular_only && !is_regular)
        jc_fail_to_read(arena, path, "it is not a regular file");

    struct jc_buffer content = {.arena = arena};
    if (is_regular && (size_t)status.st_size <= reading->limit) {
        content.capacity = (size_t)status.st_size + 1;
        content.bytes = jc_alloc(arena, content.capacity, 1);
    }
    char block[16384];
    ssize_t size = 0;
    /* What is known to be there is read in one call, straight to its place. */
    if (content.capacity > 1)
        content.length =
            (size_t)jc_max(read(reading->descriptor, content.bytes, content.capacity - 1), 0);
    while ((size = read(reading->descriptor, block, sizeof block)) != 0) {
        if (size < 0 && errno == EINTR)
            continue;
        if (size < 0)
            jc_fail_to_read(arena, path, strerror(errno));
        if (content.length + (size_t)size > reading->limit)
            jc_fail_to_read(arena, path,
                            jc_format(arena, "it is over the limit of %s",
                                      jc_describe_size(arena, (int64_t)(reading->limit >> 20U))));
        jc_buffer_add_bytes(&content, block, (size_t)size);
    }
    reading->file.bytes = jc_buffer_text(&content);
    reading->file.length = content.length;
}

static struct jc_file open_and_read(struct jc_arena *arena, const char *path, size_t limit,
                                    bool regular_only)
{
    struct reading reading = {-1, limit, regular_only, {.path = jc_copy(arena, path)}};
    reading.descriptor = open(path, O_RDONLY | O_CLOEXEC | (regular_only ? O_NONBLOCK : 0));
    if (reading.descriptor < 0)
        jc_fail_to_read(arena, reading.file.path, strerror(errno));
    bool done = jc_try(arena, read_all, &reading);
    close(reading.descriptor);
    if (!done)
        jc_fail_again(arena);
    return reading.file;
}

static void close_descriptor(void *descriptor)
{
    close(*(int *)descriptor);
}

int jc_open_file(struct jc_arena *arena, const char *path)
{
    int *descriptor = JC_NEW(arena, int);
    *descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (*descriptor < 0)
        jc_fail_to_read(arena, path, strerror(errno));
    jc_arena_defer(arena, close_descriptor, descriptor);
    return *descriptor;
}

struct jc_file jc_read_stream(struct jc_arena *arena, int descriptor, const char *path,
                              size_t limit)
{
    struct reading reading = {descriptor, limit, false, {.path = jc_copy(arena, path)}};
    read_all(arena, &reading);
    return reading.file;
}

struct jc_file jc_read_file(struct jc_arena *arena, const char *path, size_t limit)
{
    return open_and_read(arena, path, limit, false);
}

struct jc_file jc_read_regular_file(struct jc_arena *arena, const char *path, size_t limit)
{
    return open_and_read(arena, path, limit, true);
}

bool jc_is_absent(const char *path)
{
    struct stat status;
    return lstat(path, &status) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

const char *jc_path_beside(struct jc_arena *arena, const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    if (name[0] == '/' || !slash)
        return name;
    return jc_format(arena, "%.*s/%s", (int)(slash - path), path, name);
}

const char *jc_tidy_path(struct jc_arena *arena, const char *path)
{
    bool is_absolute = *path == '/';
    struct jc_strings parts = jc_split(arena, path, "/");
    size_t kept = 0;
    JC_EACH (part, parts.items, parts.count) {
        bool goes_up = jc_equal(*part, "..");
        if (goes_up && kept && !jc_equal(parts.items[kept - 1], ".."))
            kept--;
        else if (goes_up ? !is_absolute : !jc_equal(*part, "."))
            parts.items[kept++] = *part;
    }
    parts.count = kept;
    if (*path && !is_absolute && !kept)
        return ".";
    return jc_format(arena, "%s%s", is_absolute ? "/" : "", jc_join(arena, parts, "/"));
}

const char *jc_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
