# A creature and its treats. At 60 ticks a second on 32-pixel cells, 3.75 cells a second is 2 pixels a tick.
include: ../common/doors.rules.yaml
hz: 60
tile: 32
ticks: 100000

level:
  file: burrow.txt
  spawn:
    '@': creature
    Hero: creature
    Player: creature
    PlayerStart: creature
    player-start: creature
    t: treat
    Treat: treat

player: creature
place:
  creature: {}
  treat: { count: 8, steps: [3, 60] }
won: count(treat) == 0

actions:
  eat: { target: treat, reach: touch, removes: target }

kinds:
  treat: { size: 0.5, look: { icon: cake, colour: pink, label: false } }
  creature:
    look: rabbit
    size: 0.75
    speed: 3.75
    abilities: [ladder, swim]
    can: [eat, open]
    controls:
      seq: [steer, { eat: treat }]
