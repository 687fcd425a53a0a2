summary: The player runs, jumps, climbs and rides to the goal by pressing keys, along links that his physics has proven.
include: controller.rules.yaml

level: cliffs.txt
place:
  player: {}
  goal: { steps: [20, 200] }
won: touches(player, goal)

kinds:
  player:
    knows: [goal]
    brain:
      priority:
        - goTo: goal
        - chase: goal # with no way there, as near as he can get
