export { carveSlacks, nextSlack } from "../nearest/slacks";
