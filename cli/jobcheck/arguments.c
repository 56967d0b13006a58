/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/jobcheck/arguments.h"

#include "cli/jobcheck/listing.h"
#include "lib/base/nearest.h"

static const char help[] =
    "Usage: jobcheck [OPTION]... SCRIPT... [-- SBATCH_OPTION...]\n"
    "  or:  jobcheck [OPTION]... -- sbatch|srun|salloc ARGUMENT...\n"
    "  or:  jobcheck --why [JOB]...\n"
    "Say whether Slurm would take each job script, by sbatch's rules and the site's,\n"
    "without submitting it. A good job prints nothing. - is standard input.\n"
    "\n"
    "Options:\n"
    "      --live               check against the cluster that Slurm's commands reach\n"
    "      --no-live            do not, whatever $JOBCHECK_LIVE or the rules say\n"
    "      --refresh            --live, without the facts of the last five minutes\n"
    "      --timeout=SECONDS    how long to wait for those commands; by default 10\n"
    "      --snapshot           print that cluster's facts as a cluster file\n"
    "      --cluster=FILE       check against such a file\n"
    "      --why                say why these jobs, or all of yours, are waiting\n"
    "      --all                with --why: everyone's jobs that will never start\n"
    "      --rules=FILE         the site's rules; by default $JOBCHECK_RULES, else\n"
    "                           jobcheck.yaml beside slurm.conf\n"
    "      --slurm-version=X.Y  read options as that release does; by default the\n"
    "                           cluster file's, else as every release\n"
    "      --format=FORMAT      text (the default), gcc, json, sarif or markdown\n"
    "                           (the last only with --list-rules)\n"
    "      --color=WHEN         auto (the default), always or never\n"
    "      --user=NAME          judge as that user, with their groups and accounts\n"
    "      --active=N           count N jobs of yours as already in the queue\n"
    "      --strict             let warnings fail the check too\n"
    "      --history=FILE       compare the job with its past runs in this output of\n"
    "                           sacct, and propose a tighter request\n"
    "      --show               print the job as Slurm will see it\n"
    "      --explain=ID         say what a finding's [ID] means\n"
    "      --list-rules         print this site's limits, and your accounts and QOS\n"
    "      --fix                repair mistakes that have only one possible meaning\n"
    "      --diff               print those repairs as a patch, and change nothing\n"
    "      --unsafe-fixes       with --fix or --diff, also make the repairs that may\n"
    "                           change what a working script does\n"
    "  -h, --help               show this help\n"
    "  -V, --version            show the version\n"
    "\n"
    "Examples:\n"
    "  jobcheck job.sh\n"
    "  jobcheck --live job.sh\n"
    "  jobcheck --why\n"
    "  jobcheck job.sh -- --time=2:00:00 --gres=gpu:1\n"
    "  jobcheck -- --time=10 --ntasks=8 --wrap='srun ./simulate'\n"
    "  jobcheck --explain=max-time\n"
    "  jobcheck --show -- srun --time=30 --gpus=1 --pty bash\n"
    "  jobcheck --rules=jobcheck.yaml --format=json --strict jobs/*.sh\n"
    "\n"
    "Exit status: 0 if every job would be accepted, 1 if one would be refused or\n"
    "never start, 2 if jobcheck could not run or could not read a script.\n"
    "See jobcheck(1).\n";

enum {
    USUAL_SECONDS = 10,
    MOST_SECONDS = 3600
};

enum {
    OPTION_RULES = 256,
    OPTION_LIVE,
    OPTION_NO_LIVE,
    OPTION_REFRESH,
    OPTION_TIMEOUT,
    OPTION_SNAPSHOT,
    OPTION_CLUSTER,
    OPTION_WHY,
    OPTION_ALL,
    OPTION_SLURM_VERSION,
    OPTION_FORMAT,
    OPTION_COLOR,
    OPTION_USER,
    OPTION_ACTIVE,
    OPTION_HISTORY,
    OPTION_SHOW,
    OPTION_EXPLAIN,
    OPTION_LIST_RULES,
    OPTION_FIX,
    OPTION_DIFF,
    OPTION_UNSAFE_FIXES,
    OPTION_STRICT
};

