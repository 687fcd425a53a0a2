summary: Given no map, a hero looks for the goal. He finds out by trying which key fits which door, and never tries a pair twice.
include: ../common/keys.rules.yaml
hz: 10
ticks: 200000

level:
  file: manor.txt
  spawn: { '@': hero, Player: hero, Hero: hero, k: key, Key: key, G: goal, Finish: goal, Exit: goal }

player: hero
place:
  hero: {}
  goal: { steps: [15, 80] }
deal:
  code: { to: door, where: locked, keys: key }
won: touches(hero, goal)
lost: hero.gaveUp

kinds:
  door: { look: { colourBy: code } }
  key: { look: { colourBy: code } }
  goal: { size: 0.1 }
  hero:
    speed: 4
    abilities: [ladder, swim]
    map: unknown
    sight: { range: 10, forget: never }
    can: [take, unlock, open]
    brain:
      achieve: touches(goal)
