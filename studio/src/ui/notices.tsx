import type { ReactNode } from 'react';
import { create } from 'zustand';

const useNotice = create<{ text: string }>(() => ({ text: '' }));
let timer = 0;

export function notify(text: string): void {
  useNotice.setState({ text });
  clearTimeout(timer);
  timer = window.setTimeout(() => useNotice.setState({ text: '' }), 4000 + 40 * text.length);
}

export function Notice(): ReactNode {
  const { text } = useNotice();
  return (
    <div role="status" className="notice">
      {text && (
        <p>
          {text}
          <button className="quiet" aria-label="Dismiss" onClick={() => useNotice.setState({ text: '' })}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}
