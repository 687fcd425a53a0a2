# The body and the controller that the player and his enemies share.
hz: 60
ticks: 36000

level:
  spawn:
    '@': player
    Player: player
    PlayerStart: player
    player-start: player
    Spawn: player
    G: goal
    Goal: goal
    Exit: goal
    Finish: goal
    t: item
    k: item
    f: item
    Item: item
    Chest: item
    Coin: item
    M: lift
    MovingPlatform: { kind: lift, route: $path }

player: player
lost: overlaps(hazard, player)

trees:
  controller:
    priority:
      - { when: key(left) != key(right) and key(right) != faceRight, do: { ask: turn } }
      - { when: not onSurface, do: { ask: fallOff } }
      - { when: key(jump), do: { ask: jump } }
      - { when: key(left) or key(right) or climbing and (key(up) or key(down)), do: { ask: move } }
      - { ask: idle }

kinds:
  goal: { size: 0.5 }
  item: { size: 0.5 }
  lift:
    look: { colour: teal }
    size: [2, 0.5]
    lift: { by: [8, 0], pause: 0.5s }

  player: &jumper
    size: [0.6, 0.8]
    physics: { gravity: 40, jumpSpeed: 17, runSpeed: 7.5 }
    controls: { subtree: controller }
    body:
      idle: { priority: 1, available: onSurface, do: &steered { drive: { turning: false } } }
      move: { priority: 1, available: onSurface, do: *steered }
      turn: { priority: 2 }
      fallOff: { priority: 2, available: not onSurface, do: { until: onSurface, do: *steered } }
      jump:
        priority: 3
        holds: true
        available: onSurface
        do: { while: rising or onSurface and key(jump), do: *steered }
  enemy: *jumper
