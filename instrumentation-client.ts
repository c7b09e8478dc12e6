// Zod would otherwise try `new Function`, which the content security policy reports as a violation.
// This is where zod keeps its settings: importing its `config` would add its core to every page.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });
