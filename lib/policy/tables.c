/* The names that a rule file defines: `tables` in place, and `data` from files. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "lib/expr/constant.h"
#include "lib/policy/loader.h"

static void define(struct jc_loader *loader, const struct jc_yaml *key, struct jc_member member)
{
    const char *name = member.name = key->text;
    if (!*name || jc_is_digit(*name) || name[jc_word_length(name, "_")])
        jc_fail(loader->arena, key->at, "a name is letters, digits and '_', as in gpu_partitions");
    if (jc_is_keyword(name) || jc_find_member(jc_loader_scope(loader), name))
        jc_fail(loader->arena, key->at, "the name '%s' is taken", name);
    jc_add_member(loader->arena, jc_loader_scope(loader), member);
}

void jc_load_tables(struct jc_loader *loader, const struct jc_yaml *node)
{
    jc_yaml_expect_map(loader->arena, node);
    JC_EACH (value, node->items, node->count) {
        struct jc_member member = {0};
        jc_read_constant(loader->arena, value, &member);
        define(loader, value->key, member);
    }
}

static struct jc_value read_lines(struct jc_arena *arena, const char *path)
{
    struct jc_file file = jc_read_regular_file(arena, path, JC_YAML_MAX_BYTES);
    if (strlen(file.bytes) != file.length)
        jc_fail(arena, (struct jc_position){.file = path}, "holds a NUL; save it as UTF-8 text");
    size_t start = jc_byte_order_mark_length(file.bytes);
    struct jc_strings lines = jc_split(arena, file.bytes + start, "\r\n");
    struct jc_strings texts = {0};
    JC_EACH (line, lines.items, lines.count) {
        const char *text = *line + strspn(*line, " \t");
        size_t length = strcspn(text, "#");
        while (length && jc_is_space(text[length - 1]))
            length--;
        if (length)
            jc_strings_add(arena, &texts, jc_copy_bytes(arena, text, length));
    }
    return jc_texts(arena, texts);
}

/* A file that cannot be looked for is not thereby absent. */
static bool exists(struct jc_loader *loader, const struct jc_yaml *name)
{
    struct stat status;
    if (stat(jc_loader_path(loader, name), &status) == 0)
        return true;
    if (errno != ENOENT && errno != ENOTDIR)
        jc_fail(loader->arena, name->at, "cannot tell whether this file exists: %s",
                strerror(errno));
    return false;
}

static struct jc_member read_data(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_arena *arena = loader->arena;
    if (node->kind == JC_YAML_MAP) {
        jc_yaml_expect_keys(arena, node, "exists");
        bool found = exists(loader, jc_yaml_require(arena, node, "exists"));
        return (struct jc_member){.type = &jc_flag_type, .constant = jc_flag(found)};
    }
    const char *path = jc_loader_path(loader, node);
    const char *ending = strrchr(path, '.');
    struct jc_member member = {.type = &jc_texts_type};
    if (jc_equal(ending, ".yaml") || jc_equal(ending, ".yml"))
        jc_read_constant(arena, jc_yaml_load(arena, path), &member);
    else
        member.constant = read_lines(arena, path);
    return member;
}

void jc_load_data(struct jc_loader *loader, const struct jc_yaml *node)
{
    jc_yaml_expect_map(loader->arena, node);
    JC_EACH (value, node->items, node->count)
        define(loader, value->key, read_data(loader, value));
}
