// What the checked scripts use of commands.js, which has no types of its own.
export interface Command {
  line: string;
  words?: string[];
  blow?: string;
  file?: { name: string; content: string };
}
export function commandOf(form: HTMLFormElement, button?: HTMLElement | null): Promise<Command>;
export function run(command: Command, how?: { preview?: string; outlet?: Element | null; label?: string }): Promise<boolean>;
export function ask(title: string, html: string, ...choices: string[]): Promise<string>;
export function tell(html: string, lasts?: number): void;
export function withFlag(command: Command, flag: string): Command;
export function base64(file: Blob): Promise<string>;
export function submit(form: HTMLFormElement, button?: HTMLElement | null): Promise<boolean>;
export function outcomeOf(form: HTMLFormElement): Promise<boolean> | undefined;
