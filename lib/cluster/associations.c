/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/cluster/associations.h"

#include <strings.h>

#include "lib/base/yaml_read.h"
#include "lib/cluster/records_file.h"
#include "lib/cluster/spell.h"

#define HEADING "\nassociations:"
#define ITEM "  - "
#define USER_ITEM ITEM "{user: "
#define ACCOUNT_ITEM ITEM "{account: "

enum {
    DEEPEST_ACCOUNT = 100
};

/* An association, before or after it has been read. */
struct entry {
    const char *line; /* until it is read, if it has one */
    int line_number;
    struct jc_association association;
    const char *parent; /* the account above it, until it is linked to that */
    struct jc_position at;
};

struct reader {
    struct jc_arena *arena;
    const char *path;
    struct jc_map accounts; /* by name, each a struct entry */
    struct entry **wanted;
    size_t wanted_count;
};

static size_t line_length(const char *line)
{
    size_t length = strchrnul(line, '\n') - line;
    return length - (length && line[length - 1] == '\r');
}

static const char *next_line(const char *line)
{
    line = strchrnul(line, '\n');
    return line + (*line != '\0');
}

/* An alias would need the rest of the file, and so would an entry of several lines. */
const struct jc_association_text *jc_associations_cut(struct jc_arena *arena, struct jc_file *file)
{
    const char *heading = strstr(file->bytes, HEADING);
    if (!heading || line_length(heading + strlen(HEADING)))
        return NULL;
    const char *lines = next_line(heading + 1);
    if (strchrnul(lines, '*') != file->bytes + file->length)
        return NULL;
    for (const char *line = lines; *line;) {
        size_t length = line_length(line);
        if (length && (strncmp(line, ITEM "{", strlen(ITEM "{")) != 0 || line[length - 1] != '}'))
            return NULL;
        line = next_line(line + length);
    }
    struct jc_association_text *text = JC_NEW(arena, struct jc_association_text);
    *text = (struct jc_association_text){
        .lines = {file->path, lines, file->length - (size_t)(lines - file->bytes)},
        .first_line = 1};
    for (const char *line = file->bytes; line < lines; line = next_line(line))
        text->first_line++;
    file->length = (size_t)(heading + 1 - file->bytes);
    file->bytes = jc_copy_bytes(arena, file->bytes, file->length);
    return text;
}

/* `user` is the one whom an entry is for if it names none; NULL makes it an account's own. */
static void read_entry(struct jc_arena *arena, const struct jc_yaml *map, const char *user,
                       struct entry *entry)
{
    const struct jc_yaml *is_default = jc_yaml_find(map, "default");
    const struct jc_yaml *qos = jc_yaml_find(map, "qos");
    user = jc_yaml_find(map, "user") ? jc_yaml_text_at(arena, map, "user") : user;
    entry->association = (struct jc_association){
        .limits = jc_limits_read(arena, map,
                                 user ? "user account partition default qos default_qos"
                                      : "account parent qos default_qos"),
        .account =
            jc_recase(arena, jc_yaml_text(arena, jc_yaml_require(arena, map, "account")), true),
        .user = user,
        .partition = jc_yaml_text_at(arena, map, "partition"),
        .is_default = is_default && jc_yaml_flag(arena, is_default),
        .lists_qos = qos != NULL,
        .qos = jc_yaml_names(arena, qos),
        .default_qos = jc_yaml_text_at(arena, map, "default_qos"),
    };
    entry->at = map->at;
    entry->line = NULL;
    entry->parent = user ? entry->association.account : jc_yaml_text_at(arena, map, "parent");
    if (!entry->parent && !jc_equal(entry->association.account, "root"))
        entry->parent = "root";
}

static void parse_line(struct jc_arena *arena, void *context)
{
    struct entry *entry = context;
    size_t length = line_length(entry->line);
    struct jc_file line = {entry->at.file, jc_copy_bytes(arena, entry->line, length), length};
    read_entry(arena, jc_yaml_parse(arena, line)->items, NULL, entry);
}

