summary: A soldier lobs a grenade over a wall at an enemy whom he knows of but cannot see, first moving to where he has a throw.
include: assault.rules.yaml
ticks: 6000

level: yard.txt
place:
  enemy: {}
  soldier: { from: enemy, apart: true, steps: [15, 60] }
won: some(grenade, it.landed and distance(it, nearest(enemy, it)) <= 2)

actions:
  blast: { target: [soldier, enemy], effects: { target.hits: target.hits + 10 } }

kinds:
  grenade:
    size: 0.3
    can: [blast]
    missile: { speed: 15, range: 12, blast: 2, fuse: 1s, does: blast }
  soldier:
    brain:
      priority:
        - dodge
        - cooldown: 5s
          do: { lob: { missile: grenade, at: enemy, within: 1.9, unseen: true }, as: throw }
        - idle