static const struct option options[] = {
    {"rules", required_argument, NULL, OPTION_RULES},
    {"live", no_argument, NULL, OPTION_LIVE},
    {"no-live", no_argument, NULL, OPTION_NO_LIVE},
    {"refresh", no_argument, NULL, OPTION_REFRESH},
    {"timeout", required_argument, NULL, OPTION_TIMEOUT},
    {"snapshot", no_argument, NULL, OPTION_SNAPSHOT},
    {"cluster", required_argument, NULL, OPTION_CLUSTER},
    {"why", no_argument, NULL, OPTION_WHY},
    {"all", no_argument, NULL, OPTION_ALL},
    {"slurm-version", required_argument, NULL, OPTION_SLURM_VERSION},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"color", required_argument, NULL, OPTION_COLOR},
    {"user", required_argument, NULL, OPTION_USER},
    {"active", required_argument, NULL, OPTION_ACTIVE},
    {"history", required_argument, NULL, OPTION_HISTORY},
    {"show", no_argument, NULL, OPTION_SHOW},
    {"explain", required_argument, NULL, OPTION_EXPLAIN},
    {"list-rules", no_argument, NULL, OPTION_LIST_RULES},
    {"strict", no_argument, NULL, OPTION_STRICT},
    {"fix", no_argument, NULL, OPTION_FIX},
    {"diff", no_argument, NULL, OPTION_DIFF},
    {"unsafe-fixes", no_argument, NULL, OPTION_UNSAFE_FIXES},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {0},
};

static const struct jc_format *const formats[] = {&jc_text_format, &jc_gcc_format, &jc_json_format,
                                                  &jc_sarif_format, &jc_markdown_format};

static const char *const colours[] = {
    [JC_COLOUR_AUTO] = "auto",
    [JC_COLOUR_ALWAYS] = "always",
    [JC_COLOUR_NEVER] = "never",
};

static const struct {
    const char *name;
    enum jc_client client;
} interactive_clients[] = {{"srun", JC_SRUN}, {"salloc", JC_SALLOC}};

static enum jc_exit choose_format(struct jc_arguments *arguments, const char *name)
{
    struct jc_nearest nearest = {.typed = name};
    JC_EACH (format, formats, JC_COUNT(formats)) {
        if (jc_equal((*format)->name, name)) {
            arguments->format = *format;
            return JC_EXIT_OK;
        }
        jc_nearest_offer(&nearest, (*format)->name);
    }
    return jc_usage_unknown(JC_COMMAND, "format", name, nearest.best);
}

static enum jc_exit choose_colour(const char *name)
{
    JC_EACH (colour, colours, JC_COUNT(colours)) {
        if (jc_equal(*colour, name)) {
            jc_choose_colour((enum jc_colour)(colour - colours));
            return JC_EXIT_OK;
        }
    }
    return jc_usage_error(JC_COMMAND, "--color takes auto, always or never");
}

static enum jc_exit choose_release(struct jc_arguments *arguments, const char *name)
{
    arguments->release = jc_release_parse(name);
    if (arguments->release >= JC_OLDEST_RELEASE)
        return JC_EXIT_OK;
    return jc_usage_error(JC_COMMAND,
                          "--slurm-version takes a release from 22.05 on, such as 24.11");
}

static enum jc_exit count_active(struct jc_arguments *arguments, const char *count)
{
    if (jc_parse_number(count, &arguments->active_jobs) && arguments->active_jobs <= INT32_MAX)
        return JC_EXIT_OK;
    return jc_usage_error(JC_COMMAND, "--active takes a number of jobs, such as 12");
}

static enum jc_exit set_timeout(struct jc_arguments *arguments, const char *text)
{
    int64_t seconds = 0;
    if (!jc_parse_number(text, &seconds) || seconds < 1 || seconds > MOST_SECONDS)
        return jc_usage_error(JC_COMMAND, "--timeout takes seconds from 1 to %d", MOST_SECONDS);
    arguments->timeout = (int)seconds;
    return JC_EXIT_OK;
}

