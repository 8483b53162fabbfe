import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.STIMA_SEED ?? 1936) });
