/* SPDX-License-Identifier: GPL-2.0-or-later */
/* `add`, `remove` and `frozen`. */
#include "lib/job/items.h"
#include "lib/syntax/features.h"
#include "tests/unit/judging.h"

/* A rewrite's body, the job it meets, and the job that a user would have typed for the result. */
static const char *const edits[][3] = {
    {"add: {partition: compute1}", "", "-p compute1"},
    {"add: {partition: [compute0, compute1]}", "-p compute1", "-p compute1,compute0"},
    {"remove: {partition: compute1}", "-p compute0,compute1", "-p compute0"},
    {"add: {partition: ['{job.name}', b]}", "-J a", "-J a -p a,b"},
    {"remove: {partition: compute1}", "-p compute1", ""},
    {"remove: {partition: compute}", "-p compute1", "-p compute1"},
    {"remove: {partition: a}, add: {partition: b}", "-p a,c", "-p c,b"},

    {"add: {constraint: x}", "", "-C x"},
    {"add: {constraint: x}", "-C a|b", "-C x&(a|b)"},
    {"add: {constraint: x}", "-C a,x", "-C a,x"},
    {"add: {constraint: x}", "-C a|x", "-C x&(a|x)"},
    {"add: {constraint: x}", "-C xx", "-C x&xx"},
    {"add: {constraint: x}", "-C x*2", "-C x&x*2"},
    {"add: {constraint: x}", "-C [a|b]", "-C x&[a|b]"},
    {"add: {constraint: x}", "-C [a*1&b*2]", "-C x&[a*1&b*2]"},
    {"add: {constraint: x}", "-C (a&b)|c", "-C (x&a&b)|(x&c)"},
    {"add: {constraint: x}", "-C (a|b)&c|d", "-C (a|b)&c|d&x"},
    {"add: {constraint: [x, a]}", "-C a", "-C x&a"},
    {"add: {constraint: x|y}", "", "-C x|y"},
    {"add: {constraint: x|y}", "-C y", "-C y"},
    {"add: {constraint: x|y}", "-C a|b", "-C (x|y)&(a|b)"},
    {"add: {constraint: x|y}", "-C (a&b)|c", "-C (x&a&b)|(x&c)|(y&a&b)|(y&c)"},
    {"add: {constraint: '[x|y]'}", "-C a", "-C [x|y]&a"},
    {"add: {prefer: '{job.name}'}", "-J x --prefer=a", "-J x --prefer=x&a"},
    {"remove: {constraint: a}", "-C a", ""},
    {"remove: {constraint: a}", "-C a|b", "-C b"},
    {"remove: {constraint: a}", "-C x&(a|b)", "-C x&b"},
    {"remove: {constraint: [a, b]}", "-C (a|b)&x", "-C x"},
    {"remove: {constraint: a}", "-C [a*1&b*2]", "-C b*2"},

    {"add: {exclude: 'n[1-4]'}", "-x n2", "-x n2,n[1,3-4]"},
    {"add: {nodelist: n2}", "-w n[1-3]", "-w n[1-3]"},
    {"remove: {exclude: n2}", "-x n[1-4]", "-x n[1,3-4]"},
    {"remove: {exclude: 'n[1-4]'}", "-x n2", ""},

    {"add: {licenses: scratch}", "-L matlab:2", "-L matlab:2,scratch"},
    {"add: {licenses: 'matlab:3'}", "-L matlab:2", "-L matlab:3"},
    {"add: {licenses: matlab}", "-L matlab:2", "-L matlab:2"},
    {"remove: {licenses: matlab}", "-L matlab:2,matlab2", "-L matlab2"},

    {"add: {gres: 'mic:1'}", "--gres=gpu:2", "--gres=gpu:2,mic:1"},
    {"add: {gres: 'gpu:2'}", "--gres=gpu:K20:1", "--gres=gpu:K20:2"},
    {"add: {gres: 'gpu:K20:1'}", "--gres=gpu:2", "--gres=gpu:K20:2"},
    {"add: {gres: 'gpu:1'}", "--gpus=4", "--gpus=4"},
    {"add: {gres: 'gpu:K20'}", "--gpus=4", "--gpus=K20:4"},
    {"remove: {gres: 'gpu:K20'}", "--gres=gpu:K20:1,gpu:T4:1", "--gres=gpu:T4:1"},
    {"remove: {gres: gpu}", "--gpus=K20:2 --mem-per-gpu=1G --cpus-per-gpu=2", ""},
    {"remove: {gres: gpu}", "-n 2 --gpus-per-task=1 --gres=mic:1", "-n 2 --gres=mic:1"},
    {"set: {gres: 'gpu:1'}", "--gpus=4", "--gres=gpu:1"},
    {"set: {gres: 'mic:1'}", "--gpus=4", "--gpus=4 --gres=mic:1"},
    {"default: {gres: 'gpu:1'}", "--gpus=4", "--gpus=4"},

    {"add: {comment: seen}", "", "--comment=seen"},
};

TEST_ROWS(an_edit_keeps_the_rest_and_changes_nothing_the_second_time, JC_COUNT(edits))
{
    const char *rules = jc_format(arena, "rewrites: {id: a, %s}", edits[row][0]);
    const struct jc_verdict *verdict = judge(rules, edits[row][1]);
    ck_assert_msg(verdict->accepted &&
                      !jc_request_compare(&verdict->request, request_of(edits[row][2])),
                  "%s", findings_of(verdict));
    ck_assert_str_eq(findings_of(judge(rules, edits[row][2])), "");
}