static enum jc_exit take_live_option(struct jc_arguments *arguments, int option)
{
    if (option == OPTION_LIVE || option == OPTION_NO_LIVE || option == OPTION_REFRESH)
        arguments->live = option == OPTION_NO_LIVE ? JC_LIVE_OFF : JC_LIVE_ON;
    if (option == OPTION_CLUSTER)
        arguments->cluster = optarg;
    arguments->refresh |= option == OPTION_REFRESH;
    arguments->snapshot |= option == OPTION_SNAPSHOT;
    arguments->why |= option == OPTION_WHY;
    arguments->all |= option == OPTION_ALL;
    return option == OPTION_TIMEOUT ? set_timeout(arguments, optarg) : JC_EXIT_OK;
}

static enum jc_exit take_option(struct jc_arguments *arguments, int option)
{
    switch (option) {
    case OPTION_RULES:
        arguments->rules = optarg;
        return JC_EXIT_OK;
    case OPTION_SLURM_VERSION:
        return choose_release(arguments, optarg);
    case OPTION_FORMAT:
        return choose_format(arguments, optarg);
    case OPTION_COLOR:
        return choose_colour(optarg);
    case OPTION_USER:
        arguments->user = optarg;
        return JC_EXIT_OK;
    case OPTION_ACTIVE:
        return count_active(arguments, optarg);
    case OPTION_HISTORY:
        arguments->history = optarg;
        return JC_EXIT_OK;
    case OPTION_SHOW:
        arguments->show = true;
        return JC_EXIT_OK;
    case OPTION_EXPLAIN:
        arguments->explain = optarg;
        return JC_EXIT_OK;
    case OPTION_LIST_RULES:
        arguments->list_rules = true;
        return JC_EXIT_OK;
    case OPTION_FIX:
    case OPTION_DIFF:
        /* Given both, in either order, nothing is written. */
        if (arguments->fix != JC_FIX_AS_DIFF)
            arguments->fix = option == OPTION_FIX ? JC_FIX_IN_PLACE : JC_FIX_AS_DIFF;
        return JC_EXIT_OK;
    case OPTION_UNSAFE_FIXES:
        arguments->unsafe_fixes = true;
        return JC_EXIT_OK;
    case OPTION_STRICT:
        arguments->strict = true;
        return JC_EXIT_OK;
    default:
        return option == '?' ? JC_EXIT_TROUBLE : take_live_option(arguments, option);
    }
}

static struct jc_strings words_of(char **argv, int first, int end)
{
    return (struct jc_strings){(const char **)argv + first, (size_t)(end - first)};
}

static void choose_client(struct jc_arguments *arguments)
{
    struct jc_strings *words = &arguments->sbatch;
    arguments->names_sbatch = words->count && jc_equal(words->items[0], "sbatch");
    if (arguments->names_sbatch) {
        *words = (struct jc_strings){words->items + 1, words->count - 1};
        return;
    }
    JC_EACH (known, interactive_clients, JC_COUNT(interactive_clients)) {
        if (words->count && jc_equal(words->items[0], known->name)) {
            arguments->client = known->client;
            arguments->client_name = known->name;
            *words = (struct jc_strings){words->items + 1, words->count - 1};
            return;
        }
    }
}

static enum jc_exit check_why(const struct jc_arguments *arguments)
{
    if (arguments->sbatch.count || arguments->client_name || arguments->names_sbatch ||
        arguments->cluster || arguments->show || arguments->fix != JC_FIX_NOTHING)
        return jc_usage_error(
            JC_COMMAND, "--why explains jobs in the running cluster's queue, and checks no script");
    if (!arguments->format->can_show)
        return jc_usage_error(JC_COMMAND, "--why needs the format text or json");
    if (arguments->all && arguments->scripts.count)
        return jc_usage_error(JC_COMMAND, "give --all or the ids of jobs, not both");
    JC_EACH (id, arguments->scripts.items, arguments->scripts.count)
        if (!jc_is_digit(**id))
            return jc_usage_error(JC_COMMAND,
                                  "--why takes the ids of jobs; to check a script, use --live");
    return JC_EXIT_OK;
}

