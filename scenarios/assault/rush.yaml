summary: The baseline. A squad takes the shortest path to the goal, whoever is watching.
include: assault.rules.yaml

place:
  goal: {}
  soldier: { count: 3, from: goal, steps: [25, 80], together: true }
  enemy: { count: 2, from: goal, steps: [4, 15] }
won: every(soldier, it.arrived)

kinds:
  soldier:
    brain:
      steps:
        - { sneak: { to: goal, from: enemy, caution: 0 }, as: advance }
        - report
        - idle
