/** The server answered, and said no. Unlike a lost connection, that makes an earlier answer untrue. */
export class Refusal extends Error {}
