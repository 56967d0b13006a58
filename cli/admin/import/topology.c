/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/import/topology.h"

#include <hwloc.h>
#include <string.h>

#include "cli/admin/subprocess.h"

#define NOT_XML "hwloc cannot read this; write it on the node with 'lstopo --of xml FILE'"
#define NOT_FOUND "hwloc cannot examine this machine"

enum {
    MOST_BYTES = 16 << 20,
    MOST_SECONDS = 60,
    GIGABIT = 1000,
    /* hwloc records no link's rate, and this is the least that a fabric has had. */
    SLOWEST_FABRIC = 10 * GIGABIT,
};

enum pci_class {
    NETWORK = 0x02, /* the upper byte alone, as is DISPLAY */
    DISPLAY = 0x03,
    ETHERNET = 0x0200,
    INFINIBAND = 0x0207,
    FABRIC = 0x0208,
    OTHER_DISPLAY = 0x0380,
    INFINIBAND_BUS = 0x0c06,
    ACCELERATOR = 0x1200,
};

enum pci_id {
    AMD = 0x1002,
    NVIDIA = 0x10de,
    REALTEK = 0x10ec,
    BROADCOM = 0x14e4,
    INTEL = 0x8086,
    AMD_ES1000 = 0x515e, /* a server's console */
};

/* Ethernet controllers that go no faster than 1 Gbit/s. */
static const struct card {
    unsigned vendor;
    unsigned device;
} gigabit_cards[] = {
    {INTEL, 0x10c9},    /* 82576 */
    {INTEL, 0x10d3},    /* 82574L */
    {INTEL, 0x150e},    /* 82580 */
    {INTEL, 0x1521},    /* I350 */
    {INTEL, 0x1533},    /* I210 */
    {INTEL, 0x1539},    /* I211 */
    {BROADCOM, 0x1639}, /* BCM5709 */
    {BROADCOM, 0x163b}, /* BCM5716 */
    {BROADCOM, 0x1657}, /* BCM5719 */
    {BROADCOM, 0x165f}, /* BCM5720 */
    {REALTEK, 0x8168},  /* RTL8111 */
};

static unsigned family_of(hwloc_obj_t device)
{
    return (unsigned)device->attr->pcidev.class_id >> 8U;
}

static bool is_gigabit(hwloc_obj_t device)
{
    if (device->type != HWLOC_OBJ_PCI_DEVICE || device->attr->pcidev.class_id != ETHERNET)
        return false;
    JC_EACH (card, gigabit_cards, JC_COUNT(gigabit_cards)) {
        if (card->vendor == device->attr->pcidev.vendor_id &&
            card->device == device->attr->pcidev.device_id)
            return true;
    }
    return false;
}

/* A slow network changes users' jobs, so one device that may be faster leaves it unknown. */
static int64_t network_speed(hwloc_topology_t machine)
{
    bool gigabit = false;
    bool unsure = false;
    for (hwloc_obj_t device = NULL; (device = hwloc_get_next_pcidev(machine, device));) {
        unsigned class = device->attr->pcidev.class_id;
        if (class == INFINIBAND || class == FABRIC || class == INFINIBAND_BUS)
            return SLOWEST_FABRIC;
        if (family_of(device) == NETWORK)
            *(is_gigabit(device) ? &gigabit : &unsure) = true;
    }
    for (hwloc_obj_t device = NULL; (device = hwloc_get_next_osdev(machine, device));) {
        if (device->attr->osdev.type == HWLOC_OBJ_OSDEV_OPENFABRICS)
            return SLOWEST_FABRIC;
        if (device->attr->osdev.type == HWLOC_OBJ_OSDEV_NETWORK && !is_gigabit(device->parent))
            unsure = true;
    }
    return gigabit && !unsure ? GIGABIT : 0;
}

