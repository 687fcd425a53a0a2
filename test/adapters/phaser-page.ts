/** Runs in the page, and defines what the Phaser tests play with. */
export function definePlay() {
  const { Phaser, G } = window;
  const ROWS = ['##########', '#........#', '#...#....#', '#...#....#', '#...#....#', '##########'];
  const guard = { size: 0.6, speed: 4, knows: ['player'], brain: { chase: 'player' } };
  const CHASE = { player: 'player', kinds: { player: { size: 0.6 }, guard } };

  const tileLayer = (name, rows, more) => ({
    ...{ type: 'tilelayer', name, x: 0, y: 0, width: rows[0].length, height: rows.length, opacity: 1, visible: true },
    ...{ data: [...rows.join('')].map((letter) => Number(letter === '#')), ...more },
  });
  const tiled = ({ rows = ROWS, layer, tileset, layers = [], objects = [] } = {}) => ({
    ...{ type: 'map', version: 1.9, orientation: 'orthogonal', tilewidth: 16, tileheight: 16 },
    ...{ width: rows[0].length, height: rows.length },
    tilesets: [
      {
        ...{
          firstgid: 1,
          name: 'tiles',
          image: 'tiles.png',
          imagewidth: 64,
          imageheight: 32,
          tilewidth: 16,
          tileheight: 16,
        },
        ...{ margin: 0, spacing: 0, ...tileset },
      },
    ],
    layers: [tileLayer('Walls', rows, layer), ...layers, { type: 'objectgroup', name: 'Things', objects }],
  });

  /** Plays in a new game, whose loop only `frames` steps. */
  window.play = async (physics, act) => {
    const game = new Phaser.Game({
      type: Phaser.CANVAS,
      width: 64,
      height: 64,
      banner: false,
      audio: { noAudio: true },
      physics,
    });
    const scene = await new Promise((created) =>
      game.scene.add(
        'main',
        {
          create() {
            setTimeout(created, 0, this);
          },
        },
        true,
      ),
    );
    game.loop.stop();
    scene.textures.createCanvas('tiles', 64, 32);
    let now = performance.now();
    const frames = (count) => {
      for (let frame = 0; frame < count; frame++) game.headlessStep((now += 1000 / 60), 1000 / 60 + 1e-6);
    };
    const makeMap = (file = tiled()) => {
      scene.cache.tilemap.add('map', {
        format: Phaser.Tilemaps.Formats.TILED_JSON,
        data: JSON.parse(JSON.stringify(file)),
      });
      const map = scene.make.tilemap({ key: 'map' });
      const tileset = map.addTilesetImage('tiles');
      const layers = map.layers.map(({ name, x, y }) => map.createLayer(name, tileset, x, y).setCollision(1));
      return { map, layers, layer: layers[0] };
    };
    const plain = ({ x, y, w, h }) => scene.add.rectangle(x, y, w, h);
    const spawners = (layer) => ({
      plain,
      arcade(entity) {
        const sprite = scene.physics.add.existing(plain(entity));
        scene.physics.add.collider(sprite, layer);
        return sprite;
      },
      matter: (entity) => scene.matter.add.gameObject(plain(entity)).setFixedRotation(),
    });
    /** A guard with a wall between it and the player. */
    const chase = async (bodies, transform = () => undefined) => {
      const { map, layer } = makeMap();
      transform(layer);
      scene.matter?.world.convertTilemapLayer(layer);
      const host = await G.addCast(scene, { scenario: CHASE, map, spawn: spawners(layer)[bodies] });
      const centre = (x, y) => ({
        x: layer.x + (x + 0.5) * 16 * layer.scaleX,
        y: layer.y + (y + 0.5) * 16 * layer.scaleY,
      });
      host.add('player', { id: 'player', ...centre(7, 4) });
      host.add('guard', { id: 'guard', ...centre(1, 4) });
      const sprite = host.spriteOf('guard');
      const cell = () => ({ x: (sprite.x - layer.x) / 16 / layer.scaleX, y: (sprite.y - layer.y) / 16 / layer.scaleY });
      return { host, cell };
    };
    try {
      return await act({ scene, frames, makeMap, tiled, tileLayer, spawners, chase, CHASE });
    } finally {
      game.destroy(true);
      game.runDestroy();
    }
  };
}
