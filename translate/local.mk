# Compiled into the plugin and into jobcheck-admin, each time against that one's Slurm.
TRANSLATE = translate/cluster.c translate/cluster.h
