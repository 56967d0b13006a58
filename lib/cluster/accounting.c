/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/cluster/accounting.h"

#include <stdlib.h>
#include <strings.h>

const struct jc_limit_info jc_limit_table[JC_LIMIT_KINDS] = {
    [JC_MAX_PER_JOB] = {"max_tres_per_job", "MaxTRESPerJob", JC_MEASURES_AMOUNT, "a job", false},
    [JC_MAX_PER_NODE] = {"max_tres_per_node", "MaxTRESPerNode", JC_MEASURES_AMOUNT, "a node",
                         false},
    [JC_MIN_PER_JOB] = {"min_tres_per_job", "MinTRESPerJob", JC_MEASURES_AMOUNT, "a job", false},
    [JC_MAX_PER_USER] = {"max_tres_per_user", "MaxTRESPerUser", JC_MEASURES_AMOUNT, "a user",
                         false},
    [JC_MAX_PER_ACCOUNT] = {"max_tres_per_account", "MaxTRESPerAccount", JC_MEASURES_AMOUNT,
                            "an account", false},
    [JC_GROUP_MAX] = {"grp_tres", "GrpTRES", JC_MEASURES_AMOUNT, "at once", true},
    [JC_MINUTES_PER_JOB] = {"max_tres_mins_per_job", "MaxTRESMinsPerJob", JC_MEASURES_MINUTES,
                            "a job", false},
    [JC_RUN_MINUTES_PER_USER] = {"max_tres_run_mins_per_user", "MaxTRESRunMinsPerUser",
                                 JC_MEASURES_MINUTES, "in a user's running jobs", false},
    [JC_RUN_MINUTES_PER_ACCOUNT] = {"max_tres_run_mins_per_account", "MaxTRESRunMinsPerAccount",
                                    JC_MEASURES_MINUTES, "in an account's running jobs", false},
    [JC_GROUP_RUN_MINUTES] = {"grp_tres_run_mins", "GrpTRESRunMins", JC_MEASURES_MINUTES,
                              "in running jobs", true},
    [JC_GROUP_MINUTES] = {"grp_tres_mins", "GrpTRESMins", JC_MEASURES_MINUTES, "in all", true},
    [JC_USED_MINUTES] = {"used_tres_mins", NULL, JC_MEASURES_MINUTES, NULL, false},
    [JC_MAX_WALL] = {"max_wall", "MaxWall", JC_MEASURES_TIME, "a job", false},
    [JC_GROUP_WALL] = {"grp_wall", "GrpWall", JC_MEASURES_TIME, "in all", true},
    [JC_USED_WALL] = {"used_wall", NULL, JC_MEASURES_TIME, NULL, false},
    [JC_MAX_JOBS] = {"max_jobs", "MaxJobs", JC_MEASURES_RUNNING, "a user", false},
    [JC_MAX_JOBS_PER_ACCOUNT] = {"max_jobs_per_account", "MaxJobsPerAccount", JC_MEASURES_RUNNING,
                                 "an account", false},
    [JC_GROUP_JOBS] = {"grp_jobs", "GrpJobs", JC_MEASURES_RUNNING, "at once", true},
    [JC_MAX_SUBMIT] = {"max_submit_jobs", "MaxSubmitJobs", JC_MEASURES_SUBMITTED, "a user", false},
    [JC_MAX_SUBMIT_PER_ACCOUNT] = {"max_submit_jobs_per_account", "MaxSubmitJobsPerAccount",
                                   JC_MEASURES_SUBMITTED, "an account", false},
    [JC_GROUP_SUBMIT] = {"grp_submit_jobs", "GrpSubmitJobs", JC_MEASURES_SUBMITTED, "at once",
                         true},
};

bool jc_same_name(const char *a, const char *b)
{
    /* Most names differ in their first letter, whose cases differ in one bit. */
    return a && b
               ? ((unsigned char)*a | 0x20U) == ((unsigned char)*b | 0x20U) && strcasecmp(a, b) == 0
               : a == b;
}

bool jc_names_contain(struct jc_strings names, const char *name)
{
    JC_EACH (item, names.items, names.count)
        if (jc_same_name(*item, name))
            return true;
    return false;
}

const struct jc_limit *jc_find_limit(struct jc_limit_list list, enum jc_limit_kind kind,
                                     const char *resource)
{
    JC_EACH (limit, list.items, list.count)
        if (limit->kind == kind && jc_same_name(limit->resource, resource))
            return limit;
    return NULL;
}

const struct jc_limit *jc_inherited_limit(const struct jc_association *association,
                                          enum jc_limit_kind kind, const char *resource)
{
    const struct jc_limit *limit = NULL;
    for (; association && !limit; association = association->parent)
        limit = jc_find_limit(association->limits, kind, resource);
    return limit;
}

static int compare_names(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "");
}

static int compare_associations(const void *first, const void *second)
{
    const struct jc_association *a = *(const struct jc_association *const *)first;
    const struct jc_association *b = *(const struct jc_association *const *)second;
    int order = compare_names(a->user, b->user);
    order = order ? order : compare_names(a->account, b->account);
    return order ? order : compare_names(a->partition, b->partition);
}

struct jc_associations jc_sort_associations(struct jc_associations associations)
{
    if (associations.count)
        qsort(associations.items, associations.count, sizeof(const struct jc_association *),
              compare_associations);
    return associations;
}

/* A new cluster's root has the one QOS "normal". */
struct jc_strings jc_association_qos(const struct jc_association *association)
{
    static const char *normal = "normal";
    while (association && !association->lists_qos)
        association = association->parent;
    return association ? association->qos : (struct jc_strings){&normal, 1};
}

/* Follows assoc_mgr_get_default_qos_info(), 22.05 to 26.05. _set_assoc_parent_and_user() has
 * dropped a default that is not among the association's QOS. */
const char *jc_default_qos(const struct jc_association *association)
{
    struct jc_strings allowed = jc_association_qos(association);
    const char *nearest = association->default_qos;
    while (association->parent) {
        association = association->parent;
        nearest = nearest ? nearest : association->default_qos;
    }
    if (jc_names_contain(allowed, nearest))
        return nearest;
    if (allowed.count == 1)
        return allowed.items[0];
    bool is_root = !association->user && jc_equal(association->account, "root");
    return is_root && association->default_qos ? association->default_qos : "normal";
}

bool jc_is_under(const struct jc_association *association, struct jc_strings accounts)
{
    while (association && !jc_names_contain(accounts, association->account))
        association = association->parent;
    return association != NULL;
}

bool jc_reaches_root(const struct jc_association *association)
{
    while (association && association->parent)
        association = association->parent;
    return association && !association->user && jc_equal(association->account, "root");
}