/* By PCI device, since each GPU has as many OS devices as it has drivers, and that may be none. */
static int64_t count_gpus(hwloc_topology_t machine)
{
    int64_t count = 0;
    for (hwloc_obj_t device = NULL; (device = hwloc_get_next_pcidev(machine, device));) {
        const struct hwloc_pcidev_attr_s *pci = &device->attr->pcidev;
        if (pci->vendor_id == NVIDIA || (pci->vendor_id == AMD && pci->device_id != AMD_ES1000))
            count += family_of(device) == DISPLAY || pci->class_id == ACCELERATOR;
        else if (pci->vendor_id == INTEL)
            count += pci->class_id == OTHER_DISPLAY;
    }
    return count;
}

/* Memory with no CPUs of its own (HBM, CXL) is a NUMA node too, local to those of others. */
static bool has_own_cpus(hwloc_topology_t machine, hwloc_obj_t node)
{
    hwloc_obj_t other = NULL;
    while ((other = hwloc_get_next_obj_by_type(machine, HWLOC_OBJ_NUMANODE, other))) {
        bool same = hwloc_bitmap_isequal(other->cpuset, node->cpuset);
        if (same ? other->logical_index < node->logical_index
                 : !hwloc_bitmap_iszero(other->cpuset) &&
                       hwloc_bitmap_isincluded(other->cpuset, node->cpuset))
            return false;
    }
    return !hwloc_bitmap_iszero(node->cpuset);
}

static int64_t count_numa_nodes(hwloc_topology_t machine)
{
    int64_t count = 0;
    hwloc_obj_t node = NULL;
    while ((node = hwloc_get_next_obj_by_type(machine, HWLOC_OBJ_NUMANODE, node)))
        count += has_own_cpus(machine, node);
    return count;
}

static int64_t count_of(hwloc_topology_t machine, hwloc_obj_type_t type)
{
    return jc_max(hwloc_get_nbobjs_by_type(machine, type), 0);
}

/* Runs apart. The whole node is wanted, even if hwloc ran in a job that had a part of it. */
static struct jc_file examine(struct jc_arena *arena, const void *context)
{
    const struct jc_file *xml = context;
    hwloc_topology_t machine = NULL;
    if (hwloc_topology_init(&machine) != 0 ||
        hwloc_topology_set_flags(machine, HWLOC_TOPOLOGY_FLAG_WHOLE_SYSTEM) != 0 ||
        hwloc_topology_set_io_types_filter(machine, HWLOC_TYPE_FILTER_KEEP_ALL) != 0 ||
        (xml && hwloc_topology_set_xmlbuffer(machine, xml->bytes, (int)xml->length + 1) != 0) ||
        hwloc_topology_load(machine) != 0)
        jc_fail(arena, JC_NOWHERE, "%s", xml ? NOT_XML : NOT_FOUND);
    struct jc_topology *topology = JC_NEW(arena, struct jc_topology);
    *topology = (struct jc_topology){
        .numa_nodes = count_numa_nodes(machine),
        .sockets = count_of(machine, HWLOC_OBJ_PACKAGE),
        .cores = count_of(machine, HWLOC_OBJ_CORE),
        .threads = count_of(machine, HWLOC_OBJ_PU),
        .gpus = count_gpus(machine),
        .network = network_speed(machine),
    };
    return (struct jc_file){NULL, (const char *)topology, sizeof *topology};
}

struct jc_topology jc_topology_read(struct jc_arena *arena, const char *path)
{
    struct jc_file xml = path ? jc_read_file(arena, path, MOST_BYTES) : (struct jc_file){0};
    const char *problem = path ? NOT_XML : NOT_FOUND;
    struct jc_task task = {examine, path ? &xml : NULL, MOST_SECONDS, {path}, problem, problem};
    struct jc_file result = jc_run_in_subprocess(arena, &task);
    struct jc_topology topology;
    if (result.length != sizeof topology)
        jc_fail(arena, task.at, "%s", problem);
    memcpy(&topology, result.bytes, sizeof topology);
    return topology;
}
