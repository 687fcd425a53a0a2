import type { Point, Rect } from 'gumption/core';
import type { Placing } from 'gumption/sim';
import type { Body } from '../run/frame.ts';

const MOST_LABELS = 80;
const LINE = 15;

/** Rings the selected body, and writes names and speech. A label that would cover a more important one is left out. */
export function drawLabels(
  pen: CanvasRenderingContext2D,
  bodies: readonly Body[],
  selected: string | null,
  { cellWidth: cell, origin }: Placing,
): void {
  const taken: Rect[] = [];
  const width = pen.canvas.clientWidth;
  const write = (text: string, { x, y }: Point, font: string, back: string, ink: string): void => {
    pen.font = `${font} system-ui, sans-serif`;
    const length = pen.measureText(text).width + 8;
    const box = {
      x: x < 0 || x > width ? x : Math.max(0, Math.min(width - length, x - length / 2)),
      y: y - LINE,
      width: length,
      height: LINE,
    };
    if (taken.some((one) => one.x < box.x + length && box.x < one.x + one.width && Math.abs(one.y - box.y) < LINE))
      return;
    taken.push(box);
    pen.fillStyle = back;
    pen.beginPath();
    pen.roundRect(box.x, box.y, length, LINE, 4);
    pen.fill();
    pen.fillStyle = ink;
    pen.fillText(text, box.x + 4, y - 4);
  };
  pen.font = `600 ${Math.min(14, cell * 0.55)}px system-ui, sans-serif`;
  Object.assign(pen, { fillStyle: '#4d3a00', textAlign: 'center' });
  for (const { x, y, w, name, isCharacter } of cell >= 12 ? bodies : [])
    if (!isCharacter && w >= 0.55)
      pen.fillText(name.replace(/^\S+ (?=\S)/, '')[0], origin.x + x * cell, origin.y + (y + 0.2) * cell);
  pen.textAlign = 'left';
  const rank = ({ id, says, isCharacter }: Body): number =>
    4 * Number(id === selected) + 2 * Number(Boolean(says)) + Number(isCharacter);
  const isCrowded = bodies.filter(({ isCharacter }) => isCharacter).length > MOST_LABELS;
  for (const body of bodies
    .filter((one) => !isCrowded || rank(one) > 1)
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, MOST_LABELS)) {
    const { id, name, doing, says, isCharacter, w, h } = body;
    const [x, y] = [origin.x + body.x * cell, origin.y + body.y * cell];
    const top = { x, y: y - (h * cell) / 2 - 3 };
    if (id === selected) {
      Object.assign(pen, { strokeStyle: '#1c2029', lineWidth: 2 });
      pen.strokeRect(x - (w * cell) / 2 - 3, top.y, w * cell + 6, h * cell + 6);
    }
    if (says) write(`${name}: “${says}”`, top, '12px', '#1c2029', '#fff');
    else if (isCharacter)
      write(
        doing && (id === selected || bodies.length < 20) ? `${name} · ${doing}` : name,
        top,
        '600 11px',
        '#ffffffdd',
        '#1c2029',
      );
    else if (cell >= 24 || id === selected) write(name, top, '10px', '#ffffffaa', '#4a5160');
  }
}
