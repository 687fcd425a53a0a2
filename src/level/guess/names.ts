/** Each is tried on one word of a name, without its plural ending. */
const SOLID =
  /^(collide|collision|collider|collidable|colliding|solid|wall|block|blocked|blocking|blocker|obstacle|impassable|unpassable|unwalkable)$/;
const OPEN = /^(walkable|walk|passable|traversable|navigable|walkthrough)$/;
const NOT_OPEN = /^(no|non|not)(walkable|walk|passable|traversable|navigable)$/;
const OTHER_TERRAINS = new Map([
  ['ladder', /^(ladder|climbable|climb|vine)$/],
  ['oneWay', /^(oneway|jumpthrough|jumpthru|passthrough|dropthrough|semisolid)$/],
  ['hazard', /^(hazard|spike|lava|trap|deadly|danger|damage|acid)$/],
  ['water', /^(water|swim|swimmable)$/],
  ['lowWall', /^(lowwall|halfwall)$/],
]);
/** Words that turn a name into its opposite, as in "no collision" and "ignoreWalls". */
const OPPOSITE =
  /^(no|non|not|none|un|never|without|anti|ignore|ignored|ignoring|disable|disabled|skip|off|free|fake|false|exclude|excluded|remove|removed|immune|(no|non|not|un)(collid|collis|solid|wall|block|obstacle).*)$/;
/** Words for what is only looked at, as in "Wall shadows". */
const SCENERY =
  /^(shadow|shade|top|decor|decoration|decorative|deco|detail|background|backdrop|bg|bgd|back|behind|parallax|overlay|visual|cosmetic|decal|far|distant|hanging|torch|torche|lamp|painting|banner|ornament)$/;
/** A layer or a group with one of these names holds nothing but scenery. */
const BACKDROP =
  /^(shadow|decor|decoration|decorative|deco|background|backdrop|bg|bgd|back|behind|parallax|overlay|cosmetic)$/;
/** What stops something other than bodies, as in "blocksLight". */
const STOPS_ELSE =
  /^((block|blocking|stop)(light|sight|vision|view|sound)|(light|sight|vision|sound)block(er|ing)?|camera|bullet|projectile)$/;
/** IntGrid values that are not walls, even in a layer of collisions. */
const PASSABLE = /^(empty|air|none|open|path|door|spawn|start|exit|goal|trigger|checkpoint|coin|item|pit|hole|stair)$/;

/** What walls are less often called, and wall words that are run into others, as in "collisionlayer". */
const MAYBE_SOLID =
  /^([ck]oll?i[sdz](?!.*(less|off|free)$).*|hitbox|hitboxe|barrier|boundary|boundarie|fence|walls?(layer|tile|map))$/;
/** Shapes that a game tests for overlap, and that stop nothing. */
const SENSOR = /^(sensor|trigger|checkpoint|spawn|pickup)$/;

/** "isOneWay_tiles2" gives "is", "one", "way" and "tile", and each pair of neighbours joined: "oneway". */
function wordsOf(name = ''): string[] {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/([A-Z]{2})([A-Z][a-z]{2})/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
    .filter((word) => word !== '')
    .map((word) => word.replace(/(?<!s)s$/, ''));
  return [...words, ...words.slice(1).map((word, index) => words[index] + word)];
}

export function says(name: string | undefined, meaning: RegExp): boolean {
  return wordsOf(name).some((word) => meaning.test(word));
}

/** Whether a name has a word that turns it away from its plain meaning. */
export function isTurned(name: string | undefined): boolean {
  return !says(name, NOT_OPEN) && [OPPOSITE, SCENERY, STOPS_ELSE].some((meaning) => says(name, meaning));
}

export function isBackdrop(name: string | undefined): boolean {
  return says(name, BACKDROP) && !says(name, /^colli/);
}

export function isOtherTerrain(name: string | undefined): boolean {
  return [...OTHER_TERRAINS.keys()].some((terrain) => meansTerrain(name, terrain));
}

export function meansTerrain(name: string | undefined, terrain: string): boolean {
  const meaning = OTHER_TERRAINS.get(terrain);
  return meaning !== undefined && says(name, meaning) && !isTurned(name);
}

/** Whether it has a wall word at all. */
export function mentionsWalls(name: string | undefined): boolean {
  return says(name, SOLID) || says(name, NOT_OPEN);
}

export function meansSolid(name: string | undefined): boolean {
  return mentionsWalls(name) && !meansOpen(name) && !isTurned(name) && !isOtherTerrain(name);
}

/** As "Walkable" and "NoCollision" do. */
export function meansOpen(name: string | undefined): boolean {
  return !says(name, NOT_OPEN) && (says(name, OPEN) || says(name, OPPOSITE));
}

export function isPassable(name: string | undefined): boolean {
  return meansOpen(name) || (says(name, PASSABLE) && !says(name, NOT_OPEN));
}

/** Whether a name may be that of walls, if less surely than `meansSolid` asks. */
export function hintsAtWalls(name: string | undefined): boolean {
  const isWord = mentionsWalls(name) || says(name, MAYBE_SOLID);
  return isWord && !says(name, SENSOR) && !meansOpen(name) && !isTurned(name) && !isOtherTerrain(name);
}

/** Whether a property that is false makes a wall, as "walkable" does. */
export function meansWalkable(name: string): boolean {
  return says(name, OPEN) && !says(name, NOT_OPEN) && !isTurned(name);
}

/** Whether a collision shape of this class, or with this property, lets bodies through. */
export function meansSensor(name: string): boolean {
  return (says(name, SENSOR) || meansTerrain(name, 'ladder')) && !mentionsWalls(name) && !isTurned(name);
}
