summary: The player's controller as a decision tree. Keys ask for actions, and priorities decide which may start.
include: controller.rules.yaml
ticks: 1800

level: cliffs.txt
place:
  player: {}

kinds:
  player:
    brain: # the stand-in, who plays when there are no inputs
      steps: [{ roam: 30 }, { wait: 0.5s }]
