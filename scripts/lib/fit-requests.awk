# SPDX-License-Identifier: GPL-2.0-or-later
# Prints `count` random sbatch requests, each a line with a user and options, for the cluster that sinfo
# describes on standard input: node, partition, CPUs, sockets, cores, threads, memory, disk, features, gres, time limit.
#
# Each request is sized for one node of one partition, with values at, under and just over what
# that node has, because that is where a model goes wrong.

BEGIN { FS = "|" }

# Our own generator, so that a seed gives the same requests in every awk.
function below(n) {
    state = state * 48271 % 2147483647
    return int(state / 2147483647 * n)
}

function chance(percent) { return below(100) < percent }
function least_one(n) { return n < 1 ? 1 : int(n) }
function add(option) { request = request " --" option }

function pick(list, separator,    items) {
    return items[1 + below(split(list, items, separator))]
}

function around(limit,    roll) {
    roll = below(100)
    if (roll < 15) return least_one(limit) + 1
    if (roll < 26) return least_one(limit * 2)
    if (roll < 44) return least_one(limit)
    if (roll < 58) return least_one(limit / 2)
    return 1 + below(least_one(limit))
}

# Mostly the node that the request is sized for, and sometimes any other.
function some_row() { return chance(75) ? row : 1 + below(rows) }
function some_feature() { return chance(2) ? "absent" : pick(features[some_row()], ",") }

function some_nodes(    first, second) {
    first = node[some_row()]
    second = node[1 + below(rows)]
    return chance(65) || first == second ? first : first "," second
}

function add_partition_and_time(    other) {
    add("time=" (chance(12) && minutes[row] ? around(minutes[row]) : 10))
    other = partition[1 + below(rows)]
    if (chance(15) && other != partition[row]) add("partition=" partition[row] "," other)
    else if (partition[row] != default_partition || chance(30)) add("partition=" partition[row])
}

function add_tasks(    nodes, per_node) {
    nodes = chance(50) ? 1 : around(size[partition[row]])
    if (chance(40)) add("nodes=" nodes (chance(20) ? "-" nodes + 1 + below(3) : ""))
    per_task = chance(40) ? around(cpus[row] / pick("1 2 4 8", " ")) : 0
    if (per_task) add("cpus-per-task=" per_task)
    per_node = around(cpus[row] / least_one(per_task) / pick("1 1 2 4", " "))
    if (chance(22)) add("ntasks-per-node=" per_node)
    if (chance(50)) add("ntasks=" (chance(70) ? nodes * per_node : around(nodes * per_node)))
    node_cpus = per_node * least_one(per_task)
    job_nodes = nodes
    if (chance(3)) add("mincpus=" around(cpus[row]))
    if (chance(10)) add("exclusive")
    if (chance(5)) add("overcommit")
}

function add_layout(    roll) {
    roll = below(100)
    if (roll < 5) add("threads-per-core=" around(threads[row]))
    else if (roll < 9) add("hint=nomultithread")
    else if (roll < 13) add("ntasks-per-core=" around(threads[row]))
    else if (roll < 16) add("ntasks-per-socket=" around(cores[row]))
    else if (roll < 18) add("cores-per-socket=" around(cores[row]))
    else if (roll < 20) add("sockets-per-node=" around(sockets[row]))
}

# Sets `units` to the count that a node has, and returns "name" or "name:model".
function some_gres(    parts, n) {
    n = split(pick(gres[some_row()], ","), parts, ":")
    units = parts[n]
    return n == 3 && chance(50) ? parts[1] ":" parts[2] : parts[1]
}

function add_each_gres(    items, i, n, count, list) {
    n = split(gres[row], items, ",")
    for (i = 1; i <= n; i++) {
        count = items[i]
        sub(/.*:/, "", count)
        sub(/[^:]*$/, "", items[i])
        list = list (i > 1 ? "," : "") items[i] around(count)
    }
    add("gres=" list)
}

function add_gres(    name, model, roll) {
    gpus = 0
    if (!chance(gres[row] ? 60 : 3) || !(name = some_gres())) return
    if (name !~ /^gpu/) return add("gres=" name ":" around(units))
    model = name == "gpu" ? "" : substr(name, 5) ":"
    gpus = around(units)
    roll = below(100)
    if (roll < 25) add("gres=" name ":" gpus)
    else if (roll < 35 && gres[row]) add_each_gres()
    else if (roll < 50) add("gpus-per-node=" model gpus)
    else if (roll < 78) add("gpus=" model around(units * job_nodes))
    else if (roll < 90) add("gpus-per-task=" model around(units / 2))
    else if (roll < 95) add("gpus=" model gpus " --ntasks-per-gpu=" around(4))
    else add("gpus-per-socket=" model around(units / 2) " --sockets-per-node=" around(sockets[row]))
    if (!per_task && chance(20)) add("cpus-per-gpu=" around(cpus[row] / gpus))
}

function add_memory(    roll) {
    roll = below(100)
    if (roll < 22) add("mem=" around(memory[row]))
    else if (roll < 26) add("mem=0")
    else if (roll < 46) add("mem-per-cpu=" around(memory[row] / node_cpus))
    else if (roll < 60 && gpus) add("mem-per-gpu=" around(memory[row] / gpus))
    if (chance(disk[row] ? 6 : 1)) add("tmp=" around(disk[row]))
}

function add_constraint(    a, b, roll) {
    if (!features[row] || !chance(20)) return
    a = some_feature()
    b = some_feature()
    roll = below(100)
    if (roll < 40) add("constraint=" a)
    else if (roll < 58) add("constraint=" a "&" b)
    else if (roll < 74) add("constraint=" a "|" b)
    else if (roll < 84) add("constraint=[" a "|" b "]")
    else if (roll < 92) add("constraint=(" a "|" b ")&" some_feature())
    else add("constraint=" a "*" around(job_nodes))
}

function add_hardware() {
    add_tasks()
    add_layout()
    add_gres()
    add_memory()
    add_constraint()
    if (chance(8)) add("nodelist=" some_nodes())
    if (chance(8)) add("exclude=" some_nodes())
}

function minutes_of(limit,    parts, n) {
    n = split(limit, parts, /[-:]/)
    return n < 2 ? 0 : parts[n - 1] + 60 * parts[n - 2] + 1440 * parts[n - 3]
}

{
    rows++
    gsub(/\([^)]*\)/, "")
    if (sub(/\*$/, "", $2)) default_partition = $2
    node[rows] = $1; partition[rows] = $2; cpus[rows] = $3; sockets[rows] = $4; cores[rows] = $5
    threads[rows] = $6; memory[rows] = $7; disk[rows] = $8; features[rows] = $9; gres[rows] = $10
    minutes[rows] = minutes_of($11)
    size[$2]++
}

END {
    state = seed % 2147483646 + 1
    for (i = 0; i < 8; i++) below(1)
    while (count-- > 0) {
        request = ""
        user = "user1"
        row = 1 + below(rows)
        if (association_count) make_centre_request()
        else { add_partition_and_time(); add_hardware() }
        print user request
    }
}
