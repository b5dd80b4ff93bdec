import { activate } from "./runtime";

activate("en", {}); // Outside a production build, each message carries its English.
