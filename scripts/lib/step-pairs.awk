# SPDX-License-Identifier: GPL-2.0-or-later
# Prints `count` lines for scripts/step-experiment: a header that fits tests/clusters/steps.conf, a tab,
# and options for srun. A step's numbers lie around the header's own.

function between(low, high) { return low + int(rand() * (high - low + 1)) }
function chance(share) { return rand() < share }

function near(number,    draw) {
    draw = rand()
    if (draw < 0.4) return number
    if (draw < 0.7) return between(1, number)
    return draw < 0.85 ? number + 1 : 2 * number
}

function make_header(    text, draw) {
    nodes = between(1, 3); per_node = between(1, 4); tasks = nodes * per_node
    cpus = 1; gpus = 0; memory = 0
    draw = rand()
    if (draw < 0.4) text = "--nodes=" nodes " --ntasks-per-node=" per_node
    else if (draw < 0.7) text = "--nodes=" nodes " --ntasks=" tasks
    else if (draw < 0.85) { text = "--nodes=" nodes; per_node = 1; tasks = nodes }
    else { text = "--ntasks=" per_node; nodes = 1; tasks = per_node }
    if (chance(0.5)) text = text " --cpus-per-task=" (cpus = between(1, 4))
    if (chance(0.25)) text = text " --partition=threads"
    else if (chance(0.4)) {
        gpus = between(1, 2)
        text = text (chance(0.7) ? " --gres=gpu:" gpus : " --gpus-per-node=" gpus)
    }
    draw = rand()
    if (draw < 0.35) text = text " --mem=" (memory = 1000 * between(1, 4))
    else if (draw < 0.7) text = text " --mem-per-cpu=" (memory = 250 * between(1, 4))
    memory = draw < 0.35 ? memory : (draw < 0.7 ? memory : 500) * per_node * cpus
    return text (chance(0.05) ? " --exclusive" : "")
}

function make_step(    text, draw, extras, typos) {
    if (chance(0.4)) text = text " --nodes=" near(nodes)
    if (chance(0.6)) text = text " --ntasks=" near(tasks)
    else if (chance(0.15)) text = text " --ntasks-per-node=" near(per_node)
    if (chance(0.3)) text = text " --cpus-per-task=" near(cpus)
    draw = rand()
    if (draw < 0.15) text = text " --mem=" int(memory * near(4) / 4)
    else if (draw < 0.25) text = text " --mem-per-cpu=" int(memory / per_node / cpus * near(4) / 4)
    draw = rand() * (gpus ? 1 : 10)
    if (draw < 0.3) text = text " --gres=gpu:" near(gpus ? gpus : 1)
    else if (draw < 0.4) text = text " --gpus=" near(gpus ? gpus * nodes : 1)
    else if (draw < 0.5) text = text " --gpus-per-task=1"
    split("--label --exact --overlap --unbuffered --overcommit --kill-on-bad-exit=1 --mpi=none", extras)
    split("--ntaks=1 --cpu-per-task=1 --mem=1.5G --nodes=two --lable -Y", typos)
    if (chance(0.25)) text = text " " extras[between(1, 7)]
    if (chance(0.04)) text = text " " typos[between(1, 6)]
    return substr(text, 2)
}

BEGIN {
    srand(seed)
    for (i = 0; i < count; i++) {
        header = make_header()
        print header "\t" make_step()
    }
}