static void read_line(const struct reader *reader, struct entry *entry)
{
    entry->at.file = reader->path;
    bool is_read = jc_try(reader->arena, parse_line, entry);
    entry->at.line = entry->line_number;
    if (is_read)
        return;
    reader->arena->error.at.line = entry->line_number;
    jc_fail_again(reader->arena);
}

static void add_account(struct reader *reader, const char *name, const struct entry *entry)
{
    if (jc_map_put(reader->arena, &reader->accounts, name, entry))
        jc_fail(reader->arena, entry->at, "the account '%s' is described twice",
                jc_excerpt(reader->arena, name));
}

static void add_entry(struct reader *reader, struct entry *entry, const char *user)
{
    if (!entry->association.user)
        add_account(reader, entry->association.account, entry);
    if (!user || jc_same_name(entry->association.user, user))
        *JC_APPEND(reader->arena, reader->wanted, reader->wanted_count) = entry;
}

/* The length of the plain name that follows `prefix` in `line`, or 0. */
static size_t name_after(const char *line, const char *prefix)
{
    if (!jc_starts_with(line, prefix))
        return 0;
    line += strlen(prefix);
    size_t length = jc_word_length(line, "_-.");
    return line[length] == ',' || line[length] == '}' ? length : 0;
}

/* `length` is that of `user`. Nearly every line is another's, so this looks at little of it. */
static bool is_of_other_user(const char *line, const char *user, size_t length)
{
    if (strncmp(line, USER_ITEM, strlen(USER_ITEM)) != 0)
        return false;
    const char *name = line + strlen(USER_ITEM);
    bool is_plain = jc_is_letter(*name) || jc_is_digit(*name);
    return is_plain &&
           (strncasecmp(name, user, length) != 0 || jc_word_length(name + length, "_-.") > 0);
}

static void add_lines(struct reader *reader, const struct jc_association_text *text,
                      const char *user)
{
    struct jc_arena *arena = reader->arena;
    int number = text->first_line;
    size_t user_length = user ? strlen(user) : 0;
    reader->path = text->lines.path;
    for (const char *line = text->lines.bytes; line && *line; line = next_line(line), number++) {
        if ((user && is_of_other_user(line, user, user_length)) || !line_length(line))
            continue;
        struct entry *entry = JC_NEW(arena, struct entry);
        *entry = (struct entry){line, number, .at = {reader->path, number}};
        size_t length = user ? name_after(line, ACCOUNT_ITEM) : 0;
        if (length && !memmem(line, line_length(line), "user", strlen("user"))) {
            add_account(
                reader,
                jc_recase(arena, jc_copy_bytes(arena, line + strlen(ACCOUNT_ITEM), length), true),
                entry);
        } else {
            read_line(reader, entry);
            add_entry(reader, entry, user);
        }
    }
}

static void add_list(struct reader *reader, const struct jc_yaml *node, const char *owner,
                     const char *user)
{
    struct jc_yaml_list list = jc_yaml_list(node);
    JC_EACH (map, list.items, list.count) {
        struct entry *entry = JC_NEW(reader->arena, struct entry);
        read_entry(reader->arena, map, owner, entry);
        add_entry(reader, entry, user);
    }
}

/* An account that is not described has no limits, and lies just below root. */
static void link_upwards(const struct reader *reader, struct entry *entry)
{
    struct jc_arena *arena = reader->arena;
    for (int depth = 0; entry && entry->parent; depth++) {
        if (depth == DEEPEST_ACCOUNT)
            jc_fail(arena, entry->at, "the account '%s' lies below itself, or over %d deep",
                    jc_excerpt(arena, entry->association.account), DEEPEST_ACCOUNT);
        struct entry *above =
            (struct entry *)jc_map_get(&reader->accounts, jc_recase(arena, entry->parent, true));
        if (!above && !entry->association.user && !jc_same_name(entry->parent, "root"))
            jc_fail(arena, entry->at, "the parent account '%s' is not described",
                    jc_excerpt(arena, entry->parent));
        above = above ? above : (struct entry *)jc_map_get(&reader->accounts, "root");
        if (above && above->line)
            read_line(reader, above);
        entry->association.parent = above ? &above->association : NULL;
        entry = above;
    }
}

