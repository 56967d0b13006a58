# A slice of a GPU, written as gpu:a100.2, becomes that many of its shards.
version: 1
cluster: cluster.yaml
rewrites:
  - id: gpu-slices
    when: job.gres matches 'gpu:\w+\.[1-3](:1)?'
    set:
      gres: shard:{capture(job.gres, ':(\w+)\.')}:{capture(job.gres, '\.(\d)')}
