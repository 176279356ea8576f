// What the checked scripts use of mends.js, which has no types of its own.
export interface Fix {
  label: string;
  first?: string;
  flag?: string;
}
export interface Refused {
  html: string;
  fields?: string[];
  word?: string;
  meant?: string[];
  fixes?: Fix[];
}
export function showMends(form: HTMLFormElement, refused: Refused, refusal: Element | null, again: (fix?: Fix) => void): void;
