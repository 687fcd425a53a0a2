import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import { type ReactNode, useEffect, useRef } from 'react';
import { differences } from '../files/differences.ts';
import { fetchFile } from '../files/disk.ts';
import { editTexts, hold, useWorkspace } from '../files/workspace.ts';
import { COLOURS } from './code-colours.ts';
import { complete } from './completion.ts';
import { showInText, useDesk } from './desk.ts';

function offsetOf({ state: { doc } }: EditorView, at: { line: number; column: number }): number {
  const line = doc.line(Math.min(at.line, doc.lines));
  return Math.min(line.to, line.from + at.column - 1);
}

/** A use of a name may be in another scenario of the folder. */
async function openShared(path: string): Promise<void> {
  const file = await fetchFile(path).catch(() => null);
  if (file) hold(path, file);
}

export function TextPanel(): ReactNode {
  const { texts, main, problems } = useWorkspace();
  const shown = useDesk((desk) => desk.shown);
  const file = shown && texts.has(shown.file) ? shown.file : (main ?? '');
  const [holder, editor] = [useRef<HTMLDivElement>(null), useRef<EditorView>(null)];

  useEffect(() => {
    const view = (editor.current = new EditorView({
      parent: holder.current ?? undefined,
      doc: useWorkspace.getState().texts.get(file),
      extensions: [
        ...[lineNumbers(), lintGutter(), highlightActiveLine(), keymap.of(defaultKeymap)],
        /\.(ya?ml|json)$/i.test(file)
          ? [yaml(), syntaxHighlighting(COLOURS), autocompletion({ override: [complete] }), EditorView.lineWrapping]
          : [],
        EditorView.contentAttributes.of({ 'aria-label': `The text of ${file}` }),
        EditorView.updateListener.of(
          ({ docChanged, state }) => docChanged && editTexts(new Map([[file, state.doc.toString()]]), 'typing'),
        ),
      ],
    }));
    // At once, and only where it differs, so that no key lands in an old text and the caret stays where it is.
    const stop = useWorkspace.subscribe((now, old) => {
      const next = now.texts.get(file);
      if (next === undefined || next === old.texts.get(file) || next === view.state.doc.toString()) return;
      view.dispatch({ changes: differences(view.state.doc.toString(), next) });
    });
    return () => (stop(), view.destroy());
  }, [file]);
  useEffect(() => void (shown && !texts.has(shown.file) && openShared(shown.file)), [shown]);
  useEffect(() => {
    const view = editor.current;
    if (!view) return;
    const diagnostics = problems
      .filter((one) => one.file === file)
      .map((one) => {
        const from = offsetOf(view, one);
        return {
          from,
          to: Math.max(from, view.state.wordAt(from)?.to ?? from),
          severity: 'error' as const,
          message: one.message,
        };
      });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [problems, file]);
  useEffect(() => {
    const view = editor.current;
    if (!view || shown?.file !== file) return;
    view.dispatch({
      selection: { anchor: offsetOf(view, shown) },
      effects: EditorView.scrollIntoView(offsetOf(view, shown), { y: 'center' }),
    });
  }, [shown, file]);

  return (
    <div className="sheet fill">
      <select
        aria-label="File"
        value={file}
        onChange={({ target }) => showInText({ file: target.value, line: 1, column: 1 })}
      >
        {[...texts.keys()].map((path) => (
          <option key={path}>{path}</option>
        ))}
      </select>
      <div ref={holder} className="editor" />
    </div>
  );
}
