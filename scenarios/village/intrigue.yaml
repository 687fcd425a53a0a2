summary: Get into the inn's locked cellar. Mara has the key, and her kin, her guild and her fears are all ways to it.
include:
  - ../common/keys.rules.yaml
  - ../common/english.lines.yaml
  - ../common/spanish.lines.yaml
  - intrigue.lines.yaml
hz: 10
ticks: 3000

level: square.txt
player: visitor
won: distance(visitor, cellar) < 1.5

attributes:
  worth: { min: 0 }
  bruises: { min: 0 }
  burning: { type: boolean }

actions:
  give:
    target: person
    tool: item
    reach: 1.5
    requires: [{ that: holds(tool), need: I must have it }]
    effects: { tool.holder: target }
    felt: { liking: 30, trust: 10 }
  hit:
    target: person
    reach: 1.5
    cost: 100
    effects: { target.bruises: target.bruises + 1 }
    felt: { liking: -60, trust: -30, fear: 30 }

kinds:
  item:
    look:
      cases:
        - { when: self == silverRing, icon: ring }
        - { when: self == ledger, icon: book }
        - { when: self == spectacles, icon: spectacles }
        - { when: self == honeyCake, icon: cake }
        - { when: self == apple, icon: apple }
        - { when: self == tinWhistle, icon: whistle }
    size: 0.4
    offers: take
    attributes: { worth: 5 }
  key: { is: item }
  place:
    look:
      cases:
        - { when: self == cellar, icon: stairs }
        - { when: self == inn, icon: tankard }
        - { when: self == well, icon: well }
        - { when: self == oak or self == orchard, icon: oak, colour: green }
        - { when: self == market, icon: shop }
        - { when: self == watchHouse, icon: watchtower }
    size: 1
  room: { is: place, attributes: { burning: false } }
  person:
    speed: 3
    can: [take, give, open, unlock, hit]
    sight: { range: 9, forget: never, every: 2 }
  visitor:
    look: thief
    is: person
    familiar: 12
    sight: { range: 9, forget: never }
    brain: { achieve: touches(cellar) }
  villager:
    look:
      colour: green
      cases:
        - { when: member('watch'), icon: guard, colour: red }
        - { when: member('guild'), icon: person, colour: purple }
    is: person
    familiar: 60
    brain:
      priority:
        - when: cellar.burning and holds(ironKey)
          do:
            steps:
              - { cooldown: 20s, do: { say: alarm } }
              - achieve: { goal: touches(cellar), explore: false }
        - obey
        - { cooldown: 4s, do: gossip }
        - { when: sees(visitor) and distance(visitor) < 2.5, cooldown: 90s, do: { say: { line: bark, to: visitor } } }
        - steps: [{ goTo: { to: home, within: 1 } }, { wait: 'random(10, 30)' }]

things:
  visitor: { kind: visitor, at: '@', name: Stranger }
  # The Marshes keep the inn.
  mara: { kind: villager, at: M, name: Mara, gender: f }
  ned: { kind: villager, at: N, name: Ned, gender: m }
  pip: { kind: villager, at: P, name: Pip, gender: m }
  edith: { kind: villager, at: E, name: Edith, gender: f }
  # The Holts run the guild.
  osric: { kind: villager, at: O, name: Osric, gender: m }
  tilda: { kind: villager, at: T, name: Tilda, gender: f }
  rosa: { kind: villager, at: R, name: Rosa, gender: f }
  kit: { kind: villager, at: K, name: Kit, gender: m }
  # The Thornes keep the watch.
  brand: { kind: villager, at: B, name: Brand, gender: m }
  alys: { kind: villager, at: A, name: Alys, gender: f }
  dunstan: { kind: villager, at: D, name: Dunstan, gender: m }
  jory: { kind: villager, at: J, name: Jory, gender: m }

  cellarDoor: { kind: door, at: X, locked: true, code: iron }
  sideDoor: { kind: door, at: '1' }
  guildDoor: { kind: door, at: '2' }
  innDoor: { kind: door, at: '3' }
  watchDoor: { kind: door, at: '4' }
  cottageDoor: { kind: door, at: '5' }
  ironKey: { kind: key, holder: mara, code: iron }
  brassKey: { kind: key, holder: brand, code: brass }
  silverRing: { kind: item, at: Q, worth: 80 }
  ledger: { kind: item, at: F, worth: 20 }
  spectacles: { kind: item, at: h }
  honeyCake: { kind: item, holder: visitor, worth: 10 }
  apple: { kind: item, at: a }
  tinWhistle: { kind: item, holder: visitor }

  cellar: { kind: room, at: C }
  inn: { kind: room, at: I }
  well: { kind: place, at: W }
  oak: { kind: place, at: Y }
  market: { kind: place, at: Z }
  watchHouse: { kind: place, at: V }
  orchard: { kind: place, at: U }

society:
  partner: mara
  ancestors: [wystan]
  parents:
    mara: [edith, wystan]
    jory: [edith]
    pip: [mara, ned]
    rosa: [osric, tilda]
    dunstan: [brand, alys]
  adopted: { kit: [osric, tilda] }
  spouses: { mara: ned, osric: tilda, brand: alys, rosa: dunstan }
  factions:
    guild:
      ranks: [master, member, apprentice]
      members: { osric: master, mara: member, tilda: member, rosa: member, kit: { rank: apprentice, under: tilda } }
      stances: { watch: -0.8 }
      succession: [heir, liked]
    watch:
      ranks: [captain, sergeant, guard]
      members: { brand: captain, alys: sergeant, dunstan: guard, jory: guard }
      stances: { guild: -0.8 }
  feelings:
    edith: { visitor: { liking: 10, trust: 20 } }
    ned: { brand: { liking: -40 } }
    brand: { visitor: { liking: -25, trust: -50 } }
  heardOf: { visitor: [cellar] }
  secrets:
    mara: [cellarDoor, ironKey]
    ned: [cellarDoor, ironKey]
    pip: [cellarDoor, ironKey]
    osric: [cellarDoor, ironKey]
    brand: [brassKey]
  landmarks: [place]
  worth: 'target == ledger and self == osric ? 90 : target.worth'
  reluctance:
    - { when: target == cellarDoor or tool == ironKey, by: 20, because: privateCellar }
    - { when: (target == cellarDoor or tool == ironKey) and self == mara, by: 25, because: ownCellar }
