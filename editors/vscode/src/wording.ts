/** Text for people, shared with the webviews. */

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification turns `[a](command:b)` into a link, and its message may quote a writer's text. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}
