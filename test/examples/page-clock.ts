/**
 * Runs in the page, before its scripts. Time then passes only when a test calls `clock.frame`, so a game plays the same on
 * any machine. WebGL draws only in `clock.draw`, which spares a machine that has no graphics card.
 */
export function installClock() {
  const waiting = new Map();
  let [now, count, isDrawing] = [0, 0, false];
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(++count, callback), count);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext])
    for (const name of ['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
      const draw = prototype[name];
      if (!draw) continue;
      prototype[name] = function (...given) {
        if (isDrawing) draw.apply(this, given);
      };
    }

  async function animate() {
    const callbacks = [...waiting.values()];
    waiting.clear();
    for (const callback of callbacks) await callback(now);
  }

  window.clock = {
    /** Gives frames that take no time, until the game has loaded. */
    async load() {
      while (!window.host && !document.querySelector('#banner:not([hidden])')) {
        await animate();
        await new Promise((later) => setTimeout(later, 20));
      }
    },
    /** Phaser is stepped directly, as its own loop smooths the lengths of frames. */
    async frame(ms) {
      now += ms;
      if (window.game?.scene) window.game.headlessStep(now, ms);
      else await animate();
    },
    async draw() {
      isDrawing = true;
      if (window.game?.scene) window.game.step(now, 0);
      else await animate();
      isDrawing = false;
    },
  };
}
