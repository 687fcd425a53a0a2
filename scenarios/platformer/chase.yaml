summary: An enemy hunts the player with the same keys and the same controller, and makes for where he will land.
include: controller.rules.yaml
ticks: 3600

level:
  file: rooftops.txt
  spawn: { E: enemy, Enemy: enemy, Mob: enemy }
place:
  player: {}
  enemy: { steps: [15, 60] }
lost: overlaps(hazard, player) or distance(player, enemy) < 0.85

kinds:
  enemy:
    knows: [player]
    gone: overlaps(hazard)
    brain: { chase: player }
  player:
    knows: [enemy]
    brain: # the stand-in, who plays when there are no inputs
      steps: [{ flee: { from: enemy, steps: 25 } }, { until: distance(enemy) < 7, do: idle }]
