declare const BUNDLED_WORKER: string;

/** The workers' whole program as text, which the build puts here. */
export const WORKER_TEXT = BUNDLED_WORKER;
