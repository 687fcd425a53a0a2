summary: The better wanderer. Given no map, it remembers what it has seen and heads for what it has not.
include: forager.rules.yaml
ticks: 1000000

kinds:
  creature:
    map: unknown
    sight: { range: 8, forget: never }
    brain:
      priority:
        - eat: target
        - { goTo: target, as: seek }
        - seq:
            - choose: { kind: treat, where: reachable(it) }
            - { goTo: target, as: seek }
        - explore
        - idle
