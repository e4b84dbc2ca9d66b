/** For other domains, which may not import the rules, to point at a block as those do. */
export { headOf as startOf } from "./rules/rule";
