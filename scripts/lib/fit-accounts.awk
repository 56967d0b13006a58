# SPDX-License-Identifier: GPL-2.0-or-later
# What fit-requests.awk adds for a cluster with accounts. It reads the lines that begin with "@": the
# associations, the licences, and the commands that made the limits and reservations.
#
# A request is mostly one that its user could mean: their own account and QOS, and a size near some
# limit of the site's.

function some_limit(resource, otherwise) {
    return limits[resource] && chance(70) ? pick(limits[resource], " ") : otherwise
}

function any_association() { return 1 + below(association_count) }

function add_account_and_qos(own,    roll) {
    roll = below(100)
    if (roll < 60) add("account=" account_of[own])
    else if (roll < 64) add("account=" account_of[any_association()])
    else if (roll < 65) add("account=" account_of[own] "x")
    roll = below(100)
    qos = roll < 58 ? pick(qos_of[own], ",") : roll < 66 ? pick(all_qos, ",") : roll < 67 ? "absent" : ""
    if (qos) add("qos=" qos)
}

function is_meant_for(own, name,    word) {
    word = "[=,]" (qos ? qos : default_qos_of[own] ? default_qos_of[own] : "normal") "(,|$)"
    return (!partition_of[own] || partition_of[own] == name) && denied[name] !~ word && (!allowed[name] || allowed[name] ~ word)
}

function add_centre_place(own,    tries, other) {
    for (tries = chance(85) ? 50 : 0; tries && !is_meant_for(own, partition[row]); tries--)
        row = 1 + below(rows)
    if (chance(88)) add("time=" (chance(50) ? pick("5 10 20 30 60", " ") : around(some_limit("time", minutes[row] ? minutes[row] : 600))))
    other = partition[1 + below(rows)]
    if (chance(7) && other != partition[row]) add("partition=" partition[row] "," other)
    else if (partition[row] != default_partition || chance(30)) add("partition=" partition[row])
    if (chance(reservations_in[partition[row]] ? 80 : 2)) add("reservation=" (all_reservations && chance(90) ? pick(all_reservations, " ") : "absent"))
}

function add_centre_size(    nodes, roll, parts) {
    nodes = chance(60) ? 1 : around(some_limit("node", size[partition[row]]))
    roll = below(100)
    if (nodes > 1 || chance(30)) add("nodes=" nodes)
    if (roll < 30) add("ntasks=" around(nodes > 1 ? nodes * cpus[row] / 2 : some_limit("cpu", cpus[row]) / 2) + nodes - 1)
    else if (roll < 55) add("cpus-per-task=" around(cpus[row] / pick("1 2 4", " ")))
    else if (roll < 75) add("ntasks-per-node=" around(cpus[row] / pick("1 2", " ")))
    if (chance(6)) add("exclusive")
    if (gres[row] && chance(80)) {
        split(gres[row], parts, ":")
        add(pick("gres=gpu: gpus-per-node= gpus=", " ") (parts[3] && chance(50) ? parts[2] ":" : "") around(some_limit("gpu", 4) / pick("1 2", " ")))
    }
    roll = below(100)
    if (roll < 28) add("mem=" around(some_limit("mem", memory[row]) / pick("1 1 2 8", " ")))
    else if (roll < 38) add("mem-per-cpu=" around(2 * memory[row] / cpus[row]))
}

function add_centre_extras(    parts) {
    if (chance(4)) add("array=1-" around(some_limit("jobs", 4)))
    if (!chance(licenses ? 8 : 1)) return
    split(licenses && chance(90) ? pick(licenses, ",") : "absent:1", parts, ":")
    add("licenses=" parts[1] ":" around(parts[2]))
}

# Sets `user` and `request`.
function make_centre_request(    own) {
    own = any_association()
    user = chance(3) ? "user" 1 + below(4) : user_of[own]
    add_account_and_qos(own)
    add_centre_place(own)
    if (chance(20)) add_hardware()
    else add_centre_size()
    add_centre_extras()
}

function note_limit(key, value,    items, parts, i) {
    if (key ~ /Wall/) limits["time"] = limits["time"] " " (value ~ /:/ ? minutes_of(value) : value ~ /-/ ? 1440 * value + 60 * substr(value, index(value, "-") + 1) : value)
    if (key ~ /Submit/) limits["jobs"] = limits["jobs"] " " value
    for (i = key ~ /TRES/ && key !~ /Mins/ ? split(value, items, ",") : 0; i; i--) {
        split(items[i], parts, "=")
        if (parts[1] ~ /gpu/) parts[1] = "gpu"
        limits[parts[1]] = limits[parts[1]] " " parts[2] * (parts[2] ~ /G/ ? 1024 : 1)
    }
}

function read_command(line,    words, i, key, value) {
    for (i = split(line, words, " "); i > 1; i--) {
        key = value = words[i]
        sub(/=.*/, "", key)
        sub(/[^=]*=/, "", value)
        if (key == "ReservationName") all_reservations = all_reservations " " value
        else if (key == "PartitionName") reservations_in[value]++
        else note_limit(key, value)
    }
    if (line ~ /^sacctmgr add qos /) all_qos = all_qos "," words[4]
}

BEGIN { all_qos = "normal" }

$1 == "@association" && $2 ~ /^user/ {
    association_count++
    user_of[association_count] = $2; account_of[association_count] = $3
    partition_of[association_count] = $4; qos_of[association_count] = $5
    default_qos_of[association_count] = $6
}

$1 == "@command" && $2 !~ /^#/ { read_command($2) }
$1 == "@partition" {
    for (i = split($2, settings, " "); i > 1; i--) {
        if (settings[i] ~ /^AllowQos/) allowed[settings[1]] = settings[i]
        if (settings[i] ~ /^DenyQos/) denied[settings[1]] = settings[i]
    }
}

$1 == "@licenses" { licenses = $2 }
/^@/ { next }
