summary: A squad crosses to the goal under fire. One covers while another advances to the next cover, and then they swap.
include: rush.yaml

kinds:
  soldier:
    brain:
      steps:
        - leapfrog: { to: goal, from: enemy, caution: 40, firing: shoot }
        - { report: null, as: cover }
        - { idle: null, as: cover }
