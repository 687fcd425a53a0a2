import type { Cast } from '../../character/cast/cast.ts';
import type { CastEvent } from '../../character/world/intents.ts';

/** An event in words, without who did it. */
export function sayEvent(cast: Cast, event: CastEvent): string {
  switch (event.type) {
    case 'action':
      return (
        cast.phrase({ action: event.name, target: event.target, tool: event.tool }) +
        (event.ok ? '' : `: ${event.message}`)
      );
    case 'transition':
      return `${event.from} → ${event.to}`;
    case 'say':
      return `“${event.text}”`;
    case 'cross':
      return event.animation;
    case 'land':
      return `${event.id} lands`;
    case 'succession':
      return `now leads ${event.faction}`;
    case 'job':
      return `job ${event.status}: ${event.name}${event.target ? ` ${event.target}` : ''}${event.why ? `, as ${event.why}` : ''}`;
    case 'error':
      return event.message;
    case 'removed':
      return 'is gone';
  }
}
