/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/support.h"

TEST(formatted_text_is_whole_at_any_length)
{
    for (int length = 250; length < 260; length++)
        ck_assert_uint_eq(strlen(jc_format(arena, "%*s", length, "")), (size_t)length);
}

TEST(null_is_copied_and_compared_safely)
{
    ck_assert_ptr_null(jc_copy(arena, NULL));
    ck_assert(jc_equal(NULL, NULL));
    ck_assert(!jc_equal(NULL, ""));
    ck_assert(jc_equal("a", jc_copy_bytes(arena, "ab", 1)));
}

TEST(a_word_ends_at_the_first_mark_that_is_not_its_own)
{
    ck_assert_uint_eq(jc_word_length("a_1-b", "_"), 3);
    ck_assert_uint_eq(jc_word_length("a_1", "_"), 3);
    ck_assert_uint_eq(jc_word_length("ñ", ""), 0);
}

TEST(a_buffer_grows_and_is_never_null)
{
    struct jc_buffer buffer = {.arena = arena};
    ck_assert_str_eq(jc_buffer_text(&buffer), "");
    for (int i = 0; i < 1000; i++)
        jc_buffer_format(&buffer, "%03d", i);
    ck_assert_uint_eq(strlen(jc_buffer_text(&buffer)), 3000);
    ck_assert_str_eq(buffer.bytes + 2994, "998999");
}

static const char *const sentences[][2] = {
    {NULL, ""}, {";,", ""}, {"a", "a"}, {",a;;b,", "a or b"}, {"a,b,c", "a, b or c"},
};

TEST_ROWS(a_list_is_split_and_joined_into_words, JC_COUNT(sentences))
{
    struct jc_strings list = jc_split(arena, sentences[row][0], ",;");
    ck_assert_str_eq(jc_join_words(arena, list, "or"), sentences[row][1]);
}

TEST(only_one_is_singular)
{
    ck_assert_str_eq(jc_counted(arena, 1, "node"), "1 node");
    ck_assert_str_eq(jc_counted(arena, 0, "node"), "0 nodes");
}

static const char *const escapes[][2] = {
    {"100%n ñ € 😀", "100%n ñ € 😀"},      {"a\nb\r\t", "a\\nb\\r\\t"},
    {"\033[2J\x7f", "\\x1b[2J\\x7f"},    {"\xc2\x9b", "\\u009b"},
    {"\xe2\x80\xa8", "\\u2028"},         {"\xff", "\\xff"},
    {"\xe2\x82", "\\xe2\\x82"},          {"\xc0\xaf", "\\xc0\\xaf"},
    {"\xed\xa0\x80", "\\xed\\xa0\\x80"}, {"\xf4\x90\x80\x80", "\\xf4\\x90\\x80\\x80"},
};

TEST_ROWS(any_bytes_are_shown_as_one_line_of_valid_text, JC_COUNT(escapes))
{
    ck_assert_str_eq(jc_printable(arena, escapes[row][0]), escapes[row][1]);
}

TEST(an_excerpt_is_cut_between_characters)
{
    ck_assert_str_eq(jc_excerpt(arena, jc_format(arena, "%79s€€", "")),
                     jc_format(arena, "%79s€...", ""));
}

TEST(an_error_leaves_out_what_is_not_known_and_stays_on_one_line)
{
    struct jc_error error = {.message = "bad\nnews"};
    ck_assert_str_eq(jc_copy(arena, jc_error_text(&error).text), "bad\\nnews");
    error.at.file = "f";
    ck_assert_str_eq(jc_copy(arena, jc_error_text(&error).text), "f: bad\\nnews");
    error.message = memset(jc_alloc(arena, 5001, 1), '\n', 5000);
    struct jc_error_text cut = jc_error_text(&error);
    ck_assert_uint_lt(strlen(cut.text), sizeof cut.text);
    ck_assert(jc_starts_with(cut.text, "f: \\n\\n"));
}
