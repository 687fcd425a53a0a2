/** With no byte-order mark, and a line feed for each line's end. */
export function plain(raw: string): string {
  return raw.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}