TEST(a_comment_is_appended_to_as_a_word)
{
    const char *rules = "rewrites: {id: a, add: {comment: seen}}";
    ck_assert_str_eq(judge(rules, "--comment=unseen")->request.comment, "unseen seen");
}

TEST(an_edit_that_slurm_cannot_say_is_an_error)
{
    assert_contains(findings_of(judge("rewrites: {id: a, add: {constraint: '[x|y]'}}", "-C [a|b]")),
                    "'[x|y]&[a|b]' is not valid for constraint: only one pair of brackets");
}

static const char *const mistakes[][2] = {
    {"rewrites: {id: a, add: {qos: x}}", "test.yaml:3:25: 'add' works on partition, licenses,"},
    {"rewrites: {id: a, remove: {comment: x}}", "; for 'comment' use 'set'"},
    {"rewrites: {id: a, add: {constraint: 'a&'}}",
     "test.yaml:3:37: 'a&' is not valid for constraint: a feature's name is missing"},
    {"rewrites: {id: a, set: {gres: 'gpu:a:b'}}",
     "test.yaml:3:31: 'gpu:a:b' is not valid for gres"},
    {"checks: {id: a, frozen: [time, partiton]}", "test.yaml:3:32: unknown field 'partiton'"},
    {"checks: {id: a, frozen: []}", "a check needs 'require', or fields under 'frozen'"},
};

TEST_ROWS(a_mistake_is_found_when_the_file_is_loaded, JC_COUNT(mistakes))
{
    assert_contains(load_error(mistakes[row][0]), mistakes[row][1]);
}

#define AGAIN " Cancel it with scancel, and submit it again as you want it."

/* Rules, the job before and after, and the findings. */
static const char *const updates[][4] = {
    {"rewrites: {id: a, add: {constraint: x}}", "-C x&a", "-C b",
     "error[a] This site gives such a job --constraint='x&b'. Leave that as it is, or submit a new "
     "job."},
    {"rewrites: {id: a, add: {constraint: x}}", "-C x&a", "-C b&x", ""},
    {"rewrites: {id: a, remove: {gres: gpu}}", "", "--gpus=1",
     "error[a] This site gives such a job no --gpus. Leave that as it is, or submit a new job."},
    {"rewrites: {id: a, add: {admin_comment: '{job.time}'}}", "-t 9", "-t 8", ""},
    {"checks: {id: a, frozen: [qos, partition]}", "-p compute0", "-p compute1",
     "error[a] A job's partition cannot be changed after submission." AGAIN},
    {"checks: {id: a, frozen: qos}", "-q x -t 9", "-q x -t 8", ""},
    {"checks: {id: a, frozen: mem}", "", "--mem-per-cpu=1G",
     "error[a] A job's mem cannot be changed after submission." AGAIN},
    {"checks: {id: a, frozen: all}", "-J x", "-J y",
     "error[a] A job cannot be changed after submission, except to hold or release it." AGAIN},
    {"checks: {id: a, frozen: all}", "", "--hold", ""},
    {"checks: {id: a, frozen: all}", "--hold", "", ""},
};

TEST_ROWS(an_update_cannot_undo_an_edit_or_touch_what_is_frozen, JC_COUNT(updates))
{
    const char *const *update = updates[row];
    ck_assert_str_eq(findings_of(judge_update(update[0], update[1], update[2])), update[3]);
}

TEST(frozen_fields_may_be_given_at_submission)
{
    ck_assert_str_eq(findings_of(judge("checks: {id: a, frozen: all}", "-q x -t 9")), "");
}

static bool node_suits(const char *constraint, unsigned node)
{
    static const char *const names[] = {"a", "b", "c", "x"};
    struct jc_strings offered = {0};
    struct jc_features features;
    ck_assert_ptr_null(jc_features_parse(arena, constraint, &features));
    for (unsigned i = 0; i < JC_COUNT(names); i++)
        if (node >> i & 1U)
            jc_strings_add(arena, &offered, names[i]);
    return jc_features_match(&features, 0, offered);
}

static const char *const constraints[] = {"a",       "x",     "a&b",   "a|x",     "b|c",
                                          "a&(b|c)", "a|b&c", "a&b|c", "(a&b)|c", "(a&x)|(b&c)"};

TEST_ROWS(an_added_constraint_leaves_just_the_nodes_that_suit_both, JC_COUNT(constraints))
{
    JC_EACH (own, constraints, JC_COUNT(constraints)) {
        struct jc_request job = jc_empty_request;
        job.constraint = *own;
        jc_edit_items(arena, &job, JC_FIELD_CONSTRAINT, JC_ADD_ITEMS, constraints[row]);
        const char *result = job.constraint;
        for (unsigned node = 0; node < 16; node++)
            ck_assert_msg(node_suits(result, node) ==
                              (node_suits(*own, node) && node_suits(constraints[row], node)),
                          "%s gives %s", *own, result);
        jc_edit_items(arena, &job, JC_FIELD_CONSTRAINT, JC_ADD_ITEMS, constraints[row]);
        ck_assert_str_eq(job.constraint, result);
    }
}
