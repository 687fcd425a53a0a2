# English wording for conversation. {x} is "the key", "Mara" or "I"; {x.is} is any form below that agrees with it.
grammar:
  en:
    forms:
      definite: { other: the }
      indefinite: { plural: some, other: a }
      they: { I: I, you: you, f: she, m: he, plural: they, other: it }
      them: { I: me, you: you, f: her, m: him, plural: them, other: it }
      their: { I: my, you: your, f: her, m: his, plural: their, other: its }
      is: { I: am, you: are, plural: are, other: is }
      has: { I: have, you: have, plural: have, other: has }
      s: { I: '', you: '', plural: '', other: s }
    joins: { a a*: an a, a e*: an e, a i*: an i, a o*: an o }

verbs:
  en:
    insult: { did: '{by} insulted {target.object}' }
    threaten: { did: '{by} threatened {target.object}' }
    greet: { did: '{by} greeted {target.object} kindly' }
    thank: { did: '{by} thanked {target.object}' }
    lie: { did: '{by} lied to {target.object}' }

states:
  en:
    state=open: open
    state=closed: closed
    locked=false: unlocked

lines:
  en:
    piece.greet: Greet
    piece.ask: Ask
    piece.tell: Tell
    piece.request: Request
    piece.order: Order
    piece.trade: Offer a trade
    piece.threaten: Threaten
    piece.thank: Thank
    piece.insult: Insult
    piece.leave: Leave
    piece.where: where … is
    piece.whoIs: who … is
    piece.whoHas: who has …
    piece.whether: whether … is …
    piece.whatOpens: what opens …
    piece.howTo: how to …
    piece.thinkOf: what {hearer.they} think{hearer.s} of …
    piece.whyDoing: why {hearer.they} {hearer.is} doing that
    piece.is: that … is …
    piece.near: that … is near …
    piece.has: that … is held by …
    piece.opens: that … is opened by …
    piece.did: that someone did something to someone
    piece.inReturn: if {hearer.they} will …

    greet: ['Good day, {hearer.bare}.', 'Hello, {hearer.bare}.']
    thank: ['Thank you, {hearer.bare}.', I am grateful to you.]
    insult: ['You are a fool, {hearer.bare}.', I have met turnips with more wit.]
    leave: [Goodbye., I must go.]
    tell: '{claim}.'
    request: Would you {deed}, please?
    order: I order you to {deed}.
    threaten: '{deed}, or you will be sorry.'
    trade: You can have {offer} if you {deed}.
    where: Where {thing.is} {thing}?
    whoIs: Who {thing.is} {thing}?
    whoHas: Who has {thing}?
    whatOpens: What opens {thing}?
    thinkOf: What do you think of {thing.object}?
    whether: '{thing.is} {thing} {state}?'
    howTo: How do I {deed}?
    whyDoing: What are you doing, and why?

    greeted: [Good day., Hello.]
    thanked: [Think nothing of it., You are welcome.]
    insulted: [How dare you!, I will remember that.]
    left: [Farewell., Until next time.]
    believed: [Is that so?, I did not know that.]
    doubted: [I find that hard to believe., So you say.]
    knew: [I know., That is no news to me.]
    caught: [That is a lie., I know that to be false.]
    agreed: [I will see to it., Gladly.]
    obeyed: [At once., As you command.]
    cowed: ['All right, all right!', There is no need for that. I will do it.]
    traded: [It is a bargain., Done.]
    refused: [No., I will not.]
    unable: That is beyond me.
    failed: I could not {deed}.
    unknown: [I don't know., I have no idea.]
    silent: [I would rather not say., I have nothing to tell you.]
    'yes': Yes.
    'no': No.

    is: '{thing} {thing.is} {state}'
    near: '{thing} {thing.is} near {landmark}'
    has: '{holder} {holder.has} {thing}'
    opens: '{tool} open{tool.s} {thing}'
    did: '{deed}'
    here: '{thing} {thing.is} just over there.'
    self: I am {speaker}.
    stranger: I know little about {thing.object}.
    kin: '{thing} {thing.is} the {kin.bare} of {other.object}.'
    rank: '{subject} {thing.is} {rank.a} of {faction}.'
    steps: You would have to {steps}.
    simply: Nothing stops you.
    then: '{first}, then {next}'
    cannot: I know of no way.
    idle: [Nothing much., Only passing the time.]
    busy: I need to {deed}.
    dutiful: I am going to {deed}, because {other} asked me to.

    loves: '{thing} {thing.is} very dear to me.'
    likes: I like {thing.object}.
    neutral: I have no strong feelings about {thing.object}.
    dislikes: I do not care for {thing.object}.
    hates: I cannot stand {thing.object}.
    causeKin: '{thing.they} {thing.is} my {kin.bare}.'
    causeFaction: We are both of {faction}.
    causeRival: '{thing.they} {thing.is} one of {faction}.'
    causeSuperior: I answer to {thing.them} in {faction}.
    causeDeed: '{deed}.'
    causeStranger: I hardly know you.
    causeRank: I take no orders from you.
    causeHarm: I will hurt nobody for you.
    causeWorth: That is not worth it to me.

    # For whatever has no wording of its own.
    verb: '{verb}'
    verbOn: '{verb} {target.object}'
    verbWith: '{verb} {target.object} with {tool}'
    verbDid: '{by} did {verb} {target.object}'
    stateTrue: '{attribute}'
    stateFalse: not {attribute}
    stateChoice: '{value}'
    many: '{thing.bare}s'
