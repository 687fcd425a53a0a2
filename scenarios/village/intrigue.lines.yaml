nouns:
  en:
    person: { many: people }
    item: { many: things to carry }
    visitor: { one: stranger, proper: false }
    spectacles: { plural: true }
    watchHouse: watch-house
    watchDoor: watch-house door
    watch: Watch
    guild: Guild
  es:
    person: { many: personas }
    item: { many: objetos }
    place: { many: lugares }
    visitor: { one: forastero, proper: false }
    cellarDoor: { one: puerta de la bodega }
    sideDoor: puerta lateral
    guildDoor: puerta del Gremio
    innDoor: puerta de la posada
    watchDoor: puerta del cuartel
    cottageDoor: puerta de la cabaña
    ironKey: llave de hierro
    brassKey: llave de latón
    silverRing: anillo de plata
    ledger: libro de cuentas
    spectacles: { one: gafas, gender: f, plural: true }
    honeyCake: pastel de miel
    apple: { one: manzana, gender: f }
    tinWhistle: silbato
    cellar: { one: bodega, gender: f }
    inn: { one: posada, gender: f }
    well: pozo
    oak: roble
    market: mercado
    watchHouse: cuartel
    orchard: huerto
    guild: Gremio
    watch: { one: Guardia, gender: f }
    master: maestro
    member: miembro
    apprentice: aprendiz
    captain: capitán
    sergeant: sargento
    guard: guardia

verbs:
  en:
    give: { do: 'give {target.object} {tool}', did: '{by} gave {target.object} a gift' }
    hit: { did: '{by} hit {target.object}' }
  es:
    give: { name: dar, do: 'dar{target.le} {tool} a {target.object}', did: '{by} {target.le} {by.ha} hecho un regalo a {target.object}' }
    hit: { name: pegar, do: 'pegar{target.le} a {target.object}', did: '{by} {target.le} {by.ha} pegado a {target.object}' }

states:
  en:
    burning=true: on fire
    burning=false: not on fire
  es:
    burning=true: en llamas
    burning=false: a salvo del fuego

lines:
  en:
    privateCellar: The cellar is the Marshes' business.
    ownCellar: Nobody goes into my cellar.
    alarm: [Fire! Out of my way!, The casks! The casks!]
    doing.gossip: Only passing on the news.
    greeted:
      - say: [Good day., Hello.]
      - { when: liking(target) >= 30, say: [It is good to see you!, 'Hello, friend.'] }
      - { when: liking(target) <= -20, say: [What do you want?, You again.] }
    bark:
      - say: [Fine weather., You are not from here.]
      - { when: liking(target) >= 30, say: There is my friend! }
      - { when: liking(target) <= -20, say: I have my eye on you. }
      - { when: [self == osric, not holds(ledger)], say: I would give much to have my ledger back. }
      - { when: [self == pip, liking(target) < 30], say: Mother never says no to me. Is that cake? }
      - { when: [self == mara, not holds(silverRing)], say: I lost my silver ring out by the orchard. }
      - { when: [self == ned, liking(target) > -20], say: Mara has a horror of fire. }
  es:
    privateCellar: La bodega es cosa de los Marsh.
    ownCellar: Nadie entra en mi bodega.
    alarm: [¡Fuego! ¡Abrid paso!, ¡Los barriles!]
    doing.gossip: Solo cuento las novedades.
    bark:
      - say: [Buen tiempo., Tú no eres de aquí.]
      - { when: [self == osric, not holds(ledger)], say: Daría mucho por recuperar mi libro de cuentas. }
      - { when: [self == pip, liking(target) < 30], say: Mi madre nunca me dice que no. ¿Eso es un pastel? }
      - { when: [self == mara, not holds(silverRing)], say: Perdí mi anillo de plata junto al huerto. }
      - { when: [self == ned, liking(target) > -20], say: A Mara le da pánico el fuego. }
