# SPDX-License-Identifier: GPL-2.0-or-later
# Compiled into the plugin and into jobcheck-admin, each time against that one's Slurm.
ADAPTER = adapter/accounting.c adapter/accounting.h adapter/cluster.c adapter/cluster.h
