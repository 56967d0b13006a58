#include "cli/jobcheck/arguments.h"

#include "lib/base/nearest.h"

static const char help[] =
    "Usage: jobcheck [OPTION]... SCRIPT... [-- SBATCH_OPTION...]\n"
    "Say whether Slurm would take each job script, by sbatch's rules and the site's,\n"
    "without submitting it. A SCRIPT of - is standard input. A good job prints nothing.\n"
    "\n"
    "      --rules=FILE         the site's rules; by default $JOBCHECK_RULES, else\n"
    "                           jobcheck.yaml beside slurm.conf\n"
    "      --slurm-version=X.Y  read options as that release does; by default the\n"
    "                           cluster file's, else the newest known\n"
    "      --format=FORMAT      text (the default), gcc or json\n"
    "      --strict             let warnings fail the check too\n"
    "  -h, --help               show this help\n"
    "  -V, --version            show the version\n"
    "\n"
    "Examples:\n"
    "  jobcheck job.sh\n"
    "  jobcheck job.sh -- --time=2:00:00 --gres=gpu:1\n"
    "  jobcheck -- --time=10 --ntasks=8 --wrap='srun ./simulate'\n"
    "  jobcheck --rules=jobcheck.yaml --format=json --strict jobs/*.sh\n"
    "\n"
    "Exit status: 0 if every job would be accepted, 1 if one would be refused,\n"
    "2 if jobcheck could not run or could not read a script.\n";

enum {
    OPTION_RULES = 256,
    OPTION_SLURM_VERSION,
    OPTION_FORMAT,
    OPTION_STRICT
};

static const struct option options[] = {
    {"rules", required_argument, NULL, OPTION_RULES},
    {"slurm-version", required_argument, NULL, OPTION_SLURM_VERSION},
    {"format", required_argument, NULL, OPTION_FORMAT},
    {"strict", no_argument, NULL, OPTION_STRICT},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {0},
};

static const struct jc_format *const formats[] = {&jc_text_format, &jc_gcc_format, &jc_json_format};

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

static enum jc_exit take_option(struct jc_arguments *arguments, int option)
{
    switch (option) {
    case OPTION_RULES:
        arguments->rules = optarg;
        return JC_EXIT_OK;
    case OPTION_SLURM_VERSION:
        arguments->release = jc_release_parse(optarg);
        if (arguments->release < JC_OLDEST_RELEASE)
            return jc_usage_error(JC_COMMAND,
                                  "--slurm-version takes a release from 22.05 on, such as 24.11");
        return JC_EXIT_OK;
    case OPTION_FORMAT:
        return choose_format(arguments, optarg);
    case OPTION_STRICT:
        arguments->strict = true;
        return JC_EXIT_OK;
    default:
        return JC_EXIT_TROUBLE;
    }
}

static struct jc_strings words_of(char **argv, int first, int end)
{
    return (struct jc_strings){(const char **)argv + first, (size_t)(end - first)};
}

bool jc_parse_arguments(int argc, char **argv, struct jc_arguments *arguments, enum jc_exit *status)
{
    int own = 1;
    while (own < argc && !jc_equal(argv[own], "--"))
        own++;
    *arguments = (struct jc_arguments){
        .sbatch = words_of(argv, own < argc ? own + 1 : argc, argc),
        .format = &jc_text_format,
    };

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
    return true;
}
