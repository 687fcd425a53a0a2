summary: Two squads fight by turns over a ford, on hexes. Each weighs where to stand and what to do together.
level:
  file: ford.hex
  spawn: { s: spearman, a: archer, m: medic, b: brute, h: hunter, w: witch }
turns: { points: 4, initiative: nerve }

# On another level, the seed places both squads.
place:
  spearman: { count: 2, together: true }
  archer: { count: 1, from: spearman, steps: [1, 4] }
  medic: { count: 1, from: spearman, steps: [1, 4] }
  brute: { count: 2, from: spearman, steps: [10, 20], together: true }
  hunter: { count: 1, from: brute, steps: [1, 4] }
  witch: { count: 1, from: brute, steps: [1, 4] }

attributes:
  health: { min: 0, max: 12, default: 12 }
  power: { default: 2 }
  salves: { min: 0, default: 2 }
  nerve: { default: 0 }
deal:
  nerve: { to: fighter, between: [0, 10] }

actions:
  strike:
    target: fighter
    reach: touch
    points: 2
    effects: { target.health: target.health - power }
    hit: { damage: power }
  shoot:
    target: fighter
    reach: 6
    points: 3
    requires: [clearLine(target), cellsTo(target) > 1]
    effects: { target.health: 'target.health - (coverFrom(self, target) ? 1 : 3)' }
    hit: {}
  heal:
    target: fighter
    reach: touch
    points: 2
    cooldown: 2 turns
    requires: salves > 0
    effects: { target.health: target.health + 4, salves: salves - 1 }

trees:
  # A blow is worth what it takes off, and more if it kills.
  brawl:
    bestTurn:
      actions:
        strike: &blow 'isEnemy(target) ? 4 * power + (target.health <= power ? 10 : 0) - target.health / 4 : 0'
      place:
        closing: &closing -routeCost(enemy)
        cover: 'coverFrom(enemy) ? 1.5 : 0'
  skirmish:
    bestTurn:
      actions:
        shoot: 'isEnemy(target) ? (coverFrom(self, target) ? 7 : 14) - target.health / 4 : 0'
        strike: *blow
      place:
        range: 'clearLine(enemy) and cellsTo(enemy) <= 6 ? cellsTo(enemy) / 2 : -routeCost(enemy)'
        cover: 'coverFrom(enemy) ? 3 : 0'
  support:
    bestTurn:
      actions:
        heal: 'not isEnemy(target) and target.health <= 6 ? 24 - target.health : 0'
        strike: *blow
      place:
        closing: *closing
        company: allies(2) / 2

kinds:
  fighter:
    attributes: { health: 12, power: 2, nerve: 0 }
    gone: health <= 0
    can: strike
    knows: fighter
  warden: { is: fighter, team: wardens }
  raider: { is: fighter, team: raiders }

  spearman: { is: warden, attributes: { power: 3 }, brain: { subtree: brawl } }
  archer: { is: warden, attributes: { health: 8, power: 1 }, can: [strike, shoot], brain: { subtree: skirmish } }
  medic: { is: warden, attributes: { health: 9, salves: 2 }, can: [strike, heal], brain: { subtree: support } }

  brute: { is: raider, attributes: { power: 3 }, brain: { subtree: brawl }, look: orc }
  hunter: { is: raider, attributes: { health: 8, power: 1 }, can: [strike, shoot], brain: { subtree: skirmish }, look: archer }
  witch: { is: raider, attributes: { health: 9, salves: 2 }, can: [strike, heal], brain: { subtree: support } }

won: count(raider) == 0
lost: count(warden) == 0
