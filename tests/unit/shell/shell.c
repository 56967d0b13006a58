/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/advice/shell.h"

#include "tests/unit/support.h"

static struct jc_shell scan(const char *body)
{
    struct jc_file script = file_of(jc_format(arena, "#!/bin/bash\n%s", body));
    return jc_shell_scan(arena, &script);
}

static void show(struct jc_buffer *out, const char *mark, struct jc_shell_words words)
{
    JC_EACH (word, words.items, words.count)
        jc_buffer_format(out, "%s[%s]", mark, word->text);
}

static const char *const commands[][2] = {
    {"A=1 run 'a b' \"c $d\" e\\ f >out 2>&1 <in", "=[A=1][run][a b][c $d][e f]>[out];"},
    {"a && b | c; d &", "[a];[b];[c];[d];"},
    {"if a; then time b x=1; fi", "[a];[b][x=1];"},
    {"a \\\n  b # c", "[a][b];"},
    {"a#b '#c'", "[a#b][#c];"},
    {"cat <<-'END' >f\n\tno 'command\n\tEND\nb", "[cat]>[f];[b];"},
    {"a <<<word\nb", "[a];[b];"},
    {"x=$(a \")\" | b) y=(1 2)", "=[x=$(a \")\" | b)]=[y=(1 2)];"},
    {"((1 << 2))\na", "[a];"},
    {"f() { a; }\n(b)", "[a];[b];"},
    {"case $x in\n  one) a;;\nesac", "[case][$x][in];[a];"},
    {"a 'never closed\nb", "[a][never closed\n];"},
};

TEST_ROWS(a_script_is_cut_into_commands, JC_COUNT(commands))
{
    struct jc_shell shell = scan(commands[row][0]);
    struct jc_buffer out = {.arena = arena};
    JC_EACH (command, shell.commands, shell.command_count) {
        show(&out, "=", command->assignments);
        show(&out, "", command->words);
        show(&out, ">", command->outputs);
        jc_buffer_add(&out, ";");
    }
    ck_assert_str_eq(jc_buffer_text(&out), commands[row][1]);
}

TEST(variables_are_found_with_their_place_and_guard)
{
    struct jc_shell shell = scan("é '$A' \\$B \"$(f \"$0\")\"\n ${C:-1} # $D\ncat <<E\n$F\nE\n");
    ck_assert_uint_eq(shell.variable_count, 2);
    ck_assert_str_eq(shell.variables[0].name, "0");
    ck_assert_int_eq(shell.variables[0].span.column, 18);
    ck_assert(!shell.variables[0].guarded);
    ck_assert_str_eq(shell.variables[1].name, "C");
    ck_assert_int_eq(shell.variables[1].span.line, 3);
    ck_assert(shell.variables[1].guarded);
}

TEST(a_directive_in_quotes_or_a_here_document_is_no_comment)
{
    struct jc_shell shell = scan("echo '\n#SBATCH a'\ncat <<E\n#SBATCH b\nE\n  #SBATCH c\nx # d");
    ck_assert_uint_eq(shell.comment_count, 3);
    ck_assert_str_eq(shell.comments[1].text, "#SBATCH c");
    ck_assert(shell.comments[1].own_line);
    ck_assert(!shell.comments[2].own_line);
}

TEST(only_a_shell_is_scanned)
{
    struct jc_file python = file_of("#!/usr/bin/env python3\nx=1\n");
    struct jc_file bash = file_of("#! /usr/bin/env -S bash -l\nx=1\n");
    ck_assert(!jc_shell_scan(arena, &python).scanned);
    ck_assert(jc_shell_scan(arena, &bash).scanned);
}
