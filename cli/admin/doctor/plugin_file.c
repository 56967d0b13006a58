/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/doctor/plugin_file.h"

#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/common/paths.h"
#include "lib/base/file.h"
#include "lib/base/text.h"

#define MOST_BYTES ((size_t)64 << 20)
/* Every release has this plugin. */
#define LANDMARK "select_cons_tres.so"
#define DAMAGED "is cut short or damaged"

struct reading {
    const char *path;
    struct jc_arena *arena;
    struct jc_file file;
    ElfW(Ehdr) header;
    struct jc_plugin_file result;
};

/* The file ends in a NUL, so text that starts here ends within it. */
static const char *bytes_at(const struct reading *reading, uint64_t offset, size_t size)
{
    if (offset > reading->file.length || size > reading->file.length - offset)
        jc_fail(reading->arena, JC_NOWHERE, DAMAGED);
    return reading->file.bytes + offset;
}

static ElfW(Shdr) section_at(const struct reading *reading, size_t index)
{
    ElfW(Shdr) section;
    uint64_t offset = reading->header.e_shoff + index * sizeof section;
    memcpy(&section, bytes_at(reading, offset, sizeof section), sizeof section);
    return section;
}

static ElfW(Shdr) exported_symbols(const struct reading *reading)
{
    for (size_t i = 0; i < reading->header.e_shnum; i++) {
        if (section_at(reading, i).sh_type == SHT_DYNSYM)
            return section_at(reading, i);
    }
    jc_fail(reading->arena, JC_NOWHERE, "is not a shared library");
}

static const char *data_of(const struct reading *reading, const char *name, size_t size)
{
    ElfW(Shdr) table = exported_symbols(reading);
    uint64_t names = section_at(reading, table.sh_link).sh_offset;
    ElfW(Sym) symbol;
    for (uint64_t at = 0; at < table.sh_size; at += sizeof symbol) {
        memcpy(&symbol, bytes_at(reading, table.sh_offset + at, sizeof symbol), sizeof symbol);
        if (symbol.st_shndx == SHN_UNDEF ||
            !jc_equal(bytes_at(reading, names + symbol.st_name, 0), name))
            continue;
        ElfW(Shdr) section = section_at(reading, symbol.st_shndx);
        return bytes_at(reading, section.sh_offset + symbol.st_value - section.sh_addr, size);
    }
    jc_fail(reading->arena, JC_NOWHERE, "is not a Slurm plugin: it has no %s", name);
}

static void read_plugin(struct jc_arena *arena, void *context)
{
    struct reading *reading = context;
    reading->file = jc_read_regular_file(arena, reading->path, MOST_BYTES);
    if (!jc_starts_with(reading->file.bytes, ELFMAG))
        jc_fail(arena, JC_NOWHERE, "is not a shared library");
    memcpy(&reading->header, bytes_at(reading, 0, sizeof reading->header), sizeof reading->header);
    if (reading->header.e_ehsize != sizeof reading->header)
        jc_fail(arena, JC_NOWHERE, "was built for another kind of machine");

    uint32_t version = 0;
    memcpy(&version, data_of(reading, "plugin_version", sizeof version), sizeof version);
    reading->result = (struct jc_plugin_file){
        .name = jc_excerpt(arena, data_of(reading, "plugin_name", 0)),
        .type = jc_excerpt(arena, data_of(reading, "plugin_type", 0)),
        .release = jc_spell_slurm_version(arena, version),
    };
}

struct jc_plugin_file jc_plugin_file_read(struct jc_arena *arena, const char *path)
{
    struct reading reading = {path, arena};
    if (!jc_try(arena, read_plugin, &reading))
        reading.result.problem = jc_copy(arena, arena->error.message);
    return reading.result;
}

const char *jc_spell_slurm_version(struct jc_arena *arena, unsigned version)
{
    return jc_format(arena, "%u.%02u.%u", version >> (2 * CHAR_BIT),
                     (version >> CHAR_BIT) & UCHAR_MAX, version & UCHAR_MAX);
}

const char *jc_slurm_in_folder(struct jc_arena *arena, const char *folder)
{
    return jc_plugin_file_read(arena, jc_format(arena, "%s/" LANDMARK, folder)).release;
}

static const char *folder_of(struct jc_arena *arena, const char *path)
{
    char real[PATH_MAX];
    return realpath(jc_path_beside(arena, path, "."), real) ? jc_copy(arena, real) : NULL;
}

static const char *folder_matching(struct jc_arena *arena, const char *base, const char *pattern)
{
    glob_t found = {0};
    char path[PATH_MAX] = "";
    if (glob(jc_format(arena, "%s/%s/" LANDMARK, base, pattern), GLOB_BRACE, NULL, &found) == 0)
        snprintf(path, sizeof path, "%s", found.gl_pathv[0]);
    globfree(&found);
    return *path ? folder_of(arena, path) : NULL;
}

const char *jc_plugin_folder_under(struct jc_arena *arena, const char *prefix)
{
    return folder_matching(arena, prefix, "{lib*,lib/*}/{slurm,slurm-wlm}");
}

const char *jc_usual_plugin_folder(struct jc_arena *arena)
{
    struct jc_strings folders = jc_split(arena, jc_environment("PATH"), ":");
    JC_EACH (folder, folders.items, folders.count) {
        char real[PATH_MAX];
        if (!realpath(jc_format(arena, "%s/slurmctld", *folder), real))
            continue;
        const char *found = jc_plugin_folder_under(arena, jc_path_beside(arena, real, ".."));
        if (found)
            return found;
    }
    Dl_info library = {0};
    if (!dladdr(dlsym(RTLD_DEFAULT, "slurm_init"), &library))
        return NULL;
    return folder_matching(arena, jc_path_beside(arena, library.dli_fname, "."),
                           "{slurm,slurm-wlm}");
}