static enum jc_exit check_job_options(const struct jc_arguments *arguments)
{
    if (arguments->show && !arguments->format->can_show)
        return jc_usage_error(JC_COMMAND, "--show needs the format text or json");
    if (arguments->unsafe_fixes && arguments->fix == JC_FIX_NOTHING)
        return jc_usage_error(JC_COMMAND, "--unsafe-fixes needs --fix or --diff");
    if (arguments->client_name && arguments->scripts.count)
        return jc_usage_error(JC_COMMAND, "%s reads no script; name nothing before --",
                              arguments->client_name);
    return JC_EXIT_OK;
}

static enum jc_exit check_combination(const struct jc_arguments *arguments)
{
    bool has_job = arguments->scripts.count || arguments->sbatch.count || arguments->client_name ||
                   arguments->names_sbatch;
    if (arguments->explain && arguments->list_rules)
        return jc_usage_error(JC_COMMAND, "give --explain or --list-rules, not both");
    if ((arguments->explain != NULL) + arguments->list_rules + arguments->snapshot +
            arguments->why >
        1)
        return jc_usage_error(JC_COMMAND,
                              "give only one of --explain, --list-rules, --snapshot and --why");
    if (arguments->why)
        return check_why(arguments);
    if (arguments->all)
        return jc_usage_error(JC_COMMAND, "--all needs --why");
    if (arguments->snapshot && (has_job || arguments->format != &jc_text_format))
        return jc_usage_error(JC_COMMAND,
                              "--snapshot checks no job, and prints only a cluster file");
    if (arguments->cluster && (arguments->snapshot || arguments->live == JC_LIVE_ON))
        return jc_usage_error(JC_COMMAND, "--cluster takes the place of the running cluster; give "
                                          "it without --live, --refresh or --snapshot");
    if (arguments->names_sbatch && arguments->scripts.count)
        return jc_usage_error(JC_COMMAND,
                              "the script goes after sbatch's options; name nothing before --");
    if (arguments->explain && (has_job || arguments->format != &jc_text_format))
        return jc_usage_error(JC_COMMAND, "--explain checks no job, and prints only text");
    bool is_page = arguments->format == &jc_markdown_format;
    if (arguments->list_rules && (has_job || !(arguments->format->can_show || is_page)))
        return jc_usage_error(JC_COMMAND,
                              "--list-rules checks no job, and prints only text, json or markdown");
    if (is_page && !arguments->list_rules)
        return jc_usage_error(JC_COMMAND, "--format=markdown needs --list-rules");
    return check_job_options(arguments);
}

bool jc_parse_arguments(int argc, char **argv, struct jc_arguments *arguments, enum jc_exit *status)
{
    int own = 1;
    while (own < argc && !jc_equal(argv[own], "--"))
        own++;
    *arguments = (struct jc_arguments){
        .sbatch = words_of(argv, own < argc ? own + 1 : argc, argc),
        .client = JC_SBATCH,
        .format = &jc_text_format,
        .active_jobs = JC_UNSET,
        .timeout = USUAL_SECONDS,
    };
    choose_client(arguments);

    *status = JC_EXIT_OK;
    for (int option = 0; (option = jc_next_option(JC_COMMAND, own, argv, ":hV", options)) != -1;) {
        if (option == 'h' || option == 'V') {
            fputs(option == 'h' ? help : JC_COMMAND " " JC_VERSION "\n", stdout);
            return false;
        }
        *status = take_option(arguments, option);
        if (*status != JC_EXIT_OK)
            return false;
    }
    arguments->scripts = words_of(argv, optind, own);
    *status = check_combination(arguments);
    return *status == JC_EXIT_OK;
}
