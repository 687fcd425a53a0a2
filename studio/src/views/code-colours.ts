import { defaultHighlightStyle, HighlightStyle } from '@codemirror/language';
import '../style/code.css';

/** The editor's usual colours, paler in the dark. */
export const COLOURS = HighlightStyle.define(
  defaultHighlightStyle.specs.map((spec) =>
    spec.color ? { ...spec, color: `light-dark(${spec.color}, color-mix(in srgb, ${spec.color} 35%, white))` } : spec,
  ),
);
