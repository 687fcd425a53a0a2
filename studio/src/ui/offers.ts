export interface Offer {
  name: string;
  /** What sort of name it is. */
  detail?: string;
}

/** Names that could stand in place of the text from `from` to the caret. */
export interface Offers {
  from: number;
  offers: readonly Offer[];
}

/** Those that start with what was typed come first, and then those that only hold it. */
export function matching(offers: readonly Offer[], typed: string): Offer[] {
  const wanted = typed.toLowerCase();
  const unique = offers.filter(({ name }, index) => offers.findIndex((one) => one.name === name) === index);
  const at = ({ name }: Offer): number => name.toLowerCase().indexOf(wanted);
  return [...unique.filter((one) => at(one) === 0), ...unique.filter((one) => wanted.length > 1 && at(one) > 0)];
}
