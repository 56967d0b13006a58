# SPDX-License-Identifier: GPL-2.0-or-later
# Prints a shape of 5,000 nodes of 300 kinds in 60 partitions: awk -f large.awk
#
# A kind has its own size of memory, a rack (r1 to r120), a generation (g1 to g5) and about half of
# the features a to h. A quarter of the kinds have GPUs. Every sixth partition holds all nodes, and
# the others overlap, with 10 to 90 kinds each.
BEGIN {
    print "SelectType=select/cons_tres\nSelectTypeParameters=CR_Core_Memory\nGresTypes=gpu"
    print "DefMemPerCPU=1000"
    for (kind = 0; kind < 300; kind++) {
        first[kind] = last + 1
        last += kind % 3 ? 17 : 16
        features = "r" (kind % 120 + 1) ",g" (kind % 5 + 1)
        for (bit = 0; bit < 8; bit++)
            if (int(kind * 167 / 2 ^ bit) % 2)
                features = features "," substr("abcdefgh", bit + 1, 1)
        printf "NodeName=n[%d-%d] Sockets=2 CoresPerSocket=%d ThreadsPerCore=1", first[kind], last,
            8 + kind % 7 * 8
        printf " RealMemory=%d Features=%s%s\n", 64000 + kind * 1500, features,
            kind % 4 ? "" : " Gres=gpu:m" (kind / 4 % 5 + 1) ":" (kind % 8 ? 2 : 4)
    }
    first[300] = last + 1
    for (partition = 0; partition < 60; partition++) {
        kinds = partition % 6 ? partition % 6 * 20 - 10 : 300
        start = partition * 37 % (301 - kinds)
        printf "PartitionName=p%d Nodes=n[%d-%d] MaxTime=%d-00:00:00 State=UP%s\n", partition + 1,
            first[start], first[start + kinds] - 1, 3 + partition % 4, partition ? "" : " Default=YES"
    }
}