static struct jc_associations link_wanted(const struct reader *reader)
{
    struct jc_associations found = {0};
    JC_EACH (entry, reader->wanted, reader->wanted_count) {
        link_upwards(reader, *entry);
        *JC_APPEND(reader->arena, found.items, found.count) = &(*entry)->association;
    }
    return found;
}

static struct reader gather(struct jc_arena *arena, const struct jc_cluster *cluster,
                            const char *user)
{
    struct reader reader = {.arena = arena};
    if (cluster && cluster->records.associations) {
        add_lines(&reader, cluster->records.associations, user);
        add_list(&reader, cluster->records.associations->list, NULL, user);
    }
    return reader;
}

struct jc_associations jc_associations_read(struct jc_arena *arena,
                                            const struct jc_cluster *cluster, const char *user)
{
    struct reader reader = gather(arena, cluster, user);
    return link_wanted(&reader);
}

struct jc_associations jc_associations_read_own(struct jc_arena *arena, const struct jc_yaml *list,
                                                const struct jc_cluster *cluster, const char *user)
{
    struct reader reader = gather(arena, cluster, "");
    add_list(&reader, list, user, NULL);
    return link_wanted(&reader);
}

static struct jc_limit_list own_limits(struct jc_arena *arena,
                                       const struct jc_association *association)
{
    struct jc_limit_list own = {0};
    JC_EACH (limit, association->limits.items, association->limits.count) {
        const struct jc_limit_info *info = &jc_limit_table[limit->kind];
        const struct jc_limit *above =
            jc_inherited_limit(association->parent, limit->kind, limit->resource);
        if (info->is_shared || !info->slurm_name || !above || above->value != limit->value)
            *JC_APPEND(arena, own.items, own.count) = *limit;
    }
    return own;
}

static void add_name(struct jc_arena *arena, struct jc_strings *entries, const char *key,
                     const char *name)
{
    jc_add_entry(arena, entries, key, name ? jc_spell_name(arena, name) : NULL);
}

static const char *spell_association(struct jc_arena *arena,
                                     const struct jc_association *association)
{
    const struct jc_association *parent = association->parent;
    struct jc_strings entries = {0};
    add_name(arena, &entries, "user", association->user);
    add_name(arena, &entries, "account", association->account);
    add_name(arena, &entries, "partition", association->partition);
    if (!association->user && parent && !jc_equal(parent->account, "root"))
        add_name(arena, &entries, "parent", parent->account);
    jc_add_entry(arena, &entries, "default", association->is_default ? "true" : NULL);
    const char *qos = jc_spell_names(arena, jc_association_qos(association));
    if (!jc_equal(qos, jc_spell_names(arena, jc_association_qos(parent))))
        jc_add_entry(arena, &entries, "qos", qos);
    while (parent && !parent->default_qos)
        parent = parent->parent;
    if (!parent || !jc_equal(parent->default_qos, association->default_qos))
        add_name(arena, &entries, "default_qos", association->default_qos);
    jc_limits_spell(arena, own_limits(arena, association), &entries);
    return jc_join(arena, entries, ", ");
}

void jc_associations_write(struct jc_buffer *out, struct jc_associations associations)
{
    jc_buffer_add(out, HEADING "\n");
    JC_EACH (association, associations.items, associations.count)
        jc_buffer_format(out, ITEM "{%s}\n", spell_association(out->arena, *association));
}
