import { type ReactNode, useState } from 'react';
import { type Breakpoint, isSameBreakpoint, keyOfBreakpoint } from '../run/readings.ts';
import { perform, session, toggleBreakpoint, useRun } from '../run/run.ts';
import { Remove } from '../ui/fields.tsx';

/** The run's breakpoints, and a box for another. What is refused stays in the box, to be mended. */
export function Breakpoints(): ReactNode {
  const breakpoints = useRun((run) => run.breakpoints);
  const [[text, setText], [fault, setFault]] = [useState(''), useState('')];
  const add = async (): Promise<void> => {
    const { breakpoints: old, selected: self } = useRun.getState();
    const breakpoint: Breakpoint = { type: 'expression', text: text.trim(), self };
    const all = [...old.filter((one) => !isSameBreakpoint(one, breakpoint)), breakpoint];
    try {
      await session.setBreakpoints(all);
      useRun.setState({ breakpoints: all });
      setText('');
    } catch (error) {
      setFault((error as Error).message.replace(/^<.*?>:\d+:\d+\s+/gm, ''));
    }
  };
  return (
    <>
      {breakpoints.map((one) => (
        <span key={keyOfBreakpoint(one)} className="badge" title={one.type === 'expression' ? undefined : one.place}>
          ● {one.text}
          {one.type === 'expression' && one.self && <small> for {one.self}</small>}
          <Remove label={`breakpoint ${one.text}`} onClick={() => toggleBreakpoint(one)} />
        </span>
      ))}
      <input
        aria-label="Break when"
        aria-invalid={fault !== ''}
        placeholder="Break when…"
        title={'An expression, such as ogre-1.energy < 50 or state == "RETREAT". Enter adds it.'}
        spellCheck={false}
        autoComplete="off"
        value={text}
        onChange={({ target }) => (setText(target.value), setFault(''))}
        onKeyDown={({ key }) => key === 'Enter' && text.trim() !== '' && void perform(add)}
      />
      {fault && (
        <p className="refusal" role="alert">
          {fault}
        </p>
      )}
    </>
  );
}
