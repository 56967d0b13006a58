# shellcheck shell=bash
# What the plugin's own live tests share. Load it after helpers.

# submit USER [OPTION]...: a short batch job. Prints its id.
submit() {
    as "$1" sbatch --parsable --time=10 --output=/dev/null --wrap='sleep 600' "${@:2}"
}

# fill USER N: that many held jobs, as one array.
fill() {
    submit "$1" --hold --array="1-$2" >/dev/null
}

# log_count TEXT: how many lines of the controller's log hold it.
log_count() {
    grep -cF -- "$1" "$CLUSTER/log/slurmctld.log" || true
}

logged_more_than() {
    (($(log_count "$2") > $1))
}

# await_log TEXT COMMAND...: runs the command, then waits for one more such line.
await_log() {
    local before
    before=$(log_count "$1")
    "${@:2}"
    wait_until 30 logged_more_than "$before" "$1"
}

# use_rules <FILE: returns when they are in force.
use_rules() {
    await_log 'jobcheck: loaded' install_rules
}

# shown JOB KEY: a value from `scontrol show job`.
shown() {
    as root scontrol --oneliner show job "$1" | grep -oP "(?<= $2=)\S*"
}

job_is() {
    [[ $(job_field "$1" State) == "$2" ]]
}

# update USER JOB SETTING...
update() {
    as "$1" scontrol update JobId="$2" "${@:3}"
}
