/** Text that stays text in XML, SVG or HTML. XML cannot hold control characters at all, so they become spaces. */
export function escapeXml(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, ' ').replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}
