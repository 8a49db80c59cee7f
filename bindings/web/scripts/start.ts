import { serve } from "./serve.js";

console.log(`The playground is at ${(await serve()).url} (Ctrl+C stops it)`);
