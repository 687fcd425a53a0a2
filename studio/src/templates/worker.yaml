summary: Workers take jobs from a board, haul logs to the store by day, and sleep by night.
hz: 10
ticks: 3000
clock: { day: 1min, start: 6 }

level:
  file: worker.txt
  spawn: { w: worker, T: tree, S: store, b: bed }

won: store.logs >= 60

items:
  logs: {}

actions:
  chop:
    target: tree
    reach: 1.5
    duration: 3s
    takes: { target.logs: 4 }
    gives: { logs: 4 }
  stow:
    target: store
    reach: 1.5
    duration: 1s
    takes: { logs: logs }
    gives: { target.logs: logs }
  lift:
    target: heap
    reach: 1.5
    takes: { target.logs: target.logs }
    gives: { logs: target.logs }
  sleep:
    target: bed
    reach: touch
    duration: 5s

trees:
  deliver:
    claim: { what: store, wait: 20s }
    do: { use: stow }

jobs:
  fell:
    for: tree
    when: target.logs >= 4
    drops: { logs: heap } # what is left on the ground at bedtime
    do:
      steps:
        - use: chop
        - subtree: deliver
  tidy:
    for: heap
    priority: 1
    drops: { logs: heap }
    do:
      steps:
        - use: lift
        - subtree: deliver

kinds:
  tree:
    attributes: { logs: 12 }
    gone: logs == 0
  store:
    look: { icon: crate, values: logs }
    slots: [[-1, 0], [1, 0]]
  heap:
    look: logs
    size: 0.4
    gone: logs == 0
  bed: {}
  worker:
    size: 0.6
    speed: 3
    can: all
    knows: [store, bed]
    brain:
      priority:
        - schedule:
            - hours: 22-6
              claim: bed
              do: { steps: [{ use: sleep }, idle] }
            - hours: 6-22
              do: work
        - idle
