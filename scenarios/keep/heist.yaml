summary: A thief must take the crown from the keep before dawn, past guards, servants and an ogre. She may sneak, fight or talk her way in.
include:
  - ../common/keys.rules.yaml
  - ../common/english.lines.yaml
  - heist.rules.yaml
  - heist.lines.yaml
  - guards.rules.yaml
  - household.rules.yaml
  - ogre.rules.yaml
  - thief.rules.yaml
hz: 10
ticks: 3000

level:
  file: keep.txt
  spawn: { Y: tree, f: bush, w: woodpile, '4': door }

player: thief
won: holds(crown, thief) and distance(thief, horse) < 2
lost: count(thief) == 0 or time >= 240 # dawn

things:
  thief: { kind: thief, at: '@', name: Wren, gender: f }
  porter: { kind: porter, at: P, name: Hobb, gender: m }
  brand: { kind: guard, at: a, name: Brand, gender: m, route: [[14, 6], [18, 4], [18, 9], [12, 9]] }
  alys: { kind: guard, at: d, name: Alys, gender: f, route: [[17, 12], [12, 15], [18, 15], [18, 9]] }
  dunstan: { kind: guard, at: b, name: Dunstan, gender: m, route: [[36, 7], [39, 9], [22, 9]] }
  steward: { kind: steward, at: A, name: Osric, gender: m }
  mara: { kind: servant, at: M, name: Mara, gender: f }
  pip: { kind: servant, at: N, name: Pip, gender: m }
  edith: { kind: laundress, at: L, name: Edith, gender: f }
  ogre: { kind: ogre, at: O, name: Grub, gender: m }

  gate: { kind: door, at: G, locked: true, code: gate }
  postern: { kind: door, at: '1', locked: true }
  vaultDoor: { kind: door, at: V, locked: true, code: vault }
  gateKey: { kind: key, holder: porter, code: gate }
  vaultKey: { kind: key, holder: steward, code: vault }
  rustyKey: { kind: oldKey, at: j }
  bentKey: { kind: oldKey, at: k }
  crown: { kind: item, at: C }
  apron: { kind: item, holder: edith }
  cake: { kind: item, holder: thief }
  wine: { kind: item, holder: thief }

  horse: { kind: place, at: X }
  well: { kind: well, at: W }
  tub: { kind: tub, at: U }
  oven: { kind: oven, at: B }
  table: { kind: table, at: T }

deal:
  approach: { to: thief }
  weapon: { to: thief }
  ploy: { to: thief }
  hasPebble: { to: thief }
  watchful: { to: steward }
  code: { to: door, where: self == postern, keys: oldKey }
  temper: { to: porter, between: [0, 100] }
  nerve: { to: guard, between: [0, 100] }
  hunger: { to: servant, between: [40, 64] }
  doze: { to: ogre, between: [25, 100] }

society:
  partner: edith
  spouses: { mara: brand }
  parents: { pip: [mara, brand] }
  factions:
    keep:
      ranks: [steward, guard, servant]
      members:
        { steward: steward, brand: guard, alys: guard, dunstan: guard, porter: guard, mara: servant, pip: servant, edith: servant }
  feelings: { mara: { ogre: { liking: -10 } }, pip: { ogre: { liking: -10 } }, steward: { ogre: { liking: -10 } } }
  weights: { faction: { liking: 50, trust: 80 } }
  secrets: { thief: [gate, gateKey, vaultDoor, vaultKey], porter: [gate, gateKey] }
  landmarks: [place]
  reluctance:
    - { when: self == porter and temper > 75, by: 100, because: lateHour }
