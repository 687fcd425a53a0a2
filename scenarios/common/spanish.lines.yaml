# Spanish wording for conversation. english.lines.yaml explains the slots.
grammar:
  es:
    forms:
      definite: { f: la, fPlural: las, plural: los, other: el }
      indefinite: { f: una, fPlural: unas, plural: unos, other: un }
      they: { I: yo, you: tú, f: ella, fPlural: ellas, plural: ellos, other: él }
      them: { I: mí, you: ti, f: ella, fPlural: ellas, plural: ellos, other: él }
      le: { I: me, you: te, plural: les, other: le }
      lo: { I: me, you: te, other: '' }
      es: { I: soy, you: eres, plural: son, other: es }
      esta: { I: estoy, you: estás, plural: están, other: está }
      tiene: { I: tengo, you: tienes, plural: tienen, other: tiene }
      ha: { I: he, you: has, plural: han, other: ha }
      cae: { I: caigo, you: caes, plural: caen, other: cae }
      n: { plural: n, other: '' }
      o: { f: a, fPlural: as, plural: os, other: o }
    joins: { a el: al, de el: del, con mí: conmigo, con ti: contigo }

verbs:
  es:
    open: { name: abrir }
    unlock: { name: abrir con llave, do: 'abrir {target} con {tool}' }
    take: { name: coger }
    insult: { name: insultar, did: '{by} {target.lo} {by.ha} insultado a {target.object}' }
    threaten: { name: amenazar, did: '{by} {target.lo} {by.ha} amenazado a {target.object}' }
    greet: { did: '{by} {target.lo} {by.ha} saludado a {target.object}' }
    thank: { did: '{by} {target.le} {by.ha} dado las gracias a {target.object}' }
    lie: { did: '{by} {target.le} {by.ha} mentido a {target.object}' }

states:
  es:
    state=open: abiert{thing.o}
    state=closed: cerrad{thing.o}
    locked=true: cerrad{thing.o} con llave
    locked=false: sin cerrojo

nouns:
  es:
    door: { one: puerta, gender: f }
    key: { one: llave, gender: f }
    relative: pariente
    mother: { one: madre, gender: f }
    father: padre
    daughter: { one: hija, gender: f }
    son: hijo
    sister: { one: hermana, gender: f }
    brother: hermano
    wife: { one: esposa, gender: f }
    husband: marido
    grandmother: { one: abuela, gender: f }
    grandfather: abuelo
    granddaughter: { one: nieta, gender: f }
    grandson: nieto
    aunt: { one: tía, gender: f }
    uncle: tío
    niece: { one: sobrina, gender: f }
    nephew: sobrino

lines:
  es:
    piece.greet: Saludar
    piece.ask: Preguntar
    piece.tell: Contar
    piece.request: Pedir
    piece.order: Ordenar
    piece.trade: Ofrecer un trato
    piece.threaten: Amenazar
    piece.thank: Dar las gracias
    piece.insult: Insultar
    piece.leave: Despedirse
    piece.where: dónde está …
    piece.whoIs: quién es …
    piece.whoHas: quién tiene …
    piece.whether: si … está …
    piece.whatOpens: qué abre …
    piece.howTo: cómo …
    piece.thinkOf: qué piensa de …
    piece.whyDoing: por qué hace eso
    piece.is: que … está …
    piece.near: que … está cerca de …
    piece.has: que … está en manos de …
    piece.opens: que … se abre con …
    piece.did: que alguien le ha hecho algo a alguien
    piece.inReturn: a cambio de …

    greet: ['Buenos días, {hearer.bare}.', 'Hola, {hearer.bare}.']
    thank: ['Gracias, {hearer.bare}.', Te lo agradezco.]
    insult: ['Eres idiota, {hearer.bare}.', He conocido nabos más listos.]
    leave: [Adiós., Tengo que irme.]
    tell: '{claim}.'
    request: ¿Podrías {deed}, por favor?
    order: Te ordeno {deed}.
    threaten: Más te vale {deed}.
    trade: Te doy {offer} a cambio de {deed}.
    where: ¿Dónde {thing.esta} {thing}?
    whoIs: ¿Quién {thing.es} {thing}?
    whoHas: ¿Quién tiene {thing}?
    whatOpens: ¿Qué abre {thing}?
    thinkOf: ¿Qué piensas de {thing.object}?
    whether: ¿{thing.esta} {state} {thing}?
    howTo: ¿Cómo puedo {deed}?
    whyDoing: ¿Qué haces, y por qué?

    greeted: [Buenos días., Hola.]
    thanked: [De nada., No hay de qué.]
    insulted: [¡Cómo te atreves!, No lo olvidaré.]
    left: [Adiós., Hasta pronto.]
    believed: [¿De veras?, No lo sabía.]
    doubted: [Me cuesta creerlo., Eso dices tú.]
    knew: [Ya lo sé., No es ninguna novedad.]
    caught: [Eso es mentira., Sé que no es verdad.]
    agreed: [Yo me encargo., Con mucho gusto.]
    obeyed: [Enseguida., A la orden.]
    cowed: ['¡Está bien, está bien!', No hace falta ponerse así. Lo haré.]
    traded: [Trato hecho., De acuerdo.]
    refused: [No., Ni hablar.]
    unable: Eso no está en mi mano.
    failed: No he podido {deed}.
    unknown: [No lo sé., No tengo ni idea.]
    silent: [Prefiero no decirlo., No tengo nada que decirte.]
    'yes': Sí.
    'no': No.

    is: '{thing} {thing.esta} {state}'
    near: '{thing} {thing.esta} cerca de {landmark}'
    has: '{holder} {holder.tiene} {thing}'
    opens: '{tool} abre{tool.n} {thing}'
    did: '{deed}'
    here: '{thing} {thing.esta} ahí mismo.'
    self: Soy {speaker}.
    stranger: Sé poco de {thing.object}.
    kin: '{thing} {thing.es} {kin} de {other.object}.'
    rank: '{subject} {thing.es} {rank.bare} de {faction}.'
    steps: Tendrías que {steps}.
    simply: Nada te lo impide.
    then: '{first}, y luego {next}'
    cannot: No conozco la manera.
    idle: [Nada en especial., Solo paso el rato.]
    busy: Tengo que {deed}.
    dutiful: Voy a {deed}, porque {other} me lo {other.ha} pedido.

    loves: '{thing.le} tengo mucho cariño a {thing.object}.'
    likes: '{thing} me {thing.cae} bien.'
    neutral: No tengo opinión de {thing.object}.
    dislikes: '{thing} me {thing.cae} mal.'
    hates: No {thing.lo} soporto a {thing.object}.
    causeKin: '{thing.es} mi {kin.bare}.'
    causeFaction: Somos de {faction}.
    causeRival: '{thing.es} de {faction}.'
    causeSuperior: '{thing.le} debo obediencia en {faction}.'
    causeDeed: '{deed}.'
    causeStranger: Apenas te conozco.
    causeRank: Tú no me das órdenes.
    causeHarm: No haré daño a nadie por ti.
    causeWorth: No me compensa.

    verb: '{verb}'
    verbOn: '{verb} {target.object}'
    verbWith: '{verb} {target.object} con {tool}'
    verbDid: '{by} {by.ha} llegado a {verb} a {target.object}'
    stateTrue: '{attribute}'
    stateFalse: no {attribute}
    stateChoice: '{value}'
    many: '{thing.bare}s'
