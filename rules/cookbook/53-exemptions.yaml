# Root skips every rule, and an account and a group skip one.
version: 1
cluster: cluster.yaml
except: {users: root}
checks:
  - use: max-time
    limit: 7d
  - id: all-memory
    except: {accounts: cms*, groups: staff}
    require: not job.all_memory
    message: --mem=0 takes all of a node's memory.
    hint: Ask for what the program needs, such as --mem=8G.
