/** What the user asked for cannot be done. The message is for them, and names the cause. */
export class Refusal extends Error {}
