summary: Guards patrol the routes drawn in the level, chase the player on sight, search where they lost him, and go back.
include: ../common/doors.rules.yaml

level:
  file: keep.tmx
  spawn:
    '@': player
    Player: player
    PlayerStart: player
    player-start: player
    Hero: player
    S: guard
    Guard: { kind: guard, route: $route }
    Mob: { kind: guard, route: $patrol }

player: player
place:
  player: { from: guard, steps: [12, 40] }
  guard: { count: 2, steps: [10, 40], route: { through: [Route, Patrol, Item] } }

kinds:
  guard:
    speed: 3.5
    solid: true
    sight: { range: 9, angle: 110, forget: 15s }
    can: [open]
    abilities: [ladder, swim]
    brain:
      priority:
        - { when: sees(player), do: { chase: player } }
        - { when: remembers(player), do: { search: player } }
        - { do: { patrol: { route: route, speed: 2, pause: 0.5s } } }

  player:
    look: thief
    speed: 7
    can: [open]
    abilities: [ladder, swim]
    sight: { range: 3, forget: 0s }
    brain: # the stand-in, who plays when there are no inputs
      steps:
        - until: sees(guard)
          do:
            steps: [{ roam: { steps: 40, speed: 3 } }, { wait: 'random(1, 4)' }]
        - { timeout: 15s, do: { flee: { from: guard, steps: 45 } } }
        - { timeout: 15s, until: sees(guard), do: idle }
